#include "search/glance.hpp"

#include <algorithm>

namespace terra {

void Glance::list_and_weigh(const Board& board, const State& state, Breadth breadth) {
  judge_.look(board, state);
  judge_.list(breadth, promises_);
  if (promises_.size() > 1) judge_.weigh(promises_);
}

void Glance::propose(const Board& board, const State& state, Breadth breadth,
                     std::vector<Appraisal>& appraisals) {
  list_and_weigh(board, state, breadth);
  appraisals.clear();
  for (const auto [action, promise] : promises_) appraisals.push_back({action, promise});
}

Action Glance::first_choice(const Board& board, const State& state, std::uint64_t salt) {
  judge_.look(board, state);
  judge_.shortlist(salt, promises_);
  if (promises_.size() == 1) return promises_.front().action;
  judge_.weigh(promises_);
  for (Promise& each : promises_) each.promise += waver(salt, each.action);
  return std::ranges::min(promises_, is_more_promising).action;
}

State Glance::finish_turn(const Board& board, const State& state, Action action,
                          std::vector<Action>* rest) {
  State next = state;
  apply_unchecked(board, next, Payment::kAuto, action);
  // After a conversion the whole turn is still to come, and the value knows that best.
  while (next.turn.started != 0 && next.turn.actions_left == 0) {
    list_and_weigh(board, next, Breadth::kNarrow);
    action = std::ranges::min(promises_, is_more_promising).action;
    if (rest != nullptr) rest->push_back(action);
    apply_unchecked(board, next, Payment::kAuto, action);
  }
  return next;
}

void Glance::check(const Board& board, const State& state, Appraisal& appraisal) {
  const State end = finish_turn(board, state, appraisal.action);
  judge_.look(board, end);
  appraisal.score = appraisal.utility = judge_.estimate(state.current_player).score;
  appraisal.visits = 1;
  appraisal.is_exact = end.is_over();
}

}  // namespace terra
