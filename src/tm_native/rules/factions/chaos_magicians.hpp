// The Chaos Magicians' one dwelling and two favor tiles are in their row, and their double action
// in the table of spaces. Their Chaos Portal goes on any red hex, as the stronghold is built or
// never.
#pragma once

#include "rules/engine/list_choices.hpp"

namespace terra::TM_ISA {
namespace chaos_magicians {

inline bool has_portal_to_place(const State& state, const Player& player) noexcept {
  return state.rules.has(kLandscapes) && !player.has_landscape();
}

inline LandscapeSite landscape_site() noexcept { return LandscapeSite::kAnyHome; }

TM_INLINE void on_building(const Play& play, Player& player, Building building,
                           Hex /*hex*/) noexcept {
  if (building == kStronghold && has_portal_to_place(play.state, player)) {
    play.state.turn.digging.extras = kExtraPortal;
  }
}

inline void list_extras(const Listing& list) noexcept { list_home_hexes(list, kLandscapeBit); }

inline Bounds bounds(const State& state, const Player& player) noexcept {
  const bool open = has_portal_to_place(state, player) && player.owed.spades == 0;
  return {.extras = open ? unsigned{kExtraPortal} : 0};
}

}  // namespace chaos_magicians

template <>
inline constexpr Abilities kAbilities<kChaosMagicians>{
    .landscape_site = chaos_magicians::landscape_site,
    .list_extras = chaos_magicians::list_extras,
    .on_building = chaos_magicians::on_building,
    .bounds = chaos_magicians::bounds,
};

}  // namespace terra::TM_ISA
