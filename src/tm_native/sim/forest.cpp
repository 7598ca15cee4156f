#include "sim/forest.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

namespace terra {
namespace {

constexpr std::size_t kTreeGrain = 32;  // trees that are worth waking a thread for
constexpr std::int64_t kNoAction = -1;

[[noreturn]] void refuse(std::size_t game, const std::string& reason) {
  throw std::invalid_argument("game " + std::to_string(game) + ": " + reason);
}

// Null if all is well.
const char* fault_in(std::span<const double> logits, std::span<const double> values) noexcept {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  if (!std::ranges::all_of(logits, [](double logit) { return logit < kInfinity; })) {
    return "a prior is NaN or +inf";
  }
  if (std::ranges::max(logits) == -kInfinity) return "all its priors are -inf";
  static_assert(kMostValue == 4000);
  for (const double value : values) {
    if (std::isnan(value)) return "a value is NaN";
    if (std::abs(value) > kMostValue) return "a value is not between -4000 and 4000";
  }
  return nullptr;
}

}  // namespace

Forest::Forest(Batch& batch, Guidance guidance, std::uint64_t seed)
    : batch_(batch), guidance_(guidance), first_leaves_(batch.size() + 1) {
  guidance_.board = &batch.board();
  guidance_.payment = batch.options().payment;
  guidance_.reward = batch.options().reward;
  trees_.reserve(batch.size());
  for (std::size_t game = 0; game < batch.size(); ++game) {
    trees_.emplace_back(guidance_, derive_seed(seed, game));
  }
}

template <typename Work>
void Forest::for_each(std::size_t count, Work work) {
  try {
    batch_.pool().run(count, kTreeGrain, [&](std::size_t begin, std::size_t end) {
      for (std::size_t index = begin; index < end; ++index) work(index);
    });
  } catch (...) {
    for (GuidedTree& tree : trees_) tree.forget();
    waiting_.reset();
    throw;
  }
}

bool Forest::has_changed(std::size_t game) const {
  return trees_[game].is_begun() && !trees_[game].is_at(state(game));
}

void Forest::check_unchanged(std::size_t game) const {
  if (!has_changed(game)) return;
  refuse(game,
         "the batch has changed it since its search began; step with search.advance(), or loop "
         "over the search again");
}

void Forest::check_searched() const {
  for (std::size_t game = 0; game < trees_.size(); ++game) {
    if (state(game).is_over()) continue;
    check_unchanged(game);
    if (trees_[game].is_valued()) continue;
    refuse(game, "it has not been searched: loop over the search and submit() its leaves first");
  }
}

void Forest::resume() {
  waiting_.reset();
  for_each(trees_.size(), [&](std::size_t game) {
    GuidedTree& tree = trees_[game];
    if (state(game).is_over()) {
      tree.forget();
    } else if (!tree.is_begun() || has_changed(game)) {
      tree.begin(state(game));
    }
  });
}

std::shared_ptr<const Leaves> Forest::leaves() {
  for_each(trees_.size(), [&](std::size_t game) {
    if (trees_[game].errands().empty()) trees_[game].gather();
  });
  collect();
  return waiting_;
}

void Forest::collect() {
  auto leaves = std::make_shared<Leaves>();
  std::vector<std::int64_t>& offsets = leaves->lists.offsets;
  offsets.push_back(0);
  for (std::size_t game = 0; game < trees_.size(); ++game) {
    for (GuidedTree::Errand& errand : trees_[game].errands()) {
      leaves->games.push_back(static_cast<std::int64_t>(game));
      leaves->seeds.push_back(batch_.seed(leaves->games.back()));
      offsets.push_back(offsets.back() + std::ssize(errand.choices()));
    }
    first_leaves_[game + 1] = leaves->games.size();
  }
  if (leaves->games.empty()) return;
  leaves->states.reserve(leaves->games.size());
  leaves->lists.actions.reserve(offsets.back());
  for (GuidedTree& tree : trees_) {
    for (GuidedTree::Errand& errand : tree.errands()) {
      leaves->states.push_back(errand.growth.last);
      for (const Promise& each : errand.choices()) leaves->lists.actions.push_back(each.action);
    }
  }
  waiting_ = std::move(leaves);
}

template <typename T>
void Forest::submit(std::span<const T> priors, bool dense, std::span<const double> values) {
  for (std::size_t game = 0; game < trees_.size(); ++game) check_unchanged(game);
  const std::shared_ptr<const Leaves> leaves = waiting_;
  std::vector<const char*> faults(leaves->games.size());
  for_each(trees_.size(), [&](std::size_t game) {
    // Copies, since another thread could change an array between its being checked and used.
    std::array<double, kNumActions> logits;  // NOLINT(*-member-init): only those written are read
    PerSeat<double> worths{};
    std::size_t leaf = first_leaves_[game];
    for (GuidedTree::Errand& errand : trees_[game].errands()) {
      const auto ids = leaves->lists.of(leaf);
      for (std::size_t i = 0; i < ids.size(); ++i) {
        logits[i] = priors[dense ? leaf * kNumActions + ids[i] : leaves->lists.offsets[leaf] + i];
      }
      std::ranges::copy(values.subspan(leaf * players(), players()), worths.begin());
      const auto own = std::span(logits).first(ids.size());
      faults[leaf] = fault_in(own, worths);
      if (faults[leaf++] == nullptr) trees_[game].answer(errand, own, worths);
    }
  });
  for (std::size_t leaf = 0; leaf < faults.size(); ++leaf) {
    if (faults[leaf] == nullptr) continue;
    throw std::invalid_argument("leaf " + std::to_string(leaf) + " (of game " +
                                std::to_string(leaves->games[leaf]) + "): " + faults[leaf]);
  }
  for_each(trees_.size(), [&](std::size_t game) { trees_[game].absorb(); });
  waiting_.reset();
}

template void Forest::submit(std::span<const float>, bool, std::span<const double>);
template void Forest::submit(std::span<const double>, bool, std::span<const double>);

Policies Forest::policies() {
  check_searched();
  Policies policies;
  policies.values.resize(trees_.size() * players());
  policies.lists.offsets.push_back(0);
  std::vector<std::vector<GuidedTree::Option>> all(trees_.size());
  for_each(trees_.size(), [&](std::size_t game) {
    const auto values = std::span(policies.values).subspan(game * players(), players());
    if (state(game).is_over()) return write_final_rewards(guidance_.reward, state(game), values);
    all[game] = trees_[game].options();
    for (Seat seat = 0; seat < state(game).player_count; ++seat) {
      values[seat] = trees_[game].value(seat);
    }
  });
  for (auto& options : all) {
    double top = -std::numeric_limits<double>::infinity();
    double total = 0;
    for (const auto& option : options) top = std::max(top, option.logit);
    for (auto& option : options) total += option.logit = std::exp(option.logit - top);
    for (const auto& [action, visits, odds] : options) {
      policies.lists.actions.push_back(action);
      policies.visits.push_back(visits);
      policies.probabilities.push_back(static_cast<float>(odds / total));
    }
    policies.lists.offsets.push_back(std::ssize(policies.lists.actions));
  }
  return policies;
}

std::vector<std::int64_t> Forest::actions(double temperature) {
  check_searched();
  std::vector<std::int64_t> actions(trees_.size(), kNoAction);
  for_each(trees_.size(), [&](std::size_t game) {
    if (!state(game).is_over()) actions[game] = trees_[game].choose(temperature);
  });
  return actions;
}

Steps Forest::advance(std::span<const std::int64_t> actions, Indices indices) {
  const std::size_t count = indices ? indices->size() : trees_.size();
  if (actions.size() != count) {
    throw std::invalid_argument("got " + std::to_string(actions.size()) + " actions for " +
                                std::to_string(count) + " games");
  }
  const std::size_t seats = players();
  Steps steps{std::vector<std::uint8_t>(count), std::vector<std::int16_t>(count * seats),
              std::vector<float>(count * seats)};
  std::vector<std::size_t> rows;
  std::vector<std::int64_t> games;
  std::vector<std::int64_t> played;
  for (std::size_t row = 0; row < count; ++row) {
    const std::int64_t game = indices ? (*indices)[row] : static_cast<std::int64_t>(row);
    const State& now = batch_.state(game);
    if (now.is_over() && actions[row] == kNoAction) {
      for (std::size_t seat = 0; seat < seats; ++seat) {
        steps.scores[row * seats + seat] = now.players[seat].vp;
      }
      continue;
    }
    rows.push_back(row);
    games.push_back(game);
    played.push_back(actions[row]);
  }
  std::vector<std::uint8_t> were_current(games.size());
  for (std::size_t i = 0; i < games.size(); ++i) {
    were_current[i] = trees_[games[i]].is_at(state(games[i])) ? 1 : 0;
  }

  batch_.step(played, games);
  waiting_.reset();
  for_each(games.size(), [&](std::size_t i) {
    steps.ended[rows[i]] = batch_.ended()[i];
    std::copy_n(batch_.scores() + i * seats, seats, &steps.scores[rows[i] * seats]);
    std::copy_n(batch_.rewards() + i * seats, seats, &steps.rewards[rows[i] * seats]);
    GuidedTree& tree = trees_[games[i]];
    if (were_current[i] == 0 || batch_.ended()[i] != 0) return tree.forget();
    tree.advance(static_cast<Action>(played[i]), state(games[i]));
  });
  return steps;
}

std::size_t Forest::bytes() const noexcept {
  std::size_t bytes = 0;
  for (const GuidedTree& tree : trees_) bytes += tree.bytes();
  return bytes;
}

}  // namespace terra
