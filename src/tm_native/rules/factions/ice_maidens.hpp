// The Ice Maidens start with a favor tile. With their Winterfall each temple brings a spade.
#pragma once

#include "rules/engine/step.hpp"

namespace terra::TM_ISA {
namespace ice_maidens {

TM_INLINE int starting_favors() noexcept { return 1; }

TM_INLINE void on_building(const Play& play, Player& player, Building building, Hex /*hex*/) {
  if (building == kTemple && player.has_landscape()) grant_spades(play, player, 1);
}

}  // namespace ice_maidens

template <>
inline constexpr Abilities kAbilities<kIceMaidens>{
    .starting_favors = ice_maidens::starting_favors,
    .on_building = ice_maidens::on_building,
};

}  // namespace terra::TM_ISA
