#include "sim/guided_tree.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <numbers>
#include <utility>

#include "sim/inputs.hpp"

namespace terra {
namespace {

// The tree counts in integers: these are a value of 1, and a logit that halves the odds.
constexpr double kUnit = 1 << 16;
constexpr int kLogitHalving = 1024;
constexpr double kLogit = kLogitHalving / std::numbers::ln2;
constexpr int kRuledOut = -(1 << 20);  // the promise of a logit that is 700 or more below the best
constexpr double kNever = -std::numeric_limits<double>::infinity();

constexpr double kLeastScale = 1 << 7;
constexpr double kMostScale = 1 << 20;
constexpr int kSpreadMemory = 32;  // leaves

// A value that is better by the scale adds kTrust * (kTrustVisits + the most visits) to a logit.
constexpr double kTrust = 0.05;
constexpr int kTrustVisits = 50;
constexpr double kExactTrust = 1000;  // for each of the tree's integers

constexpr int kMostKept = 2;  // times the simulations

Tuning tuning_for(double scale) noexcept {
  const auto share = [&](double factor) { return static_cast<int>(factor * scale); };
  Tuning tuning;
  tuning.exploration = share(2.5);
  tuning.prior_halving = kLogitHalving;
  tuning.untried_share = 0;
  tuning.untried_penalty = share(0.25);
  tuning.backup_halving = share(0.75);
  tuning.own_weight = 10;
  tuning.pending_penalty = share(0.75);
  tuning.solves = true;
  return tuning;
}

bool is_sealed(const State& state) noexcept {
  return state.phase == Phase::kAuction && state.rules.auction == Auction::kFast;
}

double gumbel(std::uint64_t salt, Action action) noexcept {
  const double uniform = (static_cast<double>(derive_seed(salt, action) >> 12U) + 0.5) * 0x1p-52;
  return -std::log(-std::log(uniform));
}

int heats_for(std::size_t contenders) noexcept {
  return static_cast<int>(std::bit_width(contenders - 1));
}

}  // namespace

void write_final_rewards(Reward kind, const State& state, std::span<float> rewards) noexcept {
  PerSeat<std::int16_t> scores{};
  for (Seat seat = 0; seat < state.player_count; ++seat) scores[seat] = state.players[seat].vp;
  const std::span last(scores.data(), state.player_count);
  write_rewards(kind, last, last, true, state.forfeited, rewards);
}

GuidedTree::GuidedTree(const Guidance& guidance, std::uint64_t seed) noexcept
    : guidance_(&guidance),
      tree_(Objective::kScore, tuning_for(kLeastScale), guidance.payment, 0),
      rng_(seed) {}

bool GuidedTree::is_at(const State& state) const noexcept {
  return std::memcmp(&position_, &state, sizeof(State)) == 0;
}

void GuidedTree::forget() noexcept {
  stage_ = Stage::kEmpty;
  out_ = 0;
}

void GuidedTree::begin(const State& state) {
  const bool is_kept = stage_ == Stage::kKept && is_at(state);
  position_ = state;
  out_ = 0;
  salt_ = rng_.next();
  left_ = guidance_->simulations - 1;
  left_in_heat_ = 0;
  contenders_.clear();
  stage_ = is_kept ? Stage::kValued : Stage::kSown;
  if (is_kept) return;

  spread_ = 0;
  spread_count_ = 0;
  State seen = state;
  hide_bids(seen, state.current_player);
  Errand& errand = next_errand();
  tree_.sow(*guidance_->board, seen, errand.probe);
  dispatch(errand);
}

void GuidedTree::advance(Action action, const State& to) {
  // A tree that was grown with one player's sealed bids is of no use to the next.
  const bool may_keep = stage_ != Stage::kEmpty && out_ == 0 && !is_sealed(position_);
  forget();
  if (!may_keep) return;
  tree_.advance(action);
  if (!tree_.keep(*guidance_->board, to)) return;
  if (tree_.visits() > kMostKept * guidance_->simulations) return;
  position_ = to;
  stage_ = Stage::kKept;
}

GuidedTree::Errand& GuidedTree::next_errand() {
  if (out_ == errands_.size()) errands_.emplace_back();
  return errands_[out_];
}

// Forced moves are played, and finished games are valued, without the network.
void GuidedTree::dispatch(Errand& errand) {
  const Board& board = *guidance_->board;
  Growth& growth = errand.growth;
  growth.links.clear();
  growth.promises.clear();
  State& state = growth.last = errand.probe.state;
  for (Moves moves; !state.is_over();) {
    legal_moves(board, state, guidance_->payment, moves);
    growth.links.push_back({state.current_player, false, moves.size()});
    moves.for_each(board, [&](Action action) { growth.promises.push_back({action}); });
    if (moves.size() > 1) {
      ++out_;
      return;
    }
    apply_unchecked(board, state, guidance_->payment, growth.promises.back().action);
  }
  growth.links.emplace_back();
  PerSeat<float> rewards{};
  PerSeat<double> values{};
  write_final_rewards(guidance_->reward, state, rewards);
  std::ranges::copy(rewards, values.begin());
  set_value(growth, values);
  graft(errand);
}

// Where VP are paid at each step, a value is what is still to come, and the tree holds the total.
void GuidedTree::set_value(Growth& growth, std::span<const double> values) const noexcept {
  for (Seat seat = 0; seat < growth.last.player_count; ++seat) {
    const int paid = guidance_->reward == Reward::kVp ? growth.last.players[seat].vp : 0;
    const double total = std::clamp<double>(values[seat] + paid, -2 * kMostValue, 2 * kMostValue);
    growth.forecast.scores[seat] = static_cast<int>(std::lround(total * kUnit));
  }
}

float GuidedTree::value(Seat seat) const noexcept {
  const int paid = guidance_->reward == Reward::kVp ? position_.players[seat].vp : 0;
  return static_cast<float>(tree_.value().scores[seat] / kUnit - paid);
}

void GuidedTree::answer(Errand& errand, std::span<const double> logits,
                        std::span<const double> values) const noexcept {
  const double best = std::ranges::max(logits);
  auto logit = logits.begin();
  for (Promise& choice : errand.choices()) {
    choice.promise = static_cast<int>(std::max<double>((*logit++ - best) * kLogit, kRuledOut));
  }
  set_value(errand.growth, values);
}

void GuidedTree::absorb() {
  for (Errand& errand : errands()) {
    std::ranges::sort(errand.choices(), is_more_promising);
    graft(errand);
  }
  out_ = 0;
}

void GuidedTree::graft(Errand& errand) {
  if (stage_ == Stage::kValued) {
    double distance = 0;
    for (Seat seat = 0; seat < position_.player_count; ++seat) {
      distance += std::abs(errand.growth.forecast.scores[seat] - tree_.value().scores[seat]);
    }
    spread_count_ = std::min(spread_count_ + 1, kSpreadMemory);
    spread_ += (distance / position_.player_count - spread_) / spread_count_;
    tree_.retune(tuning_for(scale()));
  }
  tree_.graft(errand.probe, errand.growth);
  stage_ = Stage::kValued;
}

// Going by the values' own spread, one search suits chances of winning and scores alike.
double GuidedTree::scale() const noexcept {
  return std::clamp(spread_ * guidance_->exploration, kLeastScale, kMostScale);
}

void GuidedTree::gather() {
  while (is_valued() && left_ > 0 && std::cmp_less(out_, guidance_->leaves)) {
    if (left_in_heat_ == 0 && (out_ != 0 || !start_heat())) return;
    Errand& errand = next_errand();
    const int visits = tree_.visits();
    if (tree_.select(errand.probe, contenders_[turn_ % contenders_.size()].action)) {
      dispatch(errand);
    } else if (tree_.visits() == visits) {
      return;  // the way leads to a leaf that is out
    }
    ++turn_;
    --left_in_heat_;
    --left_;
  }
}

// Sequential halving: the contenders share a heat's visits equally, and the better half goes on.
bool GuidedTree::start_heat() {
  const bool is_first = contenders_.empty();
  rank_contenders();
  std::size_t count = contenders_.size();
  if (count == 1 || tree_.is_exact()) {
    left_ = 0;
    return false;
  }
  if (!is_first) count = std::max<std::size_t>((count + 1) / 2, 2);
  while (is_first && count > 2 && static_cast<int>(count) * heats_for(count) > 2 * left_) --count;
  contenders_.resize(count);
  const int entered = static_cast<int>(count);
  const int each = std::max(left_ / (heats_for(count) * entered), 1);
  left_in_heat_ = count == 2 ? left_ : each * entered;
  turn_ = 0;
  return true;
}

void GuidedTree::rank_contenders() {
  improve();
  if (contenders_.empty() || tree_.is_exact()) {
    contenders_.clear();
    for (const Appraisal& each : appraisals_) {
      if (each.promise != kRuledOut) contenders_.push_back({each.action});
    }
  }
  for (Contender& each : contenders_) {
    const auto found = std::ranges::lower_bound(appraisals_, each.action, {}, &Appraisal::action);
    each.urge = logits_[found - appraisals_.begin()];
    if (guidance_->noise != 0) each.urge += guidance_->noise * gumbel(salt_, each.action);
  }
  std::ranges::sort(contenders_, [](const Contender& a, const Contender& b) {
    return a.urge != b.urge ? a.urge > b.urge : a.action < b.action;
  });
}

// An action without a visit is taken to be worth the others' mean under the prior.
void GuidedTree::improve() {
  tree_.appraise(appraisals_);
  std::ranges::sort(appraisals_, {}, &Appraisal::action);
  double sum = 0;
  double weights = 0;
  int most_visits = 0;
  for (const Appraisal& each : appraisals_) {
    if (each.visits == 0) continue;
    const double weight = 1 + odds_of(-each.promise, kLogitHalving);
    sum += weight * each.utility;
    weights += weight;
    most_visits = std::max(most_visits, each.visits);
  }
  const double trust =
      tree_.is_exact() ? kExactTrust : kTrust * (kTrustVisits + most_visits) / scale();
  logits_.clear();
  for (const Appraisal& each : appraisals_) {
    const double lead = each.visits == 0 ? 0 : each.utility - sum / weights;
    logits_.push_back(each.promise == kRuledOut ? kNever : each.promise / kLogit + trust * lead);
  }
}

std::vector<GuidedTree::Option> GuidedTree::options() {
  improve();
  std::vector<Option> options;
  options.reserve(appraisals_.size());
  for (const Appraisal& each : appraisals_) {
    options.push_back({each.action, each.visits, logits_[options.size()]});
  }
  return options;
}

Action GuidedTree::choose(double temperature) {
  if (temperature != 0) {
    improve();
    return appraisals_[draw_from(logits_, temperature, rng_)].action;
  }
  // The heat may still be under way, and must go on as it would have.
  std::vector<Contender> running = contenders_;
  rank_contenders();
  std::swap(running, contenders_);
  return running.front().action;
}

std::size_t GuidedTree::bytes() const noexcept {
  std::size_t bytes = sizeof(*this) + tree_.bytes() + errands_.capacity() * sizeof(Errand) +
                      contenders_.capacity() * sizeof(Contender) +
                      appraisals_.capacity() * sizeof(Appraisal) +
                      logits_.capacity() * sizeof(double);
  for (const Errand& errand : errands_) {
    bytes += errand.growth.promises.capacity() * sizeof(Promise);
  }
  return bytes;
}

}  // namespace terra
