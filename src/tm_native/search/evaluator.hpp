// Valuing a position for one seat, with no policy.
#pragma once

#include <memory>

#include "rules/game.hpp"

namespace terra {

inline constexpr int kVp = 100;  // values are in hundredths of a VP

class Evaluator {
 public:
  Evaluator() = default;
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;
  virtual ~Evaluator() = default;

  // The final score that `seat` can expect.
  [[nodiscard]] int value(const Board& board, const State& state, Seat seat) {
    const Player& player = state.players[seat];
    if (state.is_over() || player.faction == kNoFaction) return kVp * player.vp;
    return kVp * player.vp + still_to_come(board, state, seat);
  }

 private:
  [[nodiscard]] virtual int still_to_come(const Board& board, const State& state, Seat seat) = 0;
};

// Prices goods, income and position by hand: the evaluation of `greedy` and `mcts`.
[[nodiscard]] std::unique_ptr<Evaluator> make_heuristic();

}  // namespace terra
