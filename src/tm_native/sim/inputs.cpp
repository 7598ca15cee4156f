#include "sim/inputs.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace terra {
namespace {

constexpr std::size_t kPositionGrain = 64;  // positions that are worth waking a thread for
constexpr std::size_t kUsualActions = 32;

}  // namespace

void observe_all(const Board& board, Positions positions, std::span<const Seat> viewers,
                 const ObservationArrays& arrays, ThreadPool& pool) {
  pool.run(positions.size(), kPositionGrain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) {
      const State& state = *positions[row];
      observe(board, state, viewers.empty() ? usual_viewer(state) : viewers[row], arrays, row);
    }
  });
}

ActionLists list_actions(const Board& board, Positions positions, Payment payment,
                         ThreadPool& pool) {
  constexpr std::size_t kRun = 4 * kPositionGrain;
  ActionLists lists;
  lists.offsets.resize(positions.size() + 1);
  std::vector<std::vector<Action>> runs((positions.size() + kRun - 1) / kRun);
  pool.run(runs.size(), 1, [&](std::size_t begin, std::size_t end) {
    Moves moves;
    for (std::size_t run = begin; run < end; ++run) {
      std::vector<Action> ids;
      ids.reserve(kRun * kUsualActions);
      for (std::size_t row = run * kRun; row < std::min(positions.size(), (run + 1) * kRun);
           ++row) {
        legal_moves(board, *positions[row], payment, moves);
        const std::size_t before = ids.size();
        moves.for_each(board, [&](Action action) { ids.push_back(action); });
        lists.offsets[row + 1] = static_cast<std::int64_t>(ids.size() - before);
      }
      runs[run] = std::move(ids);
    }
  });
  std::partial_sum(lists.offsets.begin(), lists.offsets.end(), lists.offsets.begin());
  lists.actions.reserve(lists.offsets.back());
  for (const auto& ids : runs) lists.actions.insert(lists.actions.end(), ids.begin(), ids.end());
  return lists;
}

int draw_from(std::span<double> logits, double temperature, Rng& rng) noexcept {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  if (!std::ranges::all_of(logits, [](double logit) { return logit < kInfinity; })) return -1;
  const auto best = std::ranges::max_element(logits);
  if (best == logits.end() || *best == -kInfinity) return -1;
  if (temperature == 0 || logits.size() == 1) return static_cast<int>(best - logits.begin());

  const double top = *best;
  double total = 0;
  for (double& logit : logits) {
    total += std::exp(static_cast<float>(std::max((logit - top) / temperature, -200.0)));
    logit = total;
  }
  // Below the total, so an action with no chance is never the first to exceed it.
  const double drawn = total * static_cast<double>(rng.next() >> 12U) * 0x1p-52;
  return static_cast<int>(std::ranges::upper_bound(logits, drawn) - logits.begin());
}

}  // namespace terra
