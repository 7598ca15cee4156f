// The engine trusts its state: tables are indexed and counters lowered unchecked. Each check
// guards such a use, or a promise of State. None asks how the position could have come about.
#include "rules/validate.hpp"

#include "rules/engine.hpp"
#include "rules/validate/check.hpp"

namespace terra {
namespace {

using namespace portable;
using namespace validation;

bool is_permutation(const PerSeat<Seat>& seats, int players) {
  unsigned seen = 0;
  for (int place = 0; place < kMaxPlayers; ++place) {
    if (seats[place] >= (place < players ? players : 1)) return false;
    if (place < players) seen |= bit(seats[place]);
  }
  return seen == bit(players) - 1;
}

void check_course(const State& state) {
  const Check check;
  check(state.rules.more <= kMoreOptions &&
            (state.rules.has(kLandscapes) || !state.rules.has(kFirstLandscapeRules)),
        "rules", "has an option that this version does not know");
  check(!state.rules.has(kFanFactions) || !state.rules.has(kLandscapes), "rules",
        kNoFansWithLandscapes);
  check(state.rules.auction <= Auction::kFast, "rules.auction", "is of no known kind");
  check.range(state.rules.variable_version, 1, 5, "rules.variable_version");
  check.range(state.player_count, kMinPlayers, kMaxPlayers, "the number of players");
  check(state.phase <= Phase::kOver, "phase", "is not a phase of the game");
  check(state.phase != Phase::kAuction || awaits_auction(state), "phase",
        "these rules have no auction");
  const int players = state.player_count;
  if (state.phase <= Phase::kBonus) {
    check(state.round == 0, "round", "must be 0 during set-up");
  } else {
    check.range(state.round, state.is_over() ? kRounds : 1,
                state.phase == Phase::kCultBonus ? kRounds - 1 : kRounds, "round");
  }
  const int walks = state.phase == Phase::kDwellings ? 4 : state.phase == Phase::kBonus ? 1 : 0;
  check.range(state.setup_step, 0, walks * players, "setup_step");
  check.range(state.fixed_vp, 0, 1, "fixed_vp");
  check.range(state.turn_player, 0, players - 1, "turn_player");
  check(is_permutation(state.order, players), "turn_order", "must hold each seat once");
  check(is_permutation(state.ring, players), "ring", "must hold each seat once");

  const bool acting = state.phase == Phase::kActions;
  check(state.passed <= all_seats(state), "passed", "names a seat that is not in the game");
  check(acting || state.passed == all_seats(state), "passed",
        "outside the action phase everyone counts as having passed");
  check((state.dropped & ~state.passed) == 0, "dropped", "whoever has dropped out has passed too");
  check((state.forfeited & ~state.dropped) == 0, "forfeited",
        "whoever has forfeited has dropped out too");
  check(state.first_to_pass == kNobody ||
            (acting && state.first_to_pass < players && state.has_passed(state.first_to_pass)),
        "first_to_pass", "must be a seat that has passed in this round");
  check(state.turn.started != 0 || !state.has_passed(state.turn_player) ||
            state.passed == all_seats(state),
        "turn_player", "has passed, while others have not");
}

void check_cults(const State& state) {
  const Check check;
  for (int cult = 0; cult < kCults; ++cult) {
    const auto on_top = [cult](const Player& player) { return player.cults[cult] == kCultTop; };
    check(std::ranges::count_if(state.players, on_top) <= 1, "cults",
          "only one player stands on 10 of a track");
    const auto& slots = state.slots[cult];
    check(std::is_sorted(slots.begin() + 1, slots.end()), "cult slots",
          "those worth 2 steps must be in the order of the seats");
    for (const Seat seat : slots) {
      check(seat == kNobody || (seat < state.player_count && state.phase >= Phase::kDwellings),
            "cult slots", "hold a priest of nobody who plays");
    }
  }
}

void check_bonus_tiles(const State& state) {
  const Check check;
  unsigned in_play = state.bonus_supply;
  int spare = std::popcount(in_play);
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    const Bonus bonus = state.players[seat].bonus;
    if (bonus == kNoBonus) {
      spare -= state.has_dropped(seat) ? 0 : 1;
      continue;
    }
    Check("players", seat)((in_play & bit(bonus)) == 0, "bonus",
                           "that tile is in the supply, or another player has it");
    in_play |= bit(bonus);
    const unsigned second = bit(second_bonus(state.players[seat])) & ~bit(kNoBonus);
    Check("players", seat)((in_play & second) == 0, "second_bonus",
                           "that tile is in the supply, or is held already");
    in_play |= second;
  }
  check(in_play < bit(state.rules.has(kShippingBonus) ? kBonusTiles : kBon10), "bonus tiles",
        "one of them is not in play under these rules");
  check(spare > 0 || state.round == kRounds, "bonus_supply", "has too few tiles for all to pass");
  for (int tile = 0; tile < kBonusTiles; ++tile) {
    check(state.bonus_coins[tile] == 0 || (state.bonus_supply & bit(tile)) != 0, "bonus_coins",
          "coins lie on a tile that is not in the supply");
    check.range(state.bonus_coins[tile], 0, kMostCounters, "the coins on a bonus tile");
  }
}

void check_tiles(const State& state) {
  const Check check;
  unsigned laid = 0;
  for (const int tile : state.round_tiles) {
    check(tile < (state.rules.has(kTempleRoundTile) ? kRoundTiles : kRoundTiles - 1), "round tiles",
          "one of them is not in play under these rules");
    check((laid & bit(tile)) == 0, "round tiles", "one of them lies on two rounds");
    laid |= bit(tile);
  }
  check(state.final_tile <= FinalTile::kClusters, "final tile", "does not exist");
  check(state.power_used < bit(kPowerActions), "power_used", "names no power action");
  for (int favor = 0; favor < kFavorTiles; ++favor) {
    if (favors_left(state, favor) >= 0) continue;
    check(false, "favors",
          "more players hold FAV" + std::to_string(favor + 1) + " than it has copies");
  }
  for (int town = 0; town < kTownTiles; ++town) {
    const auto holds = [town](const Player& player) { return player.copies(town) != 0; };
    const bool left_out = town >= kTw6 && !state.rules.has(kExtraTowns);
    if (left_out ? std::ranges::none_of(state.players, holds) : towns_left(state, town) >= 0)
      continue;
    check(false, "towns", "more TW" + std::to_string(town + 1) + " are held than are in play");
  }
  check_bonus_tiles(state);
}

void check_room_to_start(const Board& board, State state) {
  if (state.phase > Phase::kDwellings) return;
  Check()(ColorPool(board, state).suffices(), "board",
          "has too few colours with room for everyone's first dwellings");
  PerSeat<int> due{};
  for (Seat seat = 0; state.phase < Phase::kDwellings && seat < state.player_count; ++seat) {
    const Player& player = state.players[seat];
    if (player.color != kNoTerrain) due[seat] = start_pieces(player.board());
  }
  for (; state.phase == Phase::kDwellings && next_settler(state) != kNobody; ++state.setup_step) {
    ++due[next_settler(state)];
  }
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    const Player& player = state.players[seat];
    if (due[seat] == 0) {
      Check("players", seat)(state.phase < Phase::kDwellings || state.has_dropped(seat) ||
                                 player.board().dwellings != 0 || player.built[kStronghold] != 0,
                             "buildings", "their turn to place the stronghold is past");
      continue;
    }
    const bool has_own_way =
        bends<&Abilities::list_start>(player.faction) && player.board().colors > 1;
    if (has_own_way || (player.board().dwellings == 0 && player.built[kStronghold] != 0)) continue;
    const Bitboard free = start_hexes(board, player.board(), player.color) - state.occupied;
    Check("players", seat)(
        due[seat] <= std::min(free.count(), kPieces[kDwelling] - player.built[kDwelling]),
        "buildings", "no hex or no piece is left for the starting dwellings");
  }
}

void check_holdings(const Board& board, const State& state) {
  for (Seat seat = 0; seat < state.player_count && !awaits_auction(state); ++seat) {
    const Player& player = state.players[seat];
    const char* fault = ask<&Abilities::fault>(player.faction, static_cast<const char*>(nullptr),
                                               board, state, player);
    if (fault != nullptr) Check("players", seat)(false, "", fault);
  }
}

}  // namespace

std::string validate(const Board& board, const State& state) {
  try {
    // Each step relies on those before it.
    check_course(state);
    for (Seat seat = 0; seat < kMaxPlayers; ++seat) check_player(state, seat);
    check_map(board, state);
    check_cults(state);
    check_tiles(state);
    check_offers(state);
    State fresh = state;
    refresh(board, fresh);
    check_turn(board, fresh);
    check_holdings(board, fresh);
    check_room_to_start(board, fresh);
  } catch (const std::invalid_argument& fault) {
    return fault.what();
  }
  return {};
}

}  // namespace terra
