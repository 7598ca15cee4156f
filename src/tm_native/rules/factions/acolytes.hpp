// The Acolytes pay for volcanoes with steps on one cult track, and get a step for each spade.
// Their Altar of Sacrifice costs the lower price on any colour. From then on, going down a track to
// pay gives the power that going up does.
#pragma once

#include "rules/factions/volcanoes.hpp"

namespace terra::TM_ISA {
namespace acolytes {

inline void gain_spades(Trace trace, Player& player, int spades) {
  open_choice(trace, player, Decision::kCult, player.owed.cult_steps, spades);
}

inline Price volcano_price(bool on_home_color, Building piece) noexcept {
  return {.cult_steps = on_home_color && piece != kLandscape ? 4 : 3};
}

inline void pay_cult(Play& play, Seat seat, Decoded move) {
  Turn& turn = play.state.turn;
  Player& player = play.state.players[seat];
  const int from = player.cults[move.index];
  descend_cult(play, seat, move.index, std::exchange(turn.choices.cult_due, 0));
  if (player.has_landscape() && (turn.digging.extras & kNewLandscape) == 0) {
    gain_power(play, player, kCultPower[from] - kCultPower[player.cults[move.index]]);
  }
  clear_bits(turn.digging.extras, kNewLandscape);
}

inline void on_landscape(const Play& play, Player& /*player*/) noexcept {
  Turn& turn = play.state.turn;
  if (turn.choices.cult_due != 0) set_bits(turn.digging.extras, kNewLandscape);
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
    .on_landscape = acolytes::on_landscape,
    .bounds = acolytes::bounds,
};

}  // namespace terra::TM_ISA
