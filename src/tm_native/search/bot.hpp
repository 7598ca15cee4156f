// The built-in bots.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "rules/game.hpp"

namespace terra {

class Network;

// Reads a weights file. Throws std::invalid_argument if it is damaged or of an unknown version.
[[nodiscard]] std::shared_ptr<const Network> load_network(std::span<const std::uint8_t> bytes);

enum class BotKind : std::uint8_t { kRandom, kGreedy, kMcts, kBest };

struct BotSpec {
  BotKind kind = BotKind::kRandom;
  int iterations = -1;   // for mcts and best; -1 is the bot's default, and 0 searches one turn
  int milliseconds = 0;  // if above 0, the budget in place of iterations; not reproducible
  std::shared_ptr<const Network> network;  // needed by best
};

struct RankedAction {
  Action action = 0;
  PerSeat<int> scores{};  // expected final VP by seat, in hundredths
  int visits = 0;
};

// One thread uses a bot at a time. Its answers depend only on its arguments, never on earlier
// calls, and it does not look at others' sealed bids. The game must not be over.
class Bot {
 public:
  Bot() = default;
  Bot(const Bot&) = delete;
  Bot& operator=(const Bot&) = delete;
  virtual ~Bot() = default;

  // A legal action under `payment`. A search returns early once `*stop` is set.
  [[nodiscard]] virtual Action choose(const Board& board, const State& state, Payment payment,
                                      Rng& rng, const std::atomic<bool>* stop) = 0;

  // Actions that are legal under auto payment, best first. The state must be settled for it.
  [[nodiscard]] virtual std::vector<RankedAction> analyze(const Board& board, const State& state,
                                                          Rng& rng,
                                                          const std::atomic<bool>* stop) = 0;
};

// Throws std::invalid_argument if `best` has no network.
[[nodiscard]] std::unique_ptr<Bot> make_bot(const BotSpec& spec);

}  // namespace terra
