#include "search/trials.hpp"

#include <algorithm>
#include <chrono>

#include "search/bidding.hpp"
#include "search/thread_pool.hpp"

namespace terra {
namespace {

// The network alone misjudges a faction at one table by up to 10 VP, and so do games without a
// tree. A small tree comes close to a large one, if the first dwellings get more thought.
struct Effort {
  int set_up, play;  // the least iterations
};
constexpr Effort kAtMixedTables{400, 64};
constexpr Effort kAtOneTable{900, 128};  // where no change of neighbours evens its errors out
constexpr int kIterationsATrial = 14;
constexpr int kMostTrials = 64;
constexpr int kMillisecondsATrial = 500;
constexpr int kRepricings = 4;
constexpr int kJudgeWeight = 2;  // in trials of the first stage
constexpr std::size_t kMostKnown = 1024;

BotSpec with_share(const BotSpec& spec, int divisor, int least) {
  BotSpec lighter = spec;
  const int whole = spec.milliseconds > 0 ? least : spec.budget_in_iterations();
  lighter.iterations = std::min(whole, std::max(whole / divisor, least));
  lighter.milliseconds = 0;
  lighter.threads = 1;
  return lighter;
}

// What each position is worth over the worst.
PerSeat<int> prices_for(const PerSeat<int>& worths, int players) noexcept {
  const int worst = *std::min_element(worths.begin(), worths.begin() + players);
  PerSeat<int> prices{};
  for (int seat = 0; seat < players; ++seat) {
    prices[seat] = std::min((worths[seat] - worst + kVp / 2) / kVp, kMaxPrice);
  }
  return prices;
}

// Each seat has the faction in its own position.
State handed_out(const Board& board, const State& state, const PerSeat<int>& prices) {
  State full = state;
  full.dropped = full.forfeited = full.passed = 0;
  PerSeat<Bids> lots;
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    lots[seat] = {.holder = seat, .price = static_cast<std::uint8_t>(prices[seat])};
  }
  return with_lots(board, full, lots);
}

Trial play_with(Effort effort, const Board& board, State state, const BotSpec& spec,
                std::uint64_t seed, const std::atomic<bool>* stop) {
  const auto settler = make_bot(with_share(spec, 4, effort.set_up));
  const auto player = make_bot(with_share(spec, 50, effort.play));
  Rng rng(seed);
  Trial trial;
  while (!state.is_over() && (stop == nullptr || !*stop)) {
    Bot& bot = state.round == 0 ? *settler : *player;
    const Action action = bot.choose(board, state, Payment::kAuto, rng, stop);
    if (state.phase == Phase::kDwellings) trial.dwellings[state.current_player].push_back(action);
    apply_unchecked(board, state, Payment::kAuto, action);
  }
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    trial.scores[seat] = state.players[seat].vp;
  }
  return trial;
}

}  // namespace

Trial play_trial(const Board& board, State state, const BotSpec& spec, std::uint64_t seed,
                 const std::atomic<bool>* stop) {
  return play_with(kAtMixedTables, board, state, spec, seed, stop);
}

int trials_of(const BotSpec& spec) noexcept {
  if (spec.kind != BotKind::kBest || spec.brain.weights == nullptr) return 0;
  return std::min(spec.milliseconds > 0 ? spec.milliseconds / kMillisecondsATrial
                                        : spec.budget_in_iterations() / kIterationsATrial,
                  kMostTrials);
}

PerSeat<int> worths_of_lots(const Board& board, const State& state, const BotSpec& spec,
                            Judge& judge, int trials, int threads, const std::atomic<bool>* stop) {
  const State start = handed_out(board, state, {});
  judge.look(board, start);
  PerSeat<int> worths = judge.forecast().scores;
  if (trials == 0) return worths;
  const std::uint64_t key = derive_seed(position_key(board, start), trials);
  if (const auto known = spec.known_worths->find(key)) return *known;

  using Clock = std::chrono::steady_clock;
  const bool is_timed = spec.milliseconds > 0 && trials == trials_of(spec);
  const auto last_start = Clock::now() + std::chrono::milliseconds(spec.milliseconds / 2);
  ThreadPool pool(threads);
  int weights = kJudgeWeight;
  PerSeat<std::int64_t> sums{};
  for (Seat seat = 0; seat < state.player_count; ++seat)
    sums[seat] = kJudgeWeight * std::int64_t{worths[seat]};
  // Players turn on whoever leads, so each stage is played at the prices found so far, and the
  // later ones count for more.
  for (int stage = 0, first = 0; stage < kRepricings; ++stage) {
    const int end = trials >> (kRepricings - 1 - stage);
    const PerSeat<int> prices = prices_for(worths, state.player_count);
    const State priced = handed_out(board, state, prices);
    std::vector<std::optional<Trial>> played(end - first);
    pool.run(played.size(), 1, [&](std::size_t begin, std::size_t past) {
      for (std::size_t i = begin; i < past && !(is_timed && Clock::now() > last_start); ++i) {
        Trial trial = play_with(kAtOneTable, board, priced, spec, derive_seed(0, first + i), stop);
        if (stop != nullptr && *stop) return;
        played[i] = std::move(trial);
      }
    });
    for (const auto& trial : played) {
      if (!trial) continue;
      const PerSeat<int> scores = trial->scores;
      weights += stage + 1;
      for (Seat seat = 0; seat < state.player_count; ++seat) {
        sums[seat] += (stage + 1) * kVp * (scores[seat] + prices[seat]);
        worths[seat] = static_cast<int>(sums[seat] / weights);
      }
    }
    first = end;
  }
  if (stop == nullptr || !*stop) spec.known_worths->add(key, worths);
  return worths;
}

std::optional<PerSeat<int>> KnownWorths::find(std::uint64_t key) {
  const std::lock_guard lock(mutex_);
  const auto found = worths_.find(key);
  return found == worths_.end() ? std::nullopt : std::optional(found->second);
}

void KnownWorths::add(std::uint64_t key, const PerSeat<int>& worths) {
  const std::lock_guard lock(mutex_);
  if (worths_.size() >= kMostKnown) worths_.clear();
  worths_.emplace(key, worths);
}

}  // namespace terra
