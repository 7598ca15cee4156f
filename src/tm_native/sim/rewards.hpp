// What a learner is paid for a step.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "rules/standings.hpp"

namespace terra {

enum class Reward : std::uint8_t {
  kWin,    // at the end: 1, shared among the winners
  kRank,   // at the end: from 1 for the first to -1 for the last
  kScore,  // at the end: the final VP
  kVp,     // at every step: the VP gained
};

// Each span has an entry for each seat, and `forfeited` a bit.
inline void write_rewards(Reward kind, std::span<const std::int16_t> before,
                          std::span<const std::int16_t> after, bool is_over, unsigned forfeited,
                          std::span<float> rewards) noexcept {
  if (!is_over && kind != Reward::kVp) {
    std::ranges::fill(rewards, 0.0F);
    return;
  }
  const auto paid = [&](std::size_t seat) {
    if (kind == Reward::kVp) return static_cast<float>(after[seat] - before[seat]);
    if (kind == Reward::kScore) return static_cast<float>(after[seat]);
    float ahead = 0;
    float behind = 0;
    const auto measure = [&](std::size_t of) {
      return standing(after[of], forfeited, static_cast<int>(of));
    };
    for (std::size_t other = 0; other < after.size(); ++other) {
      if (measure(other) > measure(seat)) ++ahead;
      if (measure(other) < measure(seat)) ++behind;
    }
    const auto players = static_cast<float>(after.size());
    if (kind == Reward::kRank) return (behind - ahead) / (players - 1);
    return ahead > 0 || measure(seat) < 0 ? 0.0F : 1 / (players - behind);
  };
  for (std::size_t seat = 0; seat < after.size(); ++seat) rewards[seat] = paid(seat);
}

}  // namespace terra
