// The Alchemists trade VP for coins and back.
// Their Gloomy Workshop lets them advance each track once, at once, without the priest.
#pragma once

#include "rules/engine/goods.hpp"

namespace terra::TM_ISA {
namespace alchemists {

inline constexpr unsigned kWorkshopExtras = kExtraShipping | kExtraDigging;

TM_INLINE unsigned conversions(const Player& player) noexcept {
  const bool buys_vp = player.coins >= kConversionTable[kCoinsToVp].price.coins;
  return (player.vp > 0 ? bit(kVpToCoin) : 0) | (buys_vp ? bit(kCoinsToVp) : 0);
}

TM_INLINE int credit(const Player& player) noexcept { return player.vp; }

inline void on_landscape(const Play& play, Player& /*player*/) noexcept {
  play.state.turn.digging.extras = kWorkshopExtras;
}

inline Goods extra_advance_price(Goods usual) noexcept {
  usual.priests = 0;
  return usual;
}

inline Bounds bounds(const State& /*state*/, const Player& player) noexcept {
  return {.extras = player.has_landscape() ? kWorkshopExtras : 0};
}

}  // namespace alchemists

template <>
inline constexpr Abilities kAbilities<kAlchemists>{
    .conversions = alchemists::conversions,
    .credit = alchemists::credit,
    .extra_advance_price = alchemists::extra_advance_price,
    .on_landscape = alchemists::on_landscape,
    .bounds = alchemists::bounds,
};

}  // namespace terra::TM_ISA
