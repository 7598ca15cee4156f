// The Dynion Geifr start with FAV5. Each of their buildings has strength 2, and a priest converts
// to two workers and two coins. Their stronghold gives priests, and helps a town as a sanctuary
// does.
#pragma once

#include "rules/factions/fans.hpp"

namespace terra::TM_ISA {
namespace dynion_geifr {

inline constexpr int kStrength = 2;
inline constexpr Goods kStrongholdPriests{.priests = 2};

inline void on_seated(const Play& play, Seat seat) {
  const bool is_due = !play.state.players[seat].has(kFav5) && favors_left(play.state, kFav5) > 0;
  if (is_due) take_favor(play, seat, kFav5);
}

TM_INLINE Rates rates(const Player& /*player*/) noexcept { return {.retire = kPriestToGoods}; }

TM_INLINE int strength(Bitboard hexes) noexcept { return kStrength * hexes.count(); }

TM_INLINE Bitboard double_pieces(const State& state) noexcept {
  return state.buildings[kStronghold] | state.buildings[kSanctuary];
}

inline void on_building(const Play& play, Player& player, Building building, Hex /*hex*/) {
  if (building == kStronghold) gain(play, player, kStrongholdPriests);
}

}  // namespace dynion_geifr

template <>
inline constexpr Abilities kAbilities<kDynionGeifr>{
    .on_seated = dynion_geifr::on_seated,
    .rates = dynion_geifr::rates,
    .strength = dynion_geifr::strength,
    .double_pieces = dynion_geifr::double_pieces,
    .on_building = dynion_geifr::on_building,
};

}  // namespace terra::TM_ISA
