// The Darklings may once exchange workers for priests, with their stronghold.
// Their Camp counts as a dwelling for every tile that scores dwellings.
#pragma once

#include "rules/engine/list_choices.hpp"
#include "rules/engine/step.hpp"

namespace terra::TM_ISA {
namespace darklings {

inline constexpr int kMostOrdained = 3;

TM_INLINE bool may_ordain(const Board& /*board*/, const State& /*state*/,
                          const Player& player) noexcept {
  return player.ordination != 0;
}

TM_INLINE void list_free_actions(const Listing& list) noexcept {
  if (list.player.ordination == 0) return;
  list.ids(id::kOrdain, bit(std::min<int>(list.player.workers, kMostOrdained)) - 1);
  list.ids(id::kGiveUp, bit(kOrdination));
}

inline void ordain(Play& play, Seat seat, Decoded move) {
  Player& player = play.state.players[seat];
  const int workers = move.index + 1;
  start_turn(play.state, seat);
  note_conversion(play.state, seat);
  player.ordination = 0;
  spend(play, player, Goods{.workers = 1} * workers);
  take_priests(play, player, workers);
}

inline void on_landscape(const Play& play, Player& player) {
  score_building(play, play.state, player, kDwelling);
}

TM_INLINE int extra_dwellings(const Player& player) noexcept {
  return player.has_landscape() ? 1 : 0;
}

}  // namespace darklings

template <>
inline constexpr Abilities kAbilities<kDarklings>{
    .list_free_actions = darklings::list_free_actions,
    .has_free_action = darklings::may_ordain,
    .take_step = darklings::ordain,
    .on_landscape = darklings::on_landscape,
    .extra_dwellings = darklings::extra_dwellings,
};

}  // namespace terra::TM_ISA
