// Checking a set-up and drawing what it leaves open. The draws are fixed for good: a seed gives
// the same tiles in every release.
#include <stdexcept>
#include <string>

#include "rules/engine.hpp"
#include "rules/game.hpp"

namespace terra {
namespace {

using namespace portable;

constexpr int kLastSpadeRound = 4;  // the latest for SCORE1

[[noreturn]] void refuse(const std::string& reason) { throw std::invalid_argument(reason); }

// Takes one of the tiles in `pool`, a bit each, at random.
int draw(unsigned& pool, Rng& rng) {
  unsigned rest = pool;
  for (unsigned n = rng.below(static_cast<unsigned>(std::popcount(pool))); n > 0; --n) {
    rest &= rest - 1;
  }
  const int tile = std::countr_zero(rest);
  pool &= ~bit(tile);
  return tile;
}

// Takes a tile that the set-up names out of `pool`, which began with `count` tiles.
void claim(unsigned& pool, int count, int tile, const char* prefix) {
  if (tile >= 0 && tile < count && (pool & bit(tile)) != 0) {
    pool &= ~bit(tile);
    return;
  }
  const std::string name = prefix + std::to_string(tile + 1LL);
  refuse(name +
         (tile >= 0 && tile < count ? " is named twice" : " is not in play under these rules"));
}

void lay_round_tiles(State& state, const Setup& setup, Rng rng) {
  if (!setup.round_tiles.empty() && setup.round_tiles.size() != kRounds) {
    refuse("a game has 6 round tiles, not " + std::to_string(setup.round_tiles.size()));
  }
  const int count = setup.rules.has(kTempleRoundTile) ? kRoundTiles : kRoundTiles - 1;
  unsigned pool = bit(count) - 1;
  for (const int tile : setup.round_tiles) {
    if (tile != kAnyTile) claim(pool, count, tile, "SCORE");
  }
  // The last rounds are drawn first and without SCORE1, which makes every legal order as likely.
  for (int round = kRounds - 1; round >= 0; --round) {
    int tile = setup.round_tiles.empty() ? kAnyTile : setup.round_tiles[round];
    if (tile == 0 && round >= kLastSpadeRound) refuse("SCORE1 cannot score round 5 or 6");
    if (tile == kAnyTile) {
      unsigned allowed = round >= kLastSpadeRound ? pool & ~1U : pool;
      tile = draw(allowed, rng);
      pool &= ~bit(tile);
    }
    state.round_tiles[round] = static_cast<std::uint8_t>(tile);
  }
}

void lay_bonus_tiles(State& state, const Setup& setup, Rng rng) {
  const std::size_t wanted = static_cast<std::size_t>(setup.players) + kSpareBonusTiles;
  const auto brings_tile = [](Faction faction) {
    return faction < kFactions && bends<&Abilities::extra_bonus_tiles>(faction);
  };
  const bool has_room =
      setup.rules.has(kFanFactions) &&
      (setup.factions.empty() || std::ranges::any_of(setup.factions, brings_tile));
  if (setup.bonus_tiles.size() > wanted + (has_room ? 1 : 0)) {
    refuse(
        std::to_string(setup.players) + " players use " + std::to_string(wanted) +
        (has_room ? " bonus tiles, or one more with the archivists, not " : " bonus tiles, not ") +
        std::to_string(setup.bonus_tiles.size()));
  }
  const int count = setup.rules.has(kShippingBonus) ? kBonusTiles : kBonusTiles - 1;
  unsigned pool = bit(count) - 1;
  for (const int tile : setup.bonus_tiles) claim(pool, count, tile, "BON");
  for (std::size_t n = setup.bonus_tiles.size(); n < wanted; ++n) draw(pool, rng);
  set_bits(state.bonus_supply, (bit(count) - 1) & ~pool);
}

void give_starting_vp(State& state, const Setup& setup) {
  if (setup.starting_vp.empty()) return;
  if (setup.rules.auction != Auction::kNone) refuse("an auction sets the starting VP by itself");
  if (setup.starting_vp.size() != state.player_count) {
    refuse("starting VP must be given for each of the " + std::to_string(setup.players) + " seats");
  }
  state.fixed_vp = 1;
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    const int vp = setup.starting_vp[seat];
    if (vp < 0 || vp > kMaxStartingVp) {
      refuse("starting VP run from 0 to 1000, not " + std::to_string(vp));
    }
    score({}, state.players[seat], kVpStart, vp);
  }
}

void check_faction(const Board& board, const State& state, Seat seat, Faction index) {
  if (index >= kFactions) refuse("there is no faction number " + std::to_string(index));
  const FactionBoard& faction = kFactionTable[index];
  const std::string name(faction.name);
  if ((known_factions(state.rules) & bit64(index)) == 0) {
    refuse(name + " are a fan faction, which these rules leave out: turn on fan_factions" +
           (state.rules.has(kLandscapes) ? ", and turn off landscapes" : ""));
  }
  if (!is_allowed(state.rules, faction.family)) {
    refuse(name + " are a Fire & Ice faction, which these rules leave out");
  }
  const bool base = faction.family == Family::kBase;
  for (Seat other = 0; other < seat; ++other) {
    const FactionBoard& rival = state.players[other].board();
    if (rival.family != faction.family || (base && rival.home != faction.home)) continue;
    refuse(std::string(rival.name) + " and " + name + " cannot play together: " +
           (base ? "they share the colour " + std::string(kTerrainNames[faction.home])
                 : "only one faction of each Fire & Ice pair plays"));
  }
  if (base && board.colors[faction.home].count() < start_pieces(faction)) {
    refuse(name + " cannot start on this board: they need " +
           std::to_string(start_pieces(faction)) + " " + std::string(kTerrainNames[faction.home]) +
           " hexes for their first dwellings" + " and it has " +
           std::to_string(board.colors[faction.home].count()));
  }
}

void seat_factions(const Board& board, State& state, const Setup& setup) {
  if (!setup.factions.empty() && setup.factions.size() != state.player_count) {
    refuse(std::to_string(setup.players) + " players need as many factions, not " +
           std::to_string(setup.factions.size()));
  }
  for (std::size_t index = 0; index < setup.factions.size(); ++index) {
    const auto seat = static_cast<Seat>(index);
    check_faction(board, state, seat, setup.factions[seat]);
    pick_faction(Play{board, state}, seat, setup.factions[seat]);
  }
  if (!is_roomy(board) && !ColorPool(board, state).suffices()) {
    refuse(
        "this board has too few colours with room for the first dwellings of " +
        std::to_string(setup.players) +
        " players: each needs a colour of their own with 2 hexes (riverwalkers: beside a river)");
  }
}

}  // namespace

State new_game(const Board& board, const Setup& setup) {
  if (setup.players < kMinPlayers || setup.players > kMaxPlayers) {
    refuse("a game has 2 to 5 players, not " + std::to_string(setup.players));
  }
  if (setup.rules.variable_version < 1 || setup.rules.variable_version > kVariableVersions.size()) {
    refuse("the variable factions have versions 1 to 5");
  }
  if (setup.rules.has(kFanFactions) && setup.rules.has(kLandscapes)) refuse(kNoFansWithLandscapes);
  if (setup.rules.auction > Auction::kFast) refuse("unknown kind of auction");
  if (setup.final_tile > FinalTile::kClusters) refuse("unknown final scoring tile");

  State state;
  state.rules = setup.rules;
  state.player_count = static_cast<std::uint8_t>(setup.players);
  state.passed = static_cast<std::uint8_t>(bit(setup.players) - 1);
  std::ranges::copy(board.colors, state.terrain.begin());
  for (auto& slots : state.slots) slots.fill(kNobody);
  for (Seat seat = 0; seat < state.player_count; ++seat)
    state.order[seat] = state.ring[seat] = seat;

  // A stream each, so that fixing one kind of tile leaves the others as the seed drew them.
  lay_round_tiles(state, setup, Rng(derive_seed(setup.seed, 0)));
  lay_bonus_tiles(state, setup, Rng(derive_seed(setup.seed, 1)));
  state.final_tile = setup.final_tile;
  if (state.final_tile == FinalTile::kNone && setup.rules.has(kExtraFinalTile)) {
    state.final_tile = static_cast<FinalTile>(1 + Rng(derive_seed(setup.seed, 2)).below(4));
  }
  give_starting_vp(state, setup);
  seat_factions(board, state, setup);
  refresh_supplies(state);
  resume(board, state);
  return state;
}

}  // namespace terra
