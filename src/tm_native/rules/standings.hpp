// Who is ahead of whom.
#pragma once

#include <algorithm>

#include "rules/state.hpp"

namespace terra {

// What seats are ranked by. Those in `forfeited`, a bit each, tie behind all the others.
[[nodiscard]] constexpr int standing(int vp, unsigned forfeited, int seat) noexcept {
  return ((forfeited >> seat) & 1U) != 0 ? -1 : vp;
}

// The seats that share first place, a bit each: none until the game is over, or if all forfeited.
[[nodiscard]] constexpr unsigned winners(const State& state) noexcept {
  unsigned seats = 0;
  int best = 0;
  for (int seat = 0; state.is_over() && seat < state.player_count; ++seat) {
    const int measure = standing(state.players[seat].vp, state.forfeited, seat);
    if (measure > best) seats = 0;
    best = std::max(best, measure);
    if (measure == best) seats |= 1U << seat;
  }
  return seats;
}

}  // namespace terra
