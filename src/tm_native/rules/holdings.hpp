// What a fan faction has of its own, as plain numbers: for users, observations and networks.
// Each faction packs its part into Player as it sees fit.
#pragma once

#include <array>
#include <cstdint>

#include "rules/state.hpp"

namespace terra {

inline constexpr int kMostBuildings = 17;  // of the Kingdom of Ember

struct Holdings {
  // In a position written by hand, stands for a number that is left out.
  static constexpr std::int16_t kNotGiven = -1;
  static constexpr std::int16_t kNone = kNoTerrain;

  std::int16_t lamps = 0;
  std::int16_t treasures = 0;
  std::int16_t income_level = 0;
  std::int16_t town_rewards = 0;  // that the Atlanteans have had
  std::int16_t floor = 0;
  std::int16_t marks = 0;  // a bit for each colour
  std::int16_t second_bonus = kNoBonus;
  // Coins, workers and priests: in the Treasurers' safe, and what may go there now.
  std::array<std::int16_t, 3> safe{}, depositable{};
  // The Changelings' A, B and C, and the colours of the pieces that wait, the next one first.
  std::array<std::int16_t, 3> colors{kNone, kNone, kNone};
  std::array<std::int16_t, 8> dwellings{kNone, kNone, kNone, kNone, kNone, kNone, kNone, kNone};
  std::array<std::int16_t, 4> posts{kNone, kNone, kNone, kNone};
  std::array<std::int16_t, 3> temples{kNone, kNone, kNone};
  std::int16_t ninth = kNone;
  std::array<std::int16_t, kMostBuildings> lava{};  // under each building, in reading order
};

}  // namespace terra
