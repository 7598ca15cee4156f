// The Giants turn any colour into their own, and into no other, for two spades.
// Their Cave of Wisdom offers a digging level at once, for nothing.
#pragma once

#include "rules/engine/list_terraform.hpp"

namespace terra::TM_ISA {
namespace giants {

inline constexpr int kSpadesPerHex = 2;

inline constexpr SpadeReaches kReach = [] {
  SpadeReaches reach{};
  const Terrain home = kFactionTable[kGiants].home;
  for (int from = 0; from < kColors; ++from) {
    reach.allow(from, home, true, from == home ? 0 : kSpadesPerHex);
  }
  return reach;
}();

TM_INLINE int spades_for(Terrain /*from*/, Terrain /*to*/) noexcept { return kSpadesPerHex; }

TM_INLINE const SpadeReaches* spade_reach() noexcept { return &kReach; }

inline void on_landscape(const Play& play, Player& /*player*/) noexcept {
  play.state.turn.digging.extras |= kExtraDigging;
}

inline Goods extra_advance_price(Goods /*usual*/) noexcept { return {}; }

inline Bounds bounds(const State& /*state*/, const Player& player) noexcept {
  return {.extras = player.has_landscape() ? unsigned{kExtraDigging} : 0};
}

}  // namespace giants

template <>
inline constexpr Abilities kAbilities<kGiants>{
    .spades_for = giants::spades_for,
    .spade_reach = giants::spade_reach,
    .extra_advance_price = giants::extra_advance_price,
    .on_landscape = giants::on_landscape,
    .bounds = giants::bounds,
};

}  // namespace terra::TM_ISA
