#include "rules/queries.hpp"

#include <span>

#include "rules/engine.hpp"

namespace terra {
namespace {

using namespace portable;

Decision own_decision(const State& state, const Player& player) noexcept {
  return ask<&Abilities::decision>(player.faction, Decision::kNone, state, player);
}

Decision owed_decision(const State& state, const Player& player) noexcept {
  const Owed& owed = player.owed;
  if (owed.spades != 0) return Decision::kSpades;
  if (owed.cult_steps != 0) return Decision::kCult;
  if (const Decision own = own_decision(state, player); own != Decision::kNone) return own;
  if (owed.tokens != 0) return Decision::kToken;
  return owed.unlocks != 0 ? Decision::kUnlock : Decision::kAction;
}

Decision turn_decision(const State& state, const Player& player) noexcept {
  const Choices& choices = state.turn.choices;
  if (choices.tokens_due != 0) return Decision::kRemoveToken;
  if (state.errand.town_sites != 0) return Decision::kTownSite;
  if (choices.cult_due != 0) return Decision::kPayCult;
  if (state.turn.held_back != 0 && player.keys != 0) return Decision::kKey;
  if (choices.favors != 0) return Decision::kFavor;
  if (choices.towns != 0) return Decision::kTown;
  if (choices.bridges != 0) return Decision::kBridge;
  if (choices.ravens != 0) return Decision::kCult;
  if (choices.grant != Grant::kNone) return decision_for(choices.grant);
  if (is_digging(state, player)) return Decision::kSpades;
  if (player.owed.any() || state.turn.actions_left != 0) return owed_decision(state, player);
  return may_end_turn<Mode::kExact>(state, player) ? Decision::kEndTurn : Decision::kOrdination;
}

// Until it has a colour, a faction has no terrain to dig toward.
bool is_settled(const Player& player) noexcept { return player.color != kNoTerrain; }

// How far `spades` take a hex toward `home` in one direction round the wheel.
int dig_toward(int from, int home, int spades, int direction) noexcept {
  for (; spades > 0 && from != home; --spades) from = (from + direction + kColors) % kColors;
  return from;
}

}  // namespace

Decision decision(const State& state) noexcept {
  if (state.is_over()) return Decision::kNone;
  const Player& player = state.players[state.current_player];
  if (const Decision own = state.round == 0 ? own_decision(state, player) : Decision::kNone;
      own != Decision::kNone)
    return own;
  switch (state.phase) {
    case Phase::kFactions:
    case Phase::kColors:
      if (player.faction == kNoFaction) return Decision::kFaction;
      return wants_color(state, player) ? Decision::kColor : Decision::kFavor;
    case Phase::kAuction: return Decision::kBid;
    case Phase::kDwellings: return Decision::kDwelling;
    case Phase::kBonus: return Decision::kBonus;
    default:
      if (state.turn.started != 0) return turn_decision(state, player);
      return state.offer_count != 0 ? Decision::kLeech : owed_decision(state, player);
  }
}

int cult_steps_due(const State& state, Seat seat) noexcept {
  const bool granted = seat == state.turn_player && state.turn.choices.grant == Grant::kTwoSteps;
  return state.players[seat].owed.cult_steps + (granted ? 2 : 0);
}

Terrain terrain_at(const Board& board, const State& state, Hex hex) noexcept {
  return hex < kHexBits && board.cells.has(hex) ? terrain_of(state, hex) : kNoTerrain;
}

Building building_at(const State& state, Hex hex) noexcept {
  if (hex >= kHexBits || !state.occupied.has(hex)) return kNoBuilding;
  int kind = 0;
  while (kind < kBuildings && !state.buildings[kind].has(hex)) ++kind;
  return static_cast<Building>(kind);
}

Seat owner_at(const State& state, Hex hex) noexcept {
  for (Seat seat = 0; hex < kHexBits && seat < state.player_count; ++seat) {
    if (state.players[seat].buildings.has(hex)) return seat;
  }
  return kNobody;
}

Bitboard reach_in_cult_bonus(const State& state, const Player& player) noexcept {
  return player.reach &
         ask<&Abilities::cult_bonus_reach>(player.faction, player.reach, state, player);
}

int final_tile_measure(const Board& board, const State& state, Seat seat) noexcept {
  return final_measure(board, state, state.players[seat]);
}

Bitboard town_buildings(const Board& board, const State& state, Seat seat) noexcept {
  const Player& player = state.players[seat];
  if (player.buildings.none()) return {};
  const Bitboard links = river_links(board, state, player);
  const Bitboard seeds = (state.town_marks | around(links)) & town_pieces(board, player);
  return town_group(board, state, player, seeds) | (links & player.buildings);
}

int spades_needed(const Board& board, const State& state, Seat seat, Hex hex) noexcept {
  const Player& player = state.players[seat];
  const Terrain from = terrain_at(board, state, hex);
  if (from == kRiver && bends<&Abilities::river_dwelling_price>(player.faction)) {
    return selkies::river_sites(board, state, player).has(hex) ? 0 : -1;
  }
  if (!is_settled(player) || from >= kRiver || state.occupied.has(hex)) return -1;
  if (builds_on(player, from)) return 0;
  if (from >= kColors) return -1;
  if (!player.board().buys_spades()) return never_transforms(player) ? -1 : 1;
  const int spades =
      short_spades(player, from, next_color(player), driller_hexes(board, state, player).has(hex));
  return std::max(spades - ask<&Abilities::spades_saved>(player.faction, 0, player, hex), 0);
}

Terrain default_terrain(const Board& board, const State& state, Seat seat, Hex hex) noexcept {
  const Player& player = state.players[seat];
  const Terrain from = terrain_at(board, state, hex);
  const int held = fans::open_grant(state, player) == Grant::kSpade ? 1 : player.owed.spades;
  const bool has_colors = bends<&Abilities::next_color>(player.faction);
  if (!is_settled(player) || from >= kColors || !player.board().buys_spades() ||
      (!uses_wheel(player) && !has_colors) || held == 0) {
    return next_color(player);
  }
  const int home = has_colors ? next_color(player) : wheel_home(player);
  const int spades = held + (driller_hexes(board, state, player).has(hex) ? 1 : 0);
  const int forward = dig_toward(from, home, spades, 1);
  const int back = dig_toward(from, home, spades, -1);
  const int best = wheel_distance(forward, home) < wheel_distance(back, home) ? forward : back;
  return best == home ? next_color(player) : static_cast<Terrain>(best);
}

Holdings holdings(const State& state, Seat seat) noexcept {
  return holdings_of(state, state.players[seat]);
}

unsigned dwelling_colors(const State& state, Seat seat) noexcept {
  const Player& player = state.players[seat];
  unsigned colors = 0;
  for (int color = 0; state.phase > Phase::kAuction && color < kColors; ++color) {
    if (builds_on(player, static_cast<Terrain>(color))) colors |= bit(color);
  }
  return colors;
}

std::vector<Hex> errand_hexes(const State& state) {
  std::vector<Hex> hexes;
  tell<&Abilities::errand_hexes>(state.players[state.turn_player].faction, state, hexes);
  return hexes;
}

Goods income(const State& state, Seat seat) noexcept {
  const Player& player = state.players[seat];
  return player.faction == kNoFaction ? Goods{} : income_of(player);
}

int pass_vp(const State& state, Seat seat) noexcept {
  const Player& player = state.players[seat];
  return bonus_pass_vp(player) + favor_pass_vp(player) + faction_pass_vp(player);
}

int priest_limit(const State& state, Seat seat) noexcept {
  const Player& player = state.players[seat];
  return player.faction == kNoFaction ? 0 : priest_room(player);
}

int town_copies_left(const State& state, int town) noexcept { return towns_left(state, town); }

int favor_copies_left(const State& state, int favor) noexcept { return favors_left(state, favor); }

int leech_gain(const State& state, Seat seat, int power) noexcept {
  Player player = state.players[seat];
  leech({}, player, power);
  return state.players[seat].capacity() - player.capacity();
}

PerSeat<Seat> pass_order(const State& state) noexcept {
  PerSeat<Seat> order;
  order.fill(kNobody);
  if (state.first_to_pass == kNobody) return order;
  const auto ring = std::span(state.ring).first(state.player_count);
  const auto first = std::ranges::find(ring, state.first_to_pass);
  const auto from = state.rules.has(kVariableTurnOrder) ? first : ring.begin();
  std::rotate_copy(from, first, ring.end(), order.begin());
  return order;
}

PerSeat<int> projected_scores(const Board& board, const State& state) noexcept {
  State scored = state;
  if (!state.is_over()) score_game(Play{board, scored});
  PerSeat<int> scores{};
  for (Seat seat = 0; seat < state.player_count; ++seat) scores[seat] = scored.players[seat].vp;
  return scores;
}

Price price(const Board& board, const State& state, Seat seat, Action action) noexcept {
  const Player& player = state.players[seat];
  if (action >= kNumActions || !is_settled(player)) return {};
  const Decoded move = kDecoded[action];
  const Hex hex = board.hex_of[move.cell];
  const Terrain from = terrain_of(state, hex);
  switch (move.kind) {
    case Kind::kSpace: return space_price(state, player, move.index);
    case Kind::kBuySpace: return {.goods = chash_dallah::coin_price(move.index)};
    case Kind::kDeposit: return {.goods = treasurers::kUnits[move.index]};
    case Kind::kSend: return {.goods = kSendPrice};
    case Kind::kAdvance: return {.goods = advance_price(state, player, move.index != 0)};
    case Kind::kConvert: return {.goods = kConversionTable[move.index].price};
    case Kind::kOrdain: return {.goods = Goods{.workers = 1} * (move.index + 1)};
    case Kind::kPayCult: return {.cult_steps = state.turn.choices.cult_due};
    case Kind::kUnlock: return {.goods = riverwalkers::unlock_price(state, move.index)};
    case Kind::kUpgrade:
      if (state.round == 0) return {};
      return {.goods = upgrade_price(board, state, player, hex, static_cast<Building>(move.index))};
    case Kind::kBuild:
    case Kind::kLandscape:
    case Kind::kTransform: {
      const bool places = move.kind != Kind::kTransform;
      if (fans::open_grant(state, player) == Grant::kSpade)
        return {.spades = 1, .transforms = true};
      const Terrain to = places ? next_color(player) : static_cast<Terrain>(move.index);
      const bool fixed = from == kIce || from == kVolcano;
      if ((to >= kColors && to != player.home && player.faction >= kFirstFanFaction) ||
          (fixed && !(places && from == to)) || (to == kVolcano && to != player.home) ||
          (to != kVolcano && player.home == kVolcano)) {
        return {};
      }
      return terraform_price(board, state, player, hex, from, to,
                             places ? static_cast<Building>(move.index) : kNoBuilding);
    }
    default: return {};
  }
}

}  // namespace terra
