// The Conspirators get coins with each favor tile. Their stronghold brings one, and lets them
// exchange one (ACTF).
// Until they have taken the new tile, the errand holds a bit for the old one.
#pragma once

#include "rules/factions/fans.hpp"

namespace terra::TM_ISA {
namespace conspirators {

inline constexpr Goods kFavorCoins{.coins = 2};

inline void on_favor(const Play& play, Player& player) {
  gain(play, player, kFavorCoins);
  play.state.errand = {};
}

inline unsigned barred_favors(const State& state) noexcept { return state.errand.memo(); }

inline int tiles_to_take(const State& state, const Player& player) noexcept {
  return std::popcount(state.favor_supply & ~(player.favors | barred_favors(state)));
}

inline bool may_exchange(const State& state, const Player& player) noexcept {
  return player.favors != 0 && tiles_to_take(state, player) > state.turn.choices.favors;
}

inline void list_actions(const Listing& list, bool converts) noexcept {
  if (may_exchange(list.state, list.player)) list_own_space(list, converts, kActF);
}

inline void list_choices(const Listing& list, bool /*converts*/) noexcept {
  if (list.state.turn.choices.grant == Grant::kReturnFavor)
    list.rare_ids(id::kReturnFavor, list.player.favors);
}

inline void take_step(Play& play, Seat seat, Decoded move) {
  State& state = play.state;
  Player& player = state.players[seat];
  const FavorTile& tile = kFavorTable[move.index];
  clear_bits(player.favors, bit(move.index));
  set_bits(state.favor_supply, bit(move.index));
  descend_cult(play, seat, tile.cult, std::min(tile.steps, player.cults[tile.cult]));
  fans::close_grant(state);
  state.errand.remember(bit(move.index));
  open_choice(play, player, Decision::kFavor, state.turn.choices.favors);
}

inline const char* fault(const Board& /*board*/, const State& state,
                         const Player& player) noexcept {
  if (!fans::is_in_turn(state, player)) return nullptr;
  const bool is_stuck = state.turn.choices.grant == Grant::kReturnFavor
                            ? !may_exchange(state, player)
                            : state.turn.choices.favors > tiles_to_take(state, player);
  return is_stuck ? "they have no favor tile to exchange for another" : nullptr;
}

}  // namespace conspirators

template <>
inline constexpr Abilities kAbilities<kConspirators>{
    .on_favor = conspirators::on_favor,
    .list_choices = conspirators::list_choices,
    .list_actions = conspirators::list_actions,
    .barred_favors = conspirators::barred_favors,
    .take_step = conspirators::take_step,
    .fault = conspirators::fault,
};

}  // namespace terra::TM_ISA
