// The built-in bots.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "search/brain.hpp"
#include "search/trials.hpp"
#include "search/tuning.hpp"

namespace terra {

enum class BotKind : std::uint8_t { kRandom, kGreedy, kMcts, kBest, kFast };

struct BotSpec {
  BotKind kind = BotKind::kRandom;
  int iterations = -1;   // for mcts and best; -1 is the bot's default, and 0 is no tree
  int milliseconds = 0;  // if above 0, the budget in place of iterations; not reproducible
  Brain brain;           // needed by best and fast
  Objective objective = Objective::kWin;
  int threads = 1;  // of one search
  Tuning tuning;
  std::shared_ptr<KnownWorths> known_worths = std::make_shared<KnownWorths>();  // among its copies

  [[nodiscard]] int budget_in_iterations() const noexcept;
  [[nodiscard]] bool searches() const noexcept {
    return (kind == BotKind::kMcts || kind == BotKind::kBest) &&
           (iterations != 0 || milliseconds > 0);
  }
};

struct RankedAction {
  Action action = 0;
  Forecast forecast;
  int visits = 0;
  bool is_searched = false;          // as deeply as the best one
  std::vector<Action> continuation;  // under auto payment
};

// What to analyse. The state must be settled for auto payment, and the actions be legal with it.
struct Question {
  int top = 0;                      // how many of the best actions are searched alike
  std::span<const Action> actions;  // that are searched as well
};

// What a position holds for one seat.
struct Prospect {
  Forecast forecast;
  int utility = 0;  // by the bot's objective
};

// One thread uses a bot at a time. It does not look at others' sealed bids. The game must not be
// over. A search returns early once `*stop` is set.
class Bot {
 public:
  Bot() = default;
  Bot(const Bot&) = delete;
  Bot& operator=(const Bot&) = delete;
  virtual ~Bot() = default;

  // A legal action under `payment`. It depends on the arguments of all calls since forget().
  [[nodiscard]] virtual Action choose(const Board& board, const State& state, Payment payment,
                                      Rng& rng, const std::atomic<bool>* stop) = 0;
  virtual void forget() noexcept {}

  // The searched actions, best first, and then the others that are worth a thought.
  [[nodiscard]] virtual std::vector<RankedAction> analyze(const Board& board, const State& state,
                                                          const Question& question, Rng& rng,
                                                          const std::atomic<bool>* stop) = 0;
  // Searches a position for `seat`, whoever moves, with `percent` of a decision's budget. The state
  // must be settled for auto payment, and the game may be over.
  [[nodiscard]] virtual Prospect foresee(const Board& board, const State& state, Seat seat,
                                         int percent, Rng& rng, const std::atomic<bool>* stop) = 0;
};

// Both throw std::invalid_argument if `best` or `fast` has no weights.
[[nodiscard]] std::unique_ptr<Judge> judge_for(const BotSpec& spec);
[[nodiscard]] std::unique_ptr<Bot> make_bot(const BotSpec& spec);

}  // namespace terra
