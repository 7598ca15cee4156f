// The Swarmlings' stronghold action upgrades a dwelling for nothing.
// The town of their Breeding Ground earns another tile with each town's worth of strength.
#pragma once

#include "rules/engine/list_choices.hpp"

namespace terra::TM_ISA {
namespace swarmlings {

inline constexpr int kTopTownStage = 4;  // the Megacity

inline int towns_earned(const State& state, const Player& player, Bitboard town,
                        int usual) noexcept {
  if (!town.has(player.landscape)) return usual;
  return std::min(strength_of(state, player, town) / town_strength(player), kTopTownStage);
}

inline void list_choices(const Listing& list, bool /*converts*/) noexcept {
  const Player& player = list.player;
  if (list.state.turn.choices.grant != Grant::kTradingPost) return;
  list.ids(id::kGiveUp, bit(kFreePost));
  if (player.built[kTradingPost] == kPieces[kTradingPost]) return;
  list_hexes(list, player.buildings & list.state.buildings[kDwelling], bit(kTradingPost));
}

}  // namespace swarmlings

template <>
inline constexpr Abilities kAbilities<kSwarmlings>{
    .towns_earned = swarmlings::towns_earned,
    .list_choices = swarmlings::list_choices,
};

}  // namespace terra::TM_ISA
