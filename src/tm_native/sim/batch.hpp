// Many games on one board, stepped together.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "rules/game.hpp"
#include "rules/waiting.hpp"
#include "search/bot.hpp"
#include "search/thread_pool.hpp"
#include "sim/inputs.hpp"
#include "sim/masks.hpp"
#include "sim/rewards.hpp"

namespace terra {

class IllegalAction : public std::invalid_argument {
 public:
  IllegalAction(const std::string& message, std::string_view code)
      : std::invalid_argument(message), code_(code) {}
  [[nodiscard]] std::string_view code() const noexcept { return code_; }

 private:
  std::string_view code_;  // from refusal_code()
};

// Some of a batch's games, in the caller's order; none means all of them.
using Indices = std::optional<std::span<const std::int64_t>>;

// Each call checks all its arguments before it changes anything, and throws std::out_of_range for
// an index, IllegalAction for an action and std::invalid_argument for the rest. The arrays never
// move once they exist, and nothing that is written to them from outside can do harm.
// One thread uses a batch at a time.
class Batch {
 public:
  struct Options {
    Payment payment = Payment::kExact;
    Reward reward = Reward::kWin;
    bool auto_reset = true;
    int threads = 1;
  };

  // Once `stop` is set, the batch is good only for being destroyed.
  Batch(Board board, Setup setup, std::size_t size, Options options, const std::atomic<bool>& stop);

  // Starts new games. A seed starts the slots' series of games afresh.
  void reset(Indices indices, std::optional<std::uint64_t> seed);
  // Row j of ended(), scores() and rewards() then belongs to actions[j].
  void step(std::span<const std::int64_t> actions, Indices indices);
  // All sources are read before any target is written.
  void copy_slots(std::span<const std::int64_t> sources, std::span<const std::int64_t> targets);
  void set(std::int64_t index, const Board& board, const State& state, std::uint64_t seed);

  // The answers are void once `stop` is set.
  void choose(const BotSpec& spec, Indices indices, std::span<std::int64_t> actions,
              const std::atomic<bool>& stop);
  // A forecast for each game.
  [[nodiscard]] std::vector<Forecast> evaluate(const Brain& brain, Indices indices);
  // Without seats, each game is seen by its player to move.
  void observe(Indices seats, Indices indices, const ObservationArrays& arrays);
  [[nodiscard]] ActionLists legal_actions(Indices indices);
  // `logits` has kNumActions for each game if `dense`, or else one for each of legal_actions().
  template <typename T>
  void sample(std::span<const T> logits, bool dense, double temperature, Indices indices,
              std::span<std::int64_t> actions);

  [[nodiscard]] std::size_t size() const noexcept { return states_.size(); }
  [[nodiscard]] std::size_t players() const noexcept {
    return static_cast<std::size_t>(setup_.players);
  }
  [[nodiscard]] const Board& board() const noexcept { return board_; }
  [[nodiscard]] const Options& options() const noexcept { return options_; }
  [[nodiscard]] ThreadPool& pool() noexcept { return pool_; }
  [[nodiscard]] const State& state(std::int64_t index) const { return states_[checked(index)]; }
  [[nodiscard]] std::uint64_t seed(std::int64_t index) const { return slots_[checked(index)].seed; }

  [[nodiscard]] const std::int8_t* current_players() const noexcept { return current_.data(); }
  [[nodiscard]] const std::uint8_t* ended() const noexcept { return ended_.data(); }
  [[nodiscard]] const std::int16_t* scores() const noexcept { return scores_.data(); }
  [[nodiscard]] const float* rewards() const noexcept { return rewards_.data(); }
  // These are made by the first call, and kept current from then on.
  [[nodiscard]] const std::uint8_t* masks();
  [[nodiscard]] const Observations& observations(Form form = Form::kFull);  // always the same form

 private:
  struct Slot {
    std::uint64_t seed = 0;     // of the game in it
    std::uint64_t next = 0;     // of its next game
    std::uint64_t choices = 0;  // the stream of choose() and sample()
  };

  [[nodiscard]] std::size_t checked(std::int64_t index) const;
  std::size_t check(Indices indices) const;
  void check_distinct(Indices indices);
  void check_unfinished(Indices indices, std::size_t count) const;
  [[nodiscard]] std::vector<const State*> positions(Indices indices) const;
  [[nodiscard]] bool is_legal(std::size_t game, std::int64_t action) const noexcept;
  [[noreturn]] void refuse(std::size_t game, std::int64_t action) const;
  void start(std::size_t game);
  void fetch(std::size_t game) const noexcept;
  void play(std::size_t game, Action action, std::size_t row);
  void publish(std::size_t game, std::size_t next);  // `next` is the game to fetch meanwhile
  void publish(std::size_t game) { publish(game, game); }
  void write_mask(Masks& masks, std::size_t game) const noexcept;

  Board board_;
  Setup setup_;
  Options options_;
  ThreadPool pool_;
  std::vector<State> states_;
  std::vector<Slot> slots_;
  std::vector<bool> marked_;  // scratch; all false between calls

  std::vector<std::int8_t> current_;
  std::vector<std::uint8_t> ended_;
  std::vector<std::int16_t> scores_;
  std::vector<float> rewards_;
  std::unique_ptr<Masks> masks_;
  std::unique_ptr<Observations> observations_;
};

}  // namespace terra
