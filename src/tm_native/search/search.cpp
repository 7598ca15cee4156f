#include "search/search.hpp"

#include <algorithm>
#include <utility>

namespace terra {
namespace {

constexpr int kProbesAThread = 12;  // enough to be worth waking it
constexpr int kIdleDescents = 8;    // that find nothing new cost about as much as an iteration

}  // namespace

Search::Search(std::vector<std::unique_ptr<Judge>> judges, Objective objective,
               const Tuning& tuning)
    : tuning_(tuning),
      pool_(static_cast<int>(judges.size())),
      trees_(kMaxPlayers, Tree(objective, tuning)),
      probes_(judges.size() == 1 ? 1 : judges.size() * kProbesAThread),
      growths_(probes_.size()) {
  for (auto& judge : judges) scouts_.emplace_back(std::move(judge), tuning);
}

void Search::forget() noexcept {
  for (Tree& tree : trees_) tree.clear();
}

void Search::begin(const Board& board, Seat seat, Breadth breadth, std::uint64_t salt) {
  if (std::exchange(breadth_, breadth) != breadth) forget();
  seat_ = seat;
  for (Scout& scout : scouts_) scout.begin(board, seat_, breadth, salt);
}

void Search::start(const Board& board, const State& state, Breadth breadth, std::uint64_t salt) {
  begin(board, state.current_player, breadth, salt);
  Tree& tree = trees_[seat_];
  if (!tree.keep(board, state)) tree.plant(board, state, scouts_.front().rank(state, breadth));
}

void Search::start_afresh(const Board& board, const State& state, std::span<const Action> others,
                          std::uint64_t salt) {
  begin(board, state.current_player, Breadth::kUsual, salt);
  std::vector<Promise>& actions = scouts_.front().rank(state, Breadth::kUsual);
  for (const Action action : others) {
    if (std::ranges::count(actions, action, &Promise::action) == 0) actions.push_back({action});
  }
  judge().weigh(actions);
  std::ranges::sort(actions, is_more_promising);
  trees_[seat_].plant(board, state, actions);
}

Forecast Search::foresee(const Board& board, const State& state, Seat seat, const Budget& budget,
                         std::uint64_t salt) {
  begin(board, seat, Breadth::kUsual, salt);
  trees_[seat_].plant(board, state, scouts_.front().rank(state, Breadth::kUsual));
  grow(budget, {}, false);
  const Forecast forecast = tree().forecast();
  forget();
  return forecast;
}

void Search::run(const Budget& budget) { grow(budget, {}, true); }

void Search::run_on(Action action, const Budget& budget) { grow(budget, action, false); }

void Search::grow(const Budget& budget, std::optional<Action> first, bool stops_early) {
  Tree& tree = trees_[seat_];
  using Clock = std::chrono::steady_clock;
  const auto deadline = budget.is_timed() ? Clock::now() + budget.time : Clock::time_point{};
  std::int64_t left =
      std::int64_t{kIdleDescents} * (budget.is_timed() ? INT32_MAX : budget.iterations);
  for (int done = 0; left > 0;) {
    // A young tree has few places to grow.
    const std::size_t wanted = std::min<std::size_t>(probes_.size(), 1 + done / 4);
    std::size_t count = 0;
    for (std::size_t tries = 0; tries < wanted && left > 0; ++tries) {
      const bool found = tree.select(probes_[count], first);
      count += found ? 1 : 0;
      left -= found ? kIdleDescents : 1;
    }
    // Each scout takes fixed probes, since what it remembers bears on what it finds.
    const std::size_t scouts = std::min(scouts_.size(), count);
    pool_.run(scouts, 1, [&](std::size_t begin, std::size_t end) {
      for (std::size_t scout = begin; scout < end; ++scout) {
        for (std::size_t i = scout; i < count; i += scouts)
          scouts_[scout].explore(probes_[i], growths_[i]);
      }
    });
    for (std::size_t i = 0; i < count; ++i) tree.graft(probes_[i], growths_[i]);
    done += static_cast<int>(count);

    if (tree.is_finished() || (budget.stop != nullptr && *budget.stop) ||
        (budget.is_timed() && Clock::now() >= deadline)) {
      return;
    }
    if (stops_early && 100LL * kIdleDescents * tree.lead_in_visits() > left * tuning_.patience)
      return;
  }
}

void Search::appraise(std::vector<Appraisal>& appraisals) const {
  tree().appraise(appraisals);
  set_merits(appraisals, tuning_.doubt, tuning_.caution);
}

}  // namespace terra
