#include "sim/batch.hpp"
#include "search/bidding.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <tuple>
#include <utility>

#include "sim/match.hpp"

namespace terra {
namespace {

constexpr std::size_t kGrain = 256;  // games that are worth waking a thread for
constexpr std::uint64_t kNextStream = 0x6e657874;
constexpr std::uint64_t kChoiceStream = 0x63686f69;

std::size_t game_at(Indices indices, std::size_t row) noexcept {
  return indices ? static_cast<std::size_t>((*indices)[row]) : row;
}

void check_length(const char* what, std::size_t given, std::size_t games) {
  if (given == games) return;
  throw std::invalid_argument("got " + std::to_string(given) + " " + what + " for " +
                              std::to_string(games) + " games");
}

std::string about(std::size_t game) { return "game " + std::to_string(game) + ": "; }

// Threads find the first faulty row, so that an error is the same for any number of them.
void lower(std::atomic<std::size_t>& first, std::size_t row) noexcept {
  std::size_t known = first;
  while (row < known && !first.compare_exchange_weak(known, row)) {
  }
}

}  // namespace

Batch::Batch(Board board, Setup setup, std::size_t size, Options options,
             const std::atomic<bool>& stop)
    : board_(std::move(board)),
      setup_(std::move(setup)),
      options_(options),
      pool_(options.threads),
      marked_(size) {
  states_.reserve(size);  // first, so that a size beyond all memory fails at once
  slots_.resize(size);
  current_.resize(size);
  ended_.resize(size);
  scores_.resize(size * players());
  rewards_.resize(size * players());
  while (states_.size() < size && !stop) {
    const std::size_t first = states_.size();
    states_.resize(std::min(size, first + 64 * kGrain));
    pool_.run(states_.size() - first, kGrain, [&](std::size_t begin, std::size_t end) {
      for (std::size_t game = first + begin; game < first + end; ++game) {
        slots_[game].next = game_seed(setup_.seed, game);
        start(game);
        publish(game);
      }
    });
  }
}

void Batch::reset(Indices indices, std::optional<std::uint64_t> seed) {
  const std::size_t count = check(indices);
  check_distinct(indices);
  pool_.run(count, kGrain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) {
      const std::size_t game = game_at(indices, row);
      if (seed) slots_[game].next = game_seed(*seed, game);
      start(game);
      publish(game);
    }
  });
}

void Batch::step(std::span<const std::int64_t> actions, Indices indices) {
  const std::size_t count = check(indices);
  check_length("actions", actions.size(), count);
  check_distinct(indices);

  std::atomic<std::size_t> first_illegal = count;
  pool_.run(count, masks_ ? 64 * kGrain : kGrain, [&](std::size_t begin, std::size_t end) {
    std::size_t row = begin;
    while (row < end && is_legal(game_at(indices, row), actions[row])) ++row;
    if (row < end) lower(first_illegal, row);
  });
  if (const std::size_t row = first_illegal; row < count) {
    refuse(game_at(indices, row), actions[row]);
  }

  pool_.run(count, kGrain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) {
      const std::size_t game = game_at(indices, row);
      const std::size_t next = game_at(indices, std::min(row + 1, end - 1));
      fetch(next);
      play(game, static_cast<Action>(actions[row]), row);
      publish(game, next);
    }
  });
}

void Batch::copy_slots(std::span<const std::int64_t> sources,
                       std::span<const std::int64_t> targets) {
  check(sources);
  check_length("sources", sources.size(), check(targets));
  check_distinct(targets);

  // Only a source that is also a target has to be set aside.
  std::vector<std::pair<State, std::uint64_t>> set_aside;
  std::vector<std::size_t> deferred;
  deferred.reserve(sources.size());
  for (const std::int64_t target : targets) marked_[target] = true;
  for (std::size_t row = 0; row < sources.size(); ++row) {
    if (marked_[sources[row]]) deferred.push_back(row);
  }
  for (const std::int64_t target : targets) marked_[target] = false;
  set_aside.reserve(deferred.size());
  for (const std::size_t row : deferred) {
    set_aside.emplace_back(states_[sources[row]], slots_[sources[row]].seed);
  }

  pool_.run(sources.size(), kGrain, [&](std::size_t begin, std::size_t end) {
    auto next = std::ranges::lower_bound(deferred, begin);
    for (std::size_t row = begin; row < end; ++row) {
      const std::size_t target = game_at(targets, row);
      if (next != deferred.end() && *next == row) {
        std::tie(states_[target], slots_[target].seed) = set_aside[next++ - deferred.begin()];
      } else {
        states_[target] = states_[sources[row]];
        slots_[target].seed = slots_[sources[row]].seed;
      }
      publish(target);
    }
  });
}

void Batch::set(std::int64_t index, const Board& board, const State& state, std::uint64_t seed) {
  const std::size_t game = checked(index);
  if (board.key != board_.key) {
    throw std::invalid_argument(about(game) + "the game is on another board than the batch");
  }
  if (state.player_count != players()) {
    throw std::invalid_argument(about(game) + "the game has " + std::to_string(state.player_count) +
                                " players and the batch has " + std::to_string(players()));
  }
  states_[game] = state;
  slots_[game].seed = seed;
  settle(board_, states_[game], options_.payment);
  publish(game);
}

void Batch::choose(const BotSpec& spec, Indices indices, std::span<std::int64_t> actions,
                   const std::atomic<bool>& stop) {
  const std::size_t count = check(indices);
  check_length("places", actions.size(), count);
  check_distinct(indices);
  check_unfinished(indices, count);
  const std::size_t grain = spec.kind == BotKind::kRandom ? kGrain : 4;
  pool_.run(count, grain, [&](std::size_t begin, std::size_t end) {
    if (stop) return;
    const auto bot = make_bot(spec);
    for (std::size_t row = begin; row < end && !stop; ++row) {
      const std::size_t game = game_at(indices, row);
      Rng rng(mix(slots_[game].choices));
      bot->forget();
      actions[row] = bot->choose(board_, states_[game], options_.payment, rng, &stop);
    }
  });
  for (std::size_t row = 0; row < count && !stop; ++row) ++slots_[game_at(indices, row)].choices;
}

std::vector<Forecast> Batch::evaluate(const Brain& brain, Indices indices) {
  constexpr std::size_t kJudged = 256;  // enough to be worth making a judge
  const std::vector<const State*> seen = positions(indices);
  std::vector<Forecast> forecasts(seen.size());
  pool_.run(seen.size(), kJudged, [&](std::size_t begin, std::size_t end) {
    const auto judge = brain.judge();
    for (std::size_t row = begin; row < end; ++row) {
      forecasts[row] = forecast_of(board_, *seen[row], *judge);
    }
  });
  return forecasts;
}

void Batch::observe(Indices seats, Indices indices, const ObservationArrays& arrays) {
  const std::vector<const State*> seen = positions(indices);
  std::vector<Seat> viewers;
  if (seats) check_length("seats", seats->size(), seen.size());
  for (std::size_t row = 0; seats && row < seen.size(); ++row) {
    const std::int64_t seat = (*seats)[row];
    if (seat < 0 || seat >= setup_.players) {
      throw std::invalid_argument(about(game_at(indices, row)) + "there is no seat " +
                                  std::to_string(seat));
    }
    viewers.push_back(static_cast<Seat>(seat));
  }
  observe_all(board_, seen, viewers, arrays, pool_);
}

ActionLists Batch::legal_actions(Indices indices) {
  return list_actions(board_, positions(indices), options_.payment, pool_);
}

template <typename T>
void Batch::sample(std::span<const T> logits, bool dense, double temperature, Indices indices,
                   std::span<std::int64_t> actions) {
  const std::size_t count = check(indices);
  check_length("places", actions.size(), count);
  check_distinct(indices);
  check_unfinished(indices, count);
  if (!std::isfinite(temperature) || temperature < 0) {
    throw std::invalid_argument("the temperature must be a number from 0 up");
  }
  const ActionLists lists = legal_actions(indices);
  if (dense) check_length("rows of logits", logits.size() / kNumActions, count);
  if (!dense && logits.size() != lists.actions.size()) {
    throw std::invalid_argument("got " + std::to_string(logits.size()) + " logits for " +
                                std::to_string(lists.actions.size()) + " legal actions");
  }

  std::atomic<std::size_t> first_faulty = count;
  pool_.run(count, kGrain, [&](std::size_t begin, std::size_t end) {
    std::vector<double> own;
    for (std::size_t row = begin; row < end; ++row) {
      const auto ids = lists.of(row);
      own.resize(ids.size());
      for (std::size_t i = 0; i < ids.size(); ++i) {
        own[i] = logits[dense ? row * kNumActions + ids[i] : lists.offsets[row] + i];
      }
      Rng rng(mix(slots_[game_at(indices, row)].choices));
      const int drawn = draw_from(own, temperature, rng);
      if (drawn < 0) return lower(first_faulty, row);
      actions[row] = ids[drawn];
    }
  });
  if (const std::size_t row = first_faulty; row < count) {
    throw std::invalid_argument(about(game_at(indices, row)) +
                                "the logit of a legal action is NaN or +inf, or all are -inf");
  }
  for (std::size_t row = 0; row < count; ++row) ++slots_[game_at(indices, row)].choices;
}

template void Batch::sample(std::span<const float>, bool, double, Indices, std::span<std::int64_t>);
template void Batch::sample(std::span<const double>, bool, double, Indices,
                            std::span<std::int64_t>);

const std::uint8_t* Batch::masks() {
  if (!masks_) {
    auto made = std::make_unique<Masks>(size());
    pool_.run(size(), kGrain, [&](std::size_t begin, std::size_t end) {
      for (std::size_t game = begin; game < end; ++game) write_mask(*made, game);
    });
    masks_ = std::move(made);
  }
  return masks_->data();
}

const Observations& Batch::observations(Form form) {
  if (!observations_) {
    auto made = std::make_unique<Observations>(size(), setup_.players, form);
    pool_.run(size(), kGrain, [&](std::size_t begin, std::size_t end) {
      for (std::size_t game = begin; game < end; ++game) {
        made->write(game, board_, states_[game], usual_viewer(states_[game]), game);
      }
    });
    observations_ = std::move(made);
  }
  if (observations_->form() != form) throw std::logic_error("a batch keeps one form current");
  return *observations_;
}

std::size_t Batch::checked(std::int64_t index) const {
  if (index < 0 || std::cmp_greater_equal(index, size())) {
    throw std::out_of_range("there is no game " + std::to_string(index) + " in a batch of " +
                            std::to_string(size()));
  }
  return static_cast<std::size_t>(index);
}

// Returns the number of games.
std::size_t Batch::check(Indices indices) const {
  if (!indices) return size();
  for (const std::int64_t index : *indices) static_cast<void>(checked(index));
  return indices->size();
}

void Batch::check_distinct(Indices indices) {
  if (!indices) return;
  std::size_t row = 0;
  for (; row < indices->size() && !marked_[(*indices)[row]]; ++row) marked_[(*indices)[row]] = true;
  for (const std::int64_t index : indices->first(row)) marked_[index] = false;
  if (row < indices->size()) {
    throw std::invalid_argument(about(game_at(indices, row)) + "its index is given twice");
  }
}

void Batch::check_unfinished(Indices indices, std::size_t count) const {
  for (std::size_t row = 0; row < count; ++row) {
    if (states_[game_at(indices, row)].is_over()) refuse(game_at(indices, row), 0);
  }
}

std::vector<const State*> Batch::positions(Indices indices) const {
  std::vector<const State*> found(check(indices));
  for (std::size_t row = 0; row < found.size(); ++row) found[row] = &states_[game_at(indices, row)];
  return found;
}

bool Batch::is_legal(std::size_t game, std::int64_t action) const noexcept {
  if (action < 0 || action >= kNumActions) return false;
  if (masks_) {
    if (const auto listed = masks_->has(game, static_cast<Action>(action))) return *listed;
  }
  Moves moves;
  legal_moves(board_, states_[game], options_.payment, moves);
  return moves.contains(board_, static_cast<int>(action));
}

void Batch::refuse(std::size_t game, std::int64_t action) const {
  const State& state = states_[game];
  const int known = action < 0 || action >= kNumActions ? -1 : static_cast<int>(action);
  const auto code = refusal_code({&board_, options_.payment, state}, state.current_player, known);
  if (state.is_over()) {
    throw IllegalAction(about(game) + "the game is over; reset it, or leave it out of `indices`",
                        code);
  }
  if (known < 0) {
    throw IllegalAction(about(game) + "there is no action " + std::to_string(action) +
                            ": ids run from 0 to " + std::to_string(kNumActions - 1),
                        code);
  }
  throw IllegalAction(
      about(game) + explain(board_, state, options_.payment, state.current_player, known), code);
}

void Batch::start(std::size_t game) {
  Setup setup = setup_;
  setup.seed = slots_[game].next;
  states_[game] = new_game(board_, setup);
  settle(board_, states_[game], options_.payment);
  slots_[game] = {.seed = setup.seed,
                  .next = derive_seed(setup.seed, kNextStream),
                  .choices = derive_seed(setup.seed, kChoiceStream)};
}

// A batch is larger than the caches, so the next game is fetched while this one is played.
void Batch::fetch(std::size_t game) const noexcept {
  prefetch(&states_[game], sizeof(State));
  if (masks_) masks_->fetch(game);
}

void Batch::play(std::size_t game, Action action, std::size_t row) {
  State& state = states_[game];
  const std::size_t seats = players();
  const auto read_scores = [&](std::int16_t* scores) {
    for (std::size_t seat = 0; seat < seats; ++seat) scores[seat] = state.players[seat].vp;
  };
  PerSeat<std::int16_t> before{};
  if (options_.reward == Reward::kVp) read_scores(before.data());
  apply_unchecked(board_, state, options_.payment, action);
  const bool is_over = state.is_over();
  read_scores(&scores_[row * seats]);
  write_rewards(options_.reward, {before.data(), seats}, {&scores_[row * seats], seats}, is_over,
                state.forfeited, {&rewards_[row * seats], seats});
  ended_[row] = is_over ? 1 : 0;
  if (is_over && options_.auto_reset) start(game);
}

void Batch::publish(std::size_t game, std::size_t next) {
  const State& state = states_[game];
  current_[game] = static_cast<std::int8_t>(state.current_player);  // kNobody becomes -1
  if (observations_) observations_->write(game, board_, state, usual_viewer(state), next);
  // Last, since its stores miss the cache and would hold up the observation's many.
  if (masks_) write_mask(*masks_, game);
}

void Batch::write_mask(Masks& masks, std::size_t game) const noexcept {
  Moves moves;
  legal_moves(board_, states_[game], options_.payment, moves);
  masks.write(game, board_, moves);
}

}  // namespace terra
