// The Nomads' stronghold action, the sandstorm, turns a hex that touches one of their buildings.
// A build beside their Trading Camp offers them a coin in place of the power.
#pragma once

#include "rules/engine/list_choices.hpp"

namespace terra::TM_ISA {
namespace nomads {

TM_OUTLINE void list_sandstorm(const Listing& __restrict list, bool converts) noexcept {
  const State& state = list.state;
  const Player& player = list.player;
  const Bitboard fixed = state.terrain[player.home] | state.terrain[kIce] | state.terrain[kVolcano];
  const Bitboard hexes = (around(player.buildings) & list.board.land) - state.occupied - fixed;
  list.ids(id::kGiveUp, bit(kSandstorm));
  list_hexes(list, hexes,
             bit(kTransformPlane + int{player.home}) | dwelling_bit(player, converts) |
                 landscape_bit(state, player));
}

inline void list_choices(const Listing& list, bool converts) noexcept {
  if (list.state.turn.choices.grant == Grant::kSandstorm) list_sandstorm(list, converts);
}

TM_INLINE unsigned offer_flags(const Player& player, Bitboard beside_builder) noexcept {
  return beside_builder.has(player.landscape) ? unsigned{kOfferByCamp} : 0;
}

}  // namespace nomads

template <>
inline constexpr Abilities kAbilities<kNomads>{
    .list_choices = nomads::list_choices,
    .offer_flags = nomads::offer_flags,
};

}  // namespace terra::TM_ISA
