// What a network is given of many positions, and how its answer becomes an action.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rules/game.hpp"
#include "search/thread_pool.hpp"
#include "sim/observation.hpp"

namespace terra {

// Positions on one board, with one number of players.
using Positions = std::span<const State* const>;

// Overwrites a row of `arrays` for each position, as its seat in `viewers` sees it. Without
// viewers, that is the player to move, or seat 0 once the game is over.
void observe_all(const Board& board, Positions positions, std::span<const Seat> viewers,
                 const ObservationArrays& arrays, ThreadPool& pool);

[[nodiscard]] constexpr Seat usual_viewer(const State& state) noexcept {
  return state.is_over() ? Seat{0} : state.current_player;
}

// The legal actions of position i, ascending, run from offsets[i] to offsets[i + 1].
struct ActionLists {
  std::vector<std::int64_t> actions;
  std::vector<std::int64_t> offsets;

  [[nodiscard]] std::span<const std::int64_t> of(std::size_t row) const noexcept {
    return {actions.data() + offsets[row], actions.data() + offsets[row + 1]};
  }
};

[[nodiscard]] ActionLists list_actions(const Board& board, Positions positions, Payment payment,
                                       ThreadPool& pool);

// An index drawn by the softmax of `logits` / `temperature`, or at 0 that of the first largest.
// Gives -1 if one is NaN or +inf, or all are -inf. Overwrites `logits`.
[[nodiscard]] int draw_from(std::span<double> logits, double temperature, Rng& rng) noexcept;

}  // namespace terra
