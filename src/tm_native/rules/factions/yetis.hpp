// The Yetis' power actions cost less, and with their stronghold they may take those that are used.
// Their Frozen Peak gives new tokens in bowl III at once.
#pragma once

#include "rules/engine/list_turn.hpp"

namespace terra::TM_ISA {
namespace yetis {

inline constexpr int kPowerDiscount = 1;
inline constexpr int kPeakTokens = 2;

TM_INLINE void price_space(const State& /*state*/, int space, Price& price) noexcept {
  if (space < kPowerActions) add(price.goods.power, -kPowerDiscount);
}

TM_INLINE unsigned spaces(const State& state, const Player& player, const Purse& purse,
                          bool /*converts*/, unsigned usual) noexcept {
  const unsigned taken = player.built[kStronghold] != 0 ? 0 : state.power_used;
  return usual | (power_actions_within(purse.power + kPowerDiscount) & ~taken);
}

inline void on_landscape(const Play& play, Player& player) {
  add_tokens(play, player, 2, kPeakTokens);
}

}  // namespace yetis

template <>
inline constexpr Abilities kAbilities<kYetis>{
    .price_space = yetis::price_space,
    .spaces = yetis::spaces,
    .on_landscape = yetis::on_landscape,
};

}  // namespace terra::TM_ISA
