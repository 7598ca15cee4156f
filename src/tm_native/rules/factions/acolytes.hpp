// The Acolytes pay for volcanoes with steps on one cult track, and get a step for each spade.
#pragma once

#include "rules/factions/volcanoes.hpp"

namespace terra::TM_ISA {
namespace acolytes {

inline void gain_spades(Trace trace, Player& player, int spades) {
  open_choice(trace, player, Decision::kCult, player.owed.cult_steps, spades);
}

inline Price volcano_price(bool on_home_color, Building /*piece*/) noexcept {
  return {.cult_steps = on_home_color ? 4 : 3};
}

inline void pay_cult(Play& play, Seat seat, Decoded move) {
  descend_cult(play, seat, move.index, std::exchange(play.state.turn.choices.cult_due, 0));
}

inline Bounds bounds(const State& /*state*/, const Player& player) noexcept {
  return {.cult_due = std::ranges::max(player.cults)};
}

}  // namespace acolytes

template <>
inline constexpr Abilities kAbilities<kAcolytes>{
    .gain_spades = acolytes::gain_spades,
    .volcano_price = acolytes::volcano_price,
    .list_terraform = volcanoes::list_terraform,
    .list_choices = volcanoes::list_choices,
    .take_step = acolytes::pay_cult,
    .bounds = acolytes::bounds,
};

}  // namespace terra::TM_ISA
