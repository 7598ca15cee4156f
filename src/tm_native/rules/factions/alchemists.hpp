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

// On BGA it waits for the neighbours' answers, which we take after the turn.
inline void gain_stronghold_power(const Play& play, Player& player) {
  if (play.state.rules.has(kBga)) {
    set_bits(play.state.turn.digging.extras, kPowerDue);
  } else {
    gain_power(play, player, player.board().stronghold.power);
  }
}

inline void close_extras(const Play& play, Player& player) {
  std::uint8_t& extras = play.state.turn.digging.extras;
  if ((extras & kPowerDue) != 0) gain_power(play, player, player.board().stronghold.power);
  clear_bits(extras, kPowerDue);
}

inline void on_landscape(const Play& play, Player& /*player*/) noexcept {
  play.state.turn.digging.extras |= kWorkshopExtras;
}

inline Goods extra_advance_price(Goods usual) noexcept {
  usual.priests = 0;
  return usual;
}

inline Bounds bounds(const State& state, const Player& player) noexcept {
  return {.extras = (player.has_landscape() ? kWorkshopExtras : 0) |
                    (state.rules.has(kBga) ? unsigned{kPowerDue} : 0)};
}

}  // namespace alchemists

template <>
inline constexpr Abilities kAbilities<kAlchemists>{
    .gain_stronghold_power = alchemists::gain_stronghold_power,
    .conversions = alchemists::conversions,
    .credit = alchemists::credit,
    .extra_advance_price = alchemists::extra_advance_price,
    .on_landscape = alchemists::on_landscape,
    .close_extras = alchemists::close_extras,
    .bounds = alchemists::bounds,
};

}  // namespace terra::TM_ISA
