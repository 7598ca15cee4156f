// The Ice Maidens start with a favor tile.
#pragma once

#include "rules/engine/abilities.hpp"

namespace terra::TM_ISA {
namespace ice_maidens {

TM_INLINE int starting_favors() noexcept { return 1; }

}  // namespace ice_maidens

template <>
inline constexpr Abilities kAbilities<kIceMaidens>{
    .starting_favors = ice_maidens::starting_favors,
};

}  // namespace terra::TM_ISA
