// The Engineers build bridges for workers, and with their stronghold score them on passing.
// From their Bridge Tower a bridge may span land.
#pragma once

#include "rules/engine/payment.hpp"

namespace terra::TM_ISA {
namespace engineers {

inline constexpr int kBridgeVp = 3;

inline Bitboard land_bridge_ends(const Player& player) noexcept {
  return player.has_landscape() ? Bitboard::of(player.landscape) : Bitboard{};
}

TM_INLINE unsigned spaces(const State& /*state*/, const Player& /*player*/, const Purse& purse,
                          bool converts, unsigned usual) noexcept {
  return can_pay(purse, kSpaceTable[kActE].price, converts) ? usual | bit(kActE) : usual;
}

inline int pass_vp(const Player& player) noexcept {
  if (player.built[kStronghold] == 0) return 0;
  int vp = 0;
  for (const Bridge& bridge : player.bridges) {
    if (player.buildings.has(bridge.upper) && player.buildings.has(bridge.lower)) vp += kBridgeVp;
  }
  return vp;
}

}  // namespace engineers

template <>
inline constexpr Abilities kAbilities<kEngineers>{
    .land_bridge_ends = engineers::land_bridge_ends,
    .spaces = engineers::spaces,
    .pass_vp = engineers::pass_vp,
};

}  // namespace terra::TM_ISA
