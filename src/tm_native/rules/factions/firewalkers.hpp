// The Firewalkers pay for volcanoes with VP, and never go below their floor, a second marker on the
// VP track. A free spade lowers the floor, and raising it gives power. Their second temple gives VP
// as income. With their stronghold, passing scores their groups.
#pragma once

#include "rules/factions/fans.hpp"
#include "rules/factions/volcanoes.hpp"

namespace terra::TM_ISA {
namespace firewalkers {

inline constexpr int kFloorDrop = 4;  // at the start, and for each spade
inline constexpr std::array<int, 4> kTempleVp{0, 0, 2, 2};

inline int floor_of(const Player& player) noexcept {
  return static_cast<int>(player.own % bit(16));
}

inline void set_floor(Player& player, int floor) noexcept {
  player.own = static_cast<std::uint64_t>(std::max(floor, 0));
}

inline void on_start(const Rules& /*rules*/, Player& player) noexcept {
  set_floor(player, player.vp - kFloorDrop);
}

inline void gain_spades(Trace /*trace*/, Player& player, int spades) noexcept {
  set_floor(player, floor_of(player) - kFloorDrop * spades);
}

inline void on_income(Trace trace, Player& player) {
  score(trace, player, kVpFaction, kTempleVp[player.built[kTemple]]);
}

TM_INLINE int spare_vp(const Player& player) noexcept { return player.vp - floor_of(player); }

inline void pay_vp_floor(Player& player, int steps) noexcept {
  set_floor(player, floor_of(player) + steps);
}

inline unsigned own_conversions(const State& state, const Player& player, bool converts) noexcept {
  const auto if_spare = [&](Conversion it) {
    return spare_vp(player) >= kConversionTable[it].floor ? bit(it) : 0;
  };
  if (converts) return player.capacity() != 0 ? if_spare(kFloorToPower) : 0;
  return if_spare(kFloorToPower) | (state.rules.has(kLooseFloorCoin) ? if_spare(kFloorToCoin) : 0);
}

inline Price volcano_price(bool on_home_color, Building /*piece*/) noexcept {
  return {.vp = on_home_color ? 6 : 4};
}

// A record may take VP away by hand.
inline void after_step(const Play& play, Player& player) noexcept {
  if (play.state.round != 0 && spare_vp(player) < 0) set_floor(player, player.vp);
}

// Only their own bridges can join two of their buildings.
inline int pass_vp(const Player& player) noexcept {
  if (player.built[kStronghold] == 0) return 0;
  int groups = 0;
  for (Bitboard rest = player.buildings; rest.any(); ++groups) {
    for (Bitboard added = Bitboard::of(rest.first()); added.any();) {
      rest -= added;
      Bitboard beside = around(added);
      for (const Bridge bridge : player.bridges) {
        if ((ends_of(bridge) & added).any()) beside |= ends_of(bridge);
      }
      added = beside & rest;
    }
  }
  return groups;
}

inline Bounds bounds(const State& /*state*/, const Player& /*player*/) noexcept {
  return {.keeps_data = true};
}

inline const char* fault(const Board& /*board*/, const State& /*state*/,
                         const Player& player) noexcept {
  return player.own > static_cast<std::uint64_t>(player.vp) ? "their floor cannot be above their VP"
                                                            : nullptr;
}

inline void show(const Player& player, Holdings& holdings) noexcept {
  holdings.floor = static_cast<std::int16_t>(floor_of(player));
}

inline void restore(const State& /*state*/, Player& player, const Holdings& given) noexcept {
  set_floor(player, given.floor == Holdings::kNotGiven ? player.vp - kFloorDrop : given.floor);
}

}  // namespace firewalkers

template <>
inline constexpr Abilities kAbilities<kFirewalkers>{
    .on_start = firewalkers::on_start,
    .gain_spades = firewalkers::gain_spades,
    .on_income = firewalkers::on_income,
    .spare_vp = firewalkers::spare_vp,
    .pay_vp_floor = firewalkers::pay_vp_floor,
    .own_conversions = firewalkers::own_conversions,
    .volcano_price = firewalkers::volcano_price,
    .list_terraform = volcanoes::list_terraform,
    .list_choices = volcanoes::list_choices,
    .after_step = firewalkers::after_step,
    .pass_vp = firewalkers::pass_vp,
    .bounds = firewalkers::bounds,
    .fault = firewalkers::fault,
    .show = firewalkers::show,
    .restore = firewalkers::restore,
};

}  // namespace terra::TM_ISA
