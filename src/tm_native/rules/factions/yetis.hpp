// The Yetis' power actions cost less, and with their stronghold they may take those that are used.
#pragma once

#include "rules/engine/list_turn.hpp"

namespace terra::TM_ISA {
namespace yetis {

inline constexpr int kPowerDiscount = 1;

TM_INLINE void price_space(const State& /*state*/, int space, Price& price) noexcept {
  if (space < kPowerActions) add(price.goods.power, -kPowerDiscount);
}

TM_INLINE unsigned spaces(const State& state, const Player& player, const Purse& purse,
                          bool /*converts*/, unsigned usual) noexcept {
  const unsigned taken = player.built[kStronghold] != 0 ? 0 : state.power_used;
  return usual | (power_actions_within(purse.power + kPowerDiscount) & ~taken);
}

}  // namespace yetis

template <>
inline constexpr Abilities kAbilities<kYetis>{
    .price_space = yetis::price_space,
    .spaces = yetis::spaces,
};

}  // namespace terra::TM_ISA
