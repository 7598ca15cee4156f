// A game with its history and its current list of moves: what a Python `Game` holds.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

#include "notation/notation.hpp"
#include "rules/game.hpp"
#include "rules/waiting.hpp"

namespace terra {

class TrackedGame {
 public:
  // Not defaulted, or value-initialisation would zero the list of moves on every copy.
  TrackedGame() noexcept {}  // NOLINT(modernize-use-equals-default)

  [[nodiscard]] const Game& game() const noexcept { return game_; }
  [[nodiscard]] const std::vector<Step>& steps() const noexcept { return log_.steps; }
  // What the last change set off.
  [[nodiscard]] const std::vector<Event>& events() const noexcept { return log_.events; }
  [[nodiscard]] const std::vector<Effect>& trace() const noexcept { return log_.trace; }
  // Where in steps() each move that undo() can take back begins.
  [[nodiscard]] const std::vector<std::size_t>& marks() const noexcept { return marks_; }
  [[nodiscard]] Game origin() const noexcept {
    return {game_.board, game_.payment, saved_.empty() ? game_.state : saved_.front().state};
  }

  // Starts again from `game`, with no history.
  void reset(const Game& game) noexcept {
    game_ = game;
    listed_ = false;
    log_.steps.clear();
    marks_.clear();
    saved_.clear();
  }

  void copy_history(const TrackedGame& other) {
    log_.steps = other.log_.steps;
    marks_ = other.marks_;
    saved_ = other.saved_;
  }

  void set_payment(Payment payment) noexcept {
    game_.payment = payment;
    listed_ = false;
  }

  [[nodiscard]] const Moves& moves() noexcept {
    if (!listed_) legal_moves(*game_.board, game_.state, game_.payment, moves_);
    listed_ = true;
    return moves_;
  }

  // Writes the legal actions in ascending order, and returns how many there are.
  int list(Action* actions) noexcept {
    int count = 0;
    moves().for_each(*game_.board, [&](Action action) { actions[count++] = action; });
    return count;
  }

  [[nodiscard]] bool is_legal(int action) noexcept {
    return moves().contains(*game_.board, action);
  }

  // `action` must be legal.
  void apply(Action action) {
    mark();
    prepare();
    apply_unchecked(*game_.board, game_.state, game_.payment, action, &log_);
  }

  // Plays for a seat that may be out of turn. Returns false, and changes nothing, if it may not.
  [[nodiscard]] bool apply_for(Seat seat, int action) {
    const std::vector<Step> steps = steps_for(game_, seat, action);
    return !steps.empty() && apply_move(steps).empty();
  }

  // Applies the steps, all or none, as one move, and settles. Returns the reason for refusing.
  [[nodiscard]] std::string apply_move(const std::vector<Step>& steps) {
    mark();
    for (const Step step : steps) {
      std::string refusal = apply_step(step);
      if (refusal.empty()) continue;
      undo();
      return refusal;
    }
    settle();
    return {};
  }

  // Returns the reason for refusing, if any.
  [[nodiscard]] std::string apply_step(Step step) {
    prepare();
    return apply_recorded(*game_.board, game_.state, step, &log_);
  }

  void settle() {
    prepare();
    terra::settle(*game_.board, game_.state, game_.payment, &log_);
  }

  // Lets `work` play on the game and its log.
  template <typename Work>
  void change(Work work) {
    prepare();
    work(game_, log_);
  }

  void mark() {
    if (saved_.empty() || log_.steps.size() - saved_.back().steps >= kStepsBetweenSaves) save();
    marks_.push_back(log_.steps.size());
  }

  // Returns to the last mark, of which there must be one.
  void undo() {
    const std::size_t target = marks_.back();
    while (saved_.back().steps > target) saved_.pop_back();
    State state = saved_.back().state;
    for (std::size_t i = saved_.back().steps; i < target; ++i) {
      const std::string reason = apply_recorded(*game_.board, state, log_.steps[i]);
      if (!reason.empty()) throw std::logic_error("the history does not replay: " + reason);
    }
    game_.state = state;
    listed_ = false;
    log_.steps.resize(target);
    marks_.pop_back();
    if (saved_.back().steps != target) save();  // a search returns here again and again
  }

 private:
  // A position is a kilobyte and a step four bytes, so undo replays from the last one saved.
  static constexpr std::size_t kStepsBetweenSaves = 32;

  struct Saved {
    std::size_t steps = 0;
    State state;
  };

  void save() { saved_.push_back({log_.steps.size(), game_.state}); }

  void prepare() {
    if (saved_.empty()) save();
    log_.events.clear();
    log_.trace.clear();
    listed_ = false;
  }

  Game game_;
  Moves moves_;
  bool listed_ = false;
  Log log_;
  std::vector<std::size_t> marks_;
  std::vector<Saved> saved_;
};

// The notation's ways to play. Typed lines are one move for undo(), or none if one is refused.
inline void play_tracked(TrackedGame& tracked, std::string_view lines, bool strict) {
  tracked.mark();
  try {
    tracked.change([&](Game& game, Log& log) { notation::play(game, log, lines, strict); });
  } catch (...) {
    tracked.undo();
    throw;
  }
}

inline void run_tracked(TrackedGame& tracked, Seat seat, const notation::Commands& commands,
                        bool as_ledger) {
  tracked.change(
      [&](Game& game, Log& log) { notation::run(game, log, seat, commands, as_ledger); });
}

inline void end_tracked_turn(TrackedGame& tracked) { tracked.change(notation::end_turn); }

}  // namespace terra
