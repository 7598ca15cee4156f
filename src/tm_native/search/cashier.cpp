#include "search/cashier.hpp"

#include <algorithm>
#include <cstring>

#include "rules/queries.hpp"

namespace terra {
namespace {

// Whether the passing player's bowls will be full once the next income is in.
bool income_fills_bowls(const Board& board, State state, Action pass) {
  const Seat seat = state.current_player;
  const int round = state.round;
  apply_unchecked(board, state, Payment::kAuto, pass);
  const bool is_to_come = state.round == round && state.phase == Phase::kActions;
  return state.players[seat].capacity() <= (is_to_come ? income(state, seat).power : 0);
}

// Turns power into coins for as long as the income gives it back. The gain is certain, but too
// small for a search to tell from its noise.
void cash_spare_power(const Board& board, State& state, Action pass, std::vector<Action>& steps) {
  constexpr Action kCash = conversion_action(kPowerToCoin);
  while (true) {
    Moves moves;
    legal_moves(board, state, Payment::kExact, moves);
    if (!moves.contains(board, kCash)) return;
    State cashed = state;
    apply_unchecked(board, cashed, Payment::kExact, kCash);
    if (!income_fills_bowls(board, cashed, pass)) return;
    state = cashed;
    steps.push_back(kCash);
  }
}

}  // namespace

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
  steps_.clear();
  if (kDecoded[action].kind == Kind::kPass && state.phase == Phase::kActions &&
      state.round < kRounds) {
    cash_spare_power(board, after, action, steps_);
  }
  Log log;
  apply_unchecked(board, after, Payment::kAuto, action, &log);
  for (const Step& step : log.steps) {
    steps_.push_back(step.action);
    if (step.action == action) break;
  }
  std::ranges::reverse(steps_);
  expected_ = state;
  return take_step(board).value_or(action);
}

}  // namespace terra
