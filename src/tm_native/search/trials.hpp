// What factions are worth at one table, by games that a bot plays against itself.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

#include "search/judge.hpp"

namespace terra {

struct BotSpec;

struct Trial {
  PerSeat<int> scores{};
  PerSeat<std::vector<Action>> dwellings;  // the first ones
};

// Plays a game out from its set-up at a small part of the bot's budget. It is void once `*stop`.
[[nodiscard]] Trial play_trial(const Board& board, State state, const BotSpec& spec,
                               std::uint64_t seed, const std::atomic<bool>* stop);

// How many trials a bot plays before it bids.
[[nodiscard]] int trials_of(const BotSpec& spec) noexcept;

// The final score that each position of an auction can expect at a price of 0, from the bot's judge
// and `trials` games. Neither the bids so far nor `threads` bear on it.
[[nodiscard]] PerSeat<int> worths_of_lots(const Board& board, const State& state,
                                          const BotSpec& spec, Judge& judge, int trials,
                                          int threads, const std::atomic<bool>* stop);

// Spares like bots, in any thread, the trials that one of them has played.
class KnownWorths {
 public:
  [[nodiscard]] std::optional<PerSeat<int>> find(std::uint64_t key);
  void add(std::uint64_t key, const PerSeat<int>& worths);

 private:
  std::mutex mutex_;
  std::unordered_map<std::uint64_t, PerSeat<int>> worths_;
};

}  // namespace terra
