// What a bot has found out about the actions of a position.
#pragma once

#include <cstdint>
#include <span>

#include "search/judge.hpp"

namespace terra {

// Amounts are in hundredths of a VP, for the player who decides.
struct Appraisal {
  Action action = 0;
  int promise = 0;        // from the policy
  int visits = 0;         // without any, the next two mean nothing
  int score = 0;          // expected at the end
  int utility = 0;        // what the player plays for
  bool is_exact = false;  // the two are certain
  int merit = 0;          // promise and utility together, on the scale of the promises
};

// Noise that a seed fixes, without which every seed would give the same game from a position.
inline constexpr int kWaver = 48;
[[nodiscard]] constexpr int waver(std::uint64_t salt, Action action) noexcept {
  return static_cast<int>(Rng(salt + action).below(kWaver));
}

// Sets the merits. Policy and value both err, so an action moves from its promise towards its
// utility by visits / (visits + doubt), with `doubt` in tenths of a visit. Among many actions
// with few visits one will be lucky, so `caution` over the root of the visits is taken off.
void set_merits(std::span<Appraisal> appraisals, int doubt, int caution = 0) noexcept;

// The action of most merit, among those that were visited if any was.
[[nodiscard]] const Appraisal& most_merit(std::span<const Appraisal> appraisals) noexcept;

}  // namespace terra
