#include "search/bot.hpp"

#include <algorithm>
#include <span>

#include "search/analysis.hpp"
#include "search/bidding.hpp"
#include "search/cashier.hpp"
#include "search/glance.hpp"
#include "search/lookahead.hpp"
#include "search/random_bot.hpp"
#include "search/search.hpp"

namespace terra {
namespace {

constexpr int kBestIterations = 900;
constexpr int kLookaheadIterations = 400;  // whose judge plays every action to weigh it

// Without a tree, `best` checks this many actions, of those that promise at most so much less.
constexpr std::size_t kMostChecked = 6;
constexpr int kCheckedMargin = 4 * kVp;

bool has_policy(const BotSpec& spec) noexcept { return spec.brain.weights != nullptr; }

class JudgingBot final : public Bot {
 public:
  explicit JudgingBot(const BotSpec& spec)
      : spec_(spec), search_(judges(), spec.objective, spec.tuning) {
    spec_.iterations = spec.budget_in_iterations();
  }

  Action choose(const Board& board, const State& state, Payment payment, Rng& rng,
                const std::atomic<bool>* stop) override {
    if (payment == Payment::kAuto) return decide(board, state, Breadth::kUsual, rng, stop);
    if (const auto step = cashier_.next_step(board, state)) return *step;
    return cashier_.begin(board, state, decide(board, state, Breadth::kConverting, rng, stop));
  }

  void forget() noexcept override {
    search_.forget();
    cashier_.forget();
  }

  std::vector<RankedAction> analyze(const Board& board, const State& state,
                                    const Question& question, Rng& rng,
                                    const std::atomic<bool>* stop) override {
    if (is_before_bids(state)) {
      return rank_in_auction(board, state, question.actions, spec_, search_.judge(), stop);
    }
    search_.start_afresh(board, state, question.actions, rng.next());
    std::vector<RankedAction> ranked = spec_.searches()
                                           ? rank_by_search(search_, question, budget(stop))
                                           : rank_at_a_glance(search_, board, state);
    search_.forget();
    return ranked;
  }

  Prospect foresee(const Board& board, const State& state, Seat seat, int percent, Rng& rng,
                   const std::atomic<bool>* stop) override {
    const Forecast forecast =
        spec_.searches() && !state.is_over() && !is_before_bids(state)
            ? search_.foresee(board, state, seat, budget(stop).share(percent), rng.next())
            : forecast_of(board, state, search_.judge());
    return {forecast,
            utility_of(forecast, seat, state.player_count, spec_.objective, spec_.tuning)};
  }

 private:
  [[nodiscard]] std::vector<std::unique_ptr<Judge>> judges() const {
    std::vector<std::unique_ptr<Judge>> all(spec_.searches() ? spec_.threads : 1);
    for (auto& judge : all) judge = judge_for(spec_);
    return all;
  }

  [[nodiscard]] Budget budget(const std::atomic<bool>* stop) const {
    return {spec_.iterations, std::chrono::milliseconds(spec_.milliseconds), stop};
  }

  Action decide(const Board& board, const State& state, Breadth breadth, Rng& rng,
                const std::atomic<bool>* stop) {
    if (is_before_bids(state)) {
      return rank_in_auction(board, state, {}, spec_, search_.judge(), stop).front().action;
    }
    const std::uint64_t salt = rng.next();
    if (!spec_.searches()) return glance(board, state, breadth, salt);
    search_.start(board, state, breadth, salt);
    search_.appraise(appraisals_);
    if (appraisals_.size() > 1) {
      search_.run(budget(stop).share(is_major(state) ? 100 : spec_.tuning.minor_share));
      search_.appraise(appraisals_);
    }
    const Action action = most_merit(appraisals_).action;
    search_.advance(action);
    return action;
  }

  Action glance(const Board& board, const State& state, Breadth breadth, std::uint64_t salt) {
    if (spec_.kind == BotKind::kFast) return glance_.first_choice(board, state, salt);
    glance_.propose(board, state, breadth, appraisals_);
    if (appraisals_.size() == 1) return appraisals_.front().action;
    if (has_policy(spec_)) {
      std::ranges::sort(appraisals_, is_more_promising);
      for (Appraisal& each :
           std::span(appraisals_).first(std::min(appraisals_.size(), kMostChecked))) {
        if (each.promise < appraisals_.front().promise - kCheckedMargin) break;
        glance_.check(board, state, each);
      }
    }
    set_merits(appraisals_, Glance::kDoubt);
    for (Appraisal& each : appraisals_) each.merit += each.is_exact ? 0 : waver(salt, each.action);
    return most_merit(appraisals_).action;
  }

  BotSpec spec_;
  Search search_;
  Glance glance_{search_.judge()};
  Cashier cashier_;
  std::vector<Appraisal> appraisals_;
};

}  // namespace

int BotSpec::budget_in_iterations() const noexcept {
  if (iterations >= 0) return iterations;
  return has_policy(*this) ? kBestIterations : kLookaheadIterations;
}

std::unique_ptr<Judge> judge_for(const BotSpec& spec) {
  const bool is_learned = spec.kind == BotKind::kBest || spec.kind == BotKind::kFast;
  return is_learned ? spec.brain.judge() : make_lookahead(make_heuristic());
}

std::unique_ptr<Bot> make_bot(const BotSpec& spec) {
  if (spec.kind == BotKind::kRandom) return make_random_bot();
  return std::make_unique<JudgingBot>(spec);
}

}  // namespace terra
