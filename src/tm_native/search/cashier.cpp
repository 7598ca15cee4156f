#include "search/cashier.hpp"

#include <algorithm>
#include <cstring>

namespace terra {

std::optional<Action> Cashier::take_step(const Board& board) {
  Moves moves;
  legal_moves(board, expected_, Payment::kExact, moves);
  while (!steps_.empty()) {
    const Action step = steps_.back();
    steps_.pop_back();
    if (!moves.contains(board, step)) continue;  // it was nobody's decision, and has been taken
    apply_unchecked(board, expected_, Payment::kExact, step);
    return step;
  }
  return {};
}

std::optional<Action> Cashier::next_step(const Board& board, const State& state) {
  if (!steps_.empty() && std::memcmp(&state, &expected_, sizeof(State)) == 0) {
    if (const auto step = take_step(board)) return step;
  }
  forget();
  State settled = state;
  Log log;
  settle(board, settled, Payment::kAuto, &log);
  if (log.steps.empty()) return {};
  return log.steps.front().action;
}

Action Cashier::begin(const Board& board, const State& state, Action action) {
  State after = state;
  Log log;
  apply_unchecked(board, after, Payment::kAuto, action, &log);
  steps_.clear();
  for (const Step& step : log.steps) {
    steps_.push_back(step.action);
    if (step.action == action) break;
  }
  std::ranges::reverse(steps_);
  expected_ = state;
  return take_step(board).value_or(action);
}

}  // namespace terra
