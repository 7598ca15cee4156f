// The Dragonlords pay for volcanoes with power tokens, and get a token for each spade.
// Their Lava Pond gives a token in bowl III at the start of each round.
#pragma once

#include "rules/factions/volcanoes.hpp"

namespace terra::TM_ISA {
namespace dragonlords {

inline void gain_spades(Trace trace, Player& player, int spades) {
  add_tokens(trace, player, 0, spades);
}

TM_INLINE void on_income(Trace trace, Player& player) {
  if (player.has_landscape()) add_tokens(trace, player, 2, 1);
}

inline Price volcano_price(bool on_home_color, Building /*piece*/) noexcept {
  return {.tokens = on_home_color ? 2 : 1};
}

}  // namespace dragonlords

template <>
inline constexpr Abilities kAbilities<kDragonlords>{
    .gain_spades = dragonlords::gain_spades,
    .on_income = dragonlords::on_income,
    .volcano_price = dragonlords::volcano_price,
    .list_terraform = volcanoes::list_terraform,
    .list_choices = volcanoes::list_choices,
};

}  // namespace terra::TM_ISA
