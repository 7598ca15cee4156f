// The Time Travellers score the tiles of the rounds before and after the present one, and not its
// own. With their stronghold they move tokens from bowl I to bowl III (ACTT).
#pragma once

#include "rules/factions/fans.hpp"

namespace terra::TM_ISA {
namespace time_travellers {

inline std::array<int, 2> scored_rounds(int round) noexcept {
  return {round == 1 ? kRounds : round - 1, round % kRounds + 1};
}

inline void list_actions(const Listing& list, bool converts) noexcept {
  if (list.player.bowls[0] != 0) list_own_space(list, converts, kActT);
}

inline void list_choices(const Listing& list, bool /*converts*/) noexcept {
  if (list.state.turn.choices.grant != Grant::kMoveTokens) return;
  const int most = std::min<int>(list.player.bowls[0], kMostMovedTokens);
  if (most == 0) return fans::list_stop(list);  // a record may take an offer in between
  list.rare_ids(id::kMoveTokens, bit(most) - 1);
}

inline void take_step(Play& play, Seat seat, Decoded move) {
  if (move.kind == Kind::kMoveTokens)
    lift_tokens(play, play.state.players[seat], 0, 2, move.index + 1);
  fans::close_grant(play.state);
}

}  // namespace time_travellers

template <>
inline constexpr Abilities kAbilities<kTimeTravellers>{
    .list_choices = time_travellers::list_choices,
    .list_actions = time_travellers::list_actions,
    .take_step = time_travellers::take_step,
    .scored_rounds = time_travellers::scored_rounds,
};

}  // namespace terra::TM_ISA
