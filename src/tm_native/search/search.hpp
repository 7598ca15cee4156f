// Tree search with a judge: the budget, the threads, and a tree for each seat.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <memory>
#include <optional>
#include <vector>

#include "search/scout.hpp"
#include "search/thread_pool.hpp"

namespace terra {

// An iteration is one place worked out. With a time, the result is not reproducible.
struct Budget {
  int iterations = 0;
  std::chrono::microseconds time{0};  // unless 0, it counts in place of the iterations
  const std::atomic<bool>* stop = nullptr;

  [[nodiscard]] bool is_timed() const noexcept { return time.count() != 0; }
  [[nodiscard]] Budget share(int percent) const noexcept {
    return {static_cast<int>(std::max<std::int64_t>(std::int64_t{iterations} * percent / 100, 1)),
            time * percent / 100, stop};
  }
};

class Search {
 public:
  // A thread for each judge. The result depends on their number, but not on their timing.
  Search(std::vector<std::unique_ptr<Judge>> judges, Objective objective, const Tuning& tuning);

  // Goes on with the mover's tree if it holds this position, which must be settled for auto
  // payment.
  void start(const Board& board, const State& state, Breadth breadth, std::uint64_t salt);
  // A new tree, whose root has the actions worth a thought and `others`. Nobody converts in it.
  void start_afresh(const Board& board, const State& state, std::span<const Action> others,
                    std::uint64_t salt);

  // What a new tree expects after the whole budget, with `seat` as the searcher whoever moves.
  [[nodiscard]] Forecast foresee(const Board& board, const State& state, Seat seat,
                                 const Budget& budget, std::uint64_t salt);

  // Stops early once the favourite can hardly be overtaken.
  void run(const Budget& budget);
  // Spends the whole budget on one of the root's actions.
  void run_on(Action action, const Budget& budget);

  // The root's actions, with their merits.
  void appraise(std::vector<Appraisal>& appraisals) const;
  [[nodiscard]] const Tree& tree() const noexcept { return trees_[seat_]; }
  [[nodiscard]] Judge& judge() noexcept { return scouts_.front().judge(); }

  // Tells which of the root's actions is played.
  void advance(Action action) noexcept { trees_[seat_].advance(action); }
  void forget() noexcept;

 private:
  void begin(const Board& board, Seat seat, Breadth breadth, std::uint64_t salt);
  void grow(const Budget& budget, std::optional<Action> first, bool stops_early);

  Tuning tuning_;
  std::vector<Scout> scouts_;
  ThreadPool pool_;
  std::vector<Tree> trees_;
  Seat seat_ = 0;
  Breadth breadth_ = Breadth::kUsual;
  std::vector<Probe> probes_;
  std::vector<Growth> growths_;
};

}  // namespace terra
