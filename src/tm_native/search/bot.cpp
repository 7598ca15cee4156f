#include "search/bot.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <utility>

#include "search/bidding.hpp"
#include "search/network.hpp"
#include "search/tree.hpp"

namespace terra {
namespace {

constexpr int kUsualIterations = 400;

class RandomBot final : public Bot {
 public:
  Action choose(const Board& board, const State& state, Payment payment, Rng& rng,
                const std::atomic<bool>* /*stop*/) override {
    Moves moves;
    legal_moves(board, state, payment, moves);
    return random_action(board, moves, rng);
  }

  // Each action is worth the mean of some random games that follow it.
  std::vector<RankedAction> analyze(const Board& board, const State& state, Rng& rng,
                                    const std::atomic<bool>* /*stop*/) override {
    constexpr int kPlayouts = 20;
    const Seat mover = state.current_player;
    Moves moves;
    legal_moves(board, state, Payment::kAuto, moves);
    std::vector<RankedAction> ranked;
    moves.for_each(board, [&](Action action) {
      RankedAction entry{.action = action, .visits = kPlayouts};
      for (int i = 0; i < kPlayouts; ++i) {
        State end = state;
        Tally tally;
        hide_bids(end, mover);
        apply_unchecked(board, end, Payment::kAuto, action);
        play_random(board, end, Payment::kAuto, rng, tally);
        for (Seat seat = 0; seat < end.player_count; ++seat) {
          entry.scores[seat] += end.players[seat].vp * kVp / kPlayouts;
        }
      }
      ranked.push_back(entry);
    });
    std::ranges::stable_sort(ranked, [mover](const RankedAction& a, const RankedAction& b) {
      return a.scores[mover] > b.scores[mover];
    });
    return ranked;
  }
};

class SearchBot final : public Bot {
 public:
  SearchBot(std::unique_ptr<Evaluator> evaluator, int iterations, int milliseconds)
      : evaluator_(std::move(evaluator)), iterations_(iterations), milliseconds_(milliseconds) {}

  Action choose(const Board& board, const State& state, Payment payment, Rng& rng,
                const std::atomic<bool>* stop) override {
    evaluator_->waver(rng.next());
    if (payment == Payment::kAuto) return choose_auto(board, state, stop);
    // With exact payment, the first step of what auto payment would do.
    State settled = state;
    Log log;
    settle(board, settled, Payment::kAuto, &log);
    if (log.steps.empty()) {
      apply_unchecked(board, settled, Payment::kAuto, choose_auto(board, state, stop), &log);
    }
    return log.steps.front().action;
  }

  std::vector<RankedAction> analyze(const Board& board, const State& state, Rng& /*rng*/,
                                    const std::atomic<bool>* stop) override {
    evaluator_->waver(0);
    if (state.phase == Phase::kAuction) return rank_bids(board, state, *evaluator_);
    search(board, state, stop, false);
    return tree_.ranking();
  }

 private:
  Action choose_auto(const Board& board, const State& state, const std::atomic<bool>* stop) {
    if (state.phase == Phase::kAuction) return rank_bids(board, state, *evaluator_).front().action;
    if (iterations_ == 0 && milliseconds_ == 0) {
      if (evaluator_->judges_open_turns()) return lookahead_.glance(board, state);
      lookahead_.rank(board, state, candidates_);
      return candidates_.front().action;
    }
    search(board, state, stop, true);
    return tree_.best_action();
  }

  void search(const Board& board, const State& state, const std::atomic<bool>* stop,
              bool may_cut_short) {
    using Clock = std::chrono::steady_clock;
    const auto deadline = Clock::now() + std::chrono::milliseconds(milliseconds_);
    tree_.start(board, state);
    // The evaluation knows nothing of the bidding that follows a nomination.
    if (state.phase == Phase::kFactions && state.rules.auction != Auction::kNone) return;
    const bool timed = milliseconds_ > 0;
    for (int left = timed ? INT32_MAX : iterations_; left > 0; --left) {
      if ((stop != nullptr && stop->load(std::memory_order_relaxed)) ||
          (timed && Clock::now() >= deadline) || (may_cut_short && tree_.is_decided(left)) ||
          !tree_.grow()) {
        return;
      }
    }
  }

  std::unique_ptr<Evaluator> evaluator_;
  Lookahead lookahead_{*evaluator_};
  Tree tree_{*evaluator_};
  std::vector<Candidate> candidates_;
  int iterations_;
  int milliseconds_;
};

}  // namespace

std::unique_ptr<Bot> make_bot(const BotSpec& spec) {
  const auto searching = [&](std::unique_ptr<Evaluator> evaluator) {
    return std::make_unique<SearchBot>(std::move(evaluator),
                                       spec.iterations < 0 ? kUsualIterations : spec.iterations,
                                       spec.milliseconds);
  };
  switch (spec.kind) {
    case BotKind::kGreedy: return std::make_unique<SearchBot>(make_heuristic(), 0, 0);
    case BotKind::kMcts: return searching(make_heuristic());
    case BotKind::kBest:
      if (!spec.network) throw std::invalid_argument("the best bot needs its weights");
      return searching(make_learned(spec.network));
    default: return std::make_unique<RandomBot>();
  }
}

}  // namespace terra
