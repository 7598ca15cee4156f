// What tiles do beyond their rows in the tables, for those who describe them.
// Each figure is found by asking the engine, so that it cannot differ from play.
#pragma once

#include <array>

#include "rules/tiles.hpp"

namespace terra {

inline constexpr std::array<int, 4> kSlotSteps{3, 2, 2, 2};  // in the order of State::slots

struct TileEffects {
  std::array<int, kBuildings> building_vp{};             // for each new building of a kind
  std::array<int, kPieces[kTradingPost] + 1> pass_vp{};  // by trading posts
  int shipping = 0;                                      // extra levels
  int town_discount = 0;                                 // off the strength that a town needs
};

[[nodiscard]] std::array<TileEffects, kBonusTiles> bonus_effects();
[[nodiscard]] std::array<TileEffects, kFavorTiles> favor_effects();

}  // namespace terra
