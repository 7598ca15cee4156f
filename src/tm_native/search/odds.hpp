// Probabilities in integers, since libraries differ in how they round an exponential.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "rules/standings.hpp"
#include "rules/state.hpp"

namespace terra {

inline constexpr int kCertain = 1 << 16;

// The policy takes an action that promises this much less to be half as likely the best.
inline constexpr int kPromiseHalving = 50;

inline constexpr auto kHalfSteps = [] {
  constexpr std::uint64_t kRoot = 4'248'701'965;  // 2^32 times the 64th root of a half
  std::array<int, 64> table{};
  std::uint64_t odds = std::uint64_t{1} << 31U;
  for (int& entry : table) {
    entry = static_cast<int>(odds >> 15U);
    odds = (odds * kRoot) >> 32U;
  }
  return table;
}();

// kCertain, halved for each `halving` of a `shortfall` that is not negative.
[[nodiscard]] constexpr int odds_of(int shortfall, int halving) noexcept {
  if (shortfall >= 17 * halving) return 0;
  const int steps = shortfall * 64 / halving;
  return kHalfSteps[steps % 64] >> (steps / 64);
}

// Exact on every platform: IEEE square roots are correctly rounded.
[[nodiscard]] inline int root_of(std::int64_t number) noexcept {
  return static_cast<int>(std::sqrt(static_cast<double>(number)));
}

// Each seat's chance of first place. With a `halving` of 0 the scores are final.
[[nodiscard]] constexpr PerSeat<int> win_chances(const State& state, const PerSeat<int>& scores,
                                                 int halving) noexcept {
  const auto may_win = [&](int seat) { return standing(0, state.forfeited, seat) == 0; };
  int best = INT32_MIN;
  for (int seat = 0; seat < state.player_count; ++seat) {
    if (may_win(seat)) best = std::max(best, scores[seat]);
  }
  PerSeat<int> chances{};
  std::int64_t total = 0;
  for (int seat = 0; seat < state.player_count; ++seat) {
    if (!may_win(seat)) continue;
    total += chances[seat] = odds_of(best - scores[seat], std::max(halving, 1));
  }
  if (total == 0) return chances;
  for (int& chance : chances) chance = static_cast<int>(std::int64_t{chance} * kCertain / total);
  return chances;
}

}  // namespace terra
