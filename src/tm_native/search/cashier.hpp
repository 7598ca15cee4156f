// Carries out under exact payment what a bot has decided under auto payment.
#pragma once

#include <optional>
#include <vector>

#include "rules/game.hpp"

namespace terra {

class Cashier {
 public:
  // The next step if there is nothing to decide: a payment under way, or the end of a spent turn.
  [[nodiscard]] std::optional<Action> next_step(const Board& board, const State& state);
  // The first step of `action`.
  [[nodiscard]] Action begin(const Board& board, const State& state, Action action);
  void forget() noexcept { steps_.clear(); }

 private:
  [[nodiscard]] std::optional<Action> take_step(const Board& board);

  std::vector<Action> steps_;  // the last comes first
  State expected_;
};

}  // namespace terra
