// The Geologists never transform. An arc of the wheel is marked, and they build on a colour next to
// it, which then is marked too. When all seven are, the marks come off. A free spade, or the action
// of their stronghold (ACTJ), adds or removes a mark at an end of the arc.
//
// `unlocked` holds the marks, and `owed.unlocks` the changes that they may yet make.
#pragma once

#include "rules/factions/fans.hpp"

namespace terra::TM_ISA {
namespace geologists {

// The colours one place round the wheel from one of `colors`.
constexpr unsigned beside(unsigned colors) noexcept {
  const unsigned twice = colors | (colors << kColors);
  return ((twice >> 1U) | (twice >> (kColors - 1))) & kAllColors;
}

inline void on_color(Player& player, Terrain color) noexcept {
  set_bits(player.unlocked, bit(color));
}

inline Terrain home_color(const Player& /*player*/) noexcept { return kNoTerrain; }

inline unsigned dwelling_colors(const Player& player) noexcept {
  return player.unlocked == 0 ? bit(player.color) & kAllColors
                              : beside(player.unlocked) & ~player.unlocked;
}

inline unsigned arc_ends(const Player& player) noexcept {
  return player.unlocked & beside(kAllColors & ~player.unlocked);
}

inline void turn_mark(Player& player, int color) noexcept {
  player.unlocked = static_cast<std::uint8_t>((player.unlocked ^ bit(color)) % kAllColors);
}

inline void gain_spades(Trace trace, Player& player, int spades) {
  open_choice(trace, player, Decision::kMark, player.owed.unlocks, spades);
}

inline void on_space(const Play& play, Player& player, int space) {
  if (space == kActJ) gain_spades(play, player, 1);
}

inline void on_building(const Play& play, Player& player, Building building, Hex hex) noexcept {
  if (building == kDwelling) turn_mark(player, terrain_of(play.state, hex));
}

inline void list_terraform(const Listing& list, bool converts, bool /*plain*/) noexcept {
  list_fit_hexes(list, converts);
}

inline void list_owed(const Listing& list, bool /*converts*/) noexcept {
  if (list.player.owed.unlocks == 0) return;
  fans::list_stop(list);
  list.rare_ids(id::kMark, dwelling_colors(list.player));
  list.rare_ids(id::kUnmark, arc_ends(list.player));
}

inline Decision decision(const State& /*state*/, const Player& player) noexcept {
  return player.owed.unlocks != 0 ? Decision::kMark : Decision::kNone;
}

inline void take_step(Play& play, Seat seat, Decoded move) noexcept {
  Player& player = play.state.players[seat];
  --player.owed.unlocks;
  if (move.kind != Kind::kStop) turn_mark(player, move.index);
}

inline Bounds bounds(const State& /*state*/, const Player& /*player*/) noexcept {
  return {.owed_unlocks = kMostCounters, .marks_colors = true};
}

inline const char* fault(const Board& /*board*/, const State& /*state*/,
                         const Player& player) noexcept {
  const unsigned marks = player.unlocked;
  const unsigned first_of_arcs = marks & ~((marks << 1U) | (marks >> (kColors - 1)));
  return marks == 0 || std::has_single_bit(first_of_arcs)
             ? nullptr
             : "their marks must be one arc of the wheel, short of all seven";
}

inline void show(const Player& player, Holdings& holdings) noexcept {
  holdings.marks = player.unlocked;
}

inline void restore(const State& /*state*/, Player& player, const Holdings& given) noexcept {
  if (given.marks != Holdings::kNotGiven) player.unlocked = static_cast<std::uint8_t>(given.marks);
}

}  // namespace geologists

template <>
inline constexpr Abilities kAbilities<kGeologists>{
    .on_color = geologists::on_color,
    .gain_spades = geologists::gain_spades,
    .home_color = geologists::home_color,
    .dwelling_colors = geologists::dwelling_colors,
    .list_terraform = geologists::list_terraform,
    .list_owed = geologists::list_owed,
    .list_actions = fans::list_stronghold_action,
    .decision = geologists::decision,
    .take_step = geologists::take_step,
    .on_space = geologists::on_space,
    .on_building = geologists::on_building,
    .bounds = geologists::bounds,
    .fault = geologists::fault,
    .show = geologists::show,
    .restore = geologists::restore,
};

}  // namespace terra::TM_ISA
