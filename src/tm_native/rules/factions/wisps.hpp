// With each trading house the Wisps get a spade for a hex directly adjacent to it; the errand holds
// that trading house. Their stronghold brings VP, and a free dwelling on any blue hex.
#pragma once

#include "rules/factions/fans.hpp"

namespace terra::TM_ISA {
namespace wisps {

inline Bitboard spade_sites(const Board& board, const State& state, Hex post) noexcept {
  return (adjacent(board, state, post) & fans::wheel_land(state)) - state.occupied;
}

inline void on_building(const Play& play, Player& player, Building building, Hex hex) {
  State& state = play.state;
  if (building == kTradingPost && spade_sites(play.board, state, hex).any()) {
    state.errand.hex = hex;
    grant(play, player, Grant::kSpade);
    note_change(play, player, Asset::kSpades, 1);
    if (!state.rules.has(kSpadeRewardsOnUse)) reward_spades(play, player, 1);
  }
  if (building == kStronghold && has_dwelling_piece(player) &&
      (state.terrain[player.home] - state.occupied).any()) {
    grant(play, player, Grant::kDwelling);
  }
}

inline void list_choices(const Listing& list, bool /*converts*/) noexcept {
  const State& state = list.state;
  if (state.turn.choices.grant == Grant::kDwelling) {
    list.ids(id::kGiveUp, bit(kFreeDwelling));
    if (has_dwelling_piece(list.player)) list_home_hexes(list, kBuildBit);
  }
  if (state.turn.choices.grant != Grant::kSpade) return;
  list.ids(id::kGiveUp, bit(kSpades));
  GroupWriter groups(list.moves);
  list_by_table(groups, state, list.player, spade_sites(list.board, state, state.errand.hex),
                {1, -1}, false);
}

inline bool own_step(Play& play, Seat seat, Decoded move) {
  State& state = play.state;
  Player& player = state.players[seat];
  if (state.turn.choices.grant != Grant::kSpade ||
      (move.kind != Kind::kTransform && move.kind != Kind::kGiveUp))
    return false;
  fans::close_grant(state);
  if (move.kind == Kind::kGiveUp) return true;
  const Hex hex = fans::hex_of(play, move);
  set_terrain(state, hex, terrain_of(state, hex), static_cast<Terrain>(move.index));
  note_change(play, player, Asset::kSpades, -1);
  note(play, EffectKind::kTransformed, player, move.index, 0, hex);
  if (state.rules.has(kSpadeRewardsOnUse)) reward_spades(play, player, 1);
  return true;
}

inline Bounds bounds(const State& /*state*/, const Player& /*player*/) noexcept {
  return {.grants = fans::grant_bit(Grant::kSpade) | fans::grant_bit(Grant::kDwelling)};
}

inline void errand_hexes(const State& state, std::vector<Hex>& hexes) {
  if (state.turn.choices.grant == Grant::kSpade) hexes = {state.errand.hex};
}

}  // namespace wisps

template <>
inline constexpr Abilities kAbilities<kWisps>{
    .list_choices = wisps::list_choices,
    .own_step = wisps::own_step,
    .on_building = wisps::on_building,
    .bounds = wisps::bounds,
    .errand_hexes = wisps::errand_hexes,
};

}  // namespace terra::TM_ISA
