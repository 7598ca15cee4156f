// Whole games between bots, each fixed by its seed.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "rules/game.hpp"
#include "search/bot.hpp"

namespace terra {

// Whoever fills a seat.
struct Entrant {
  std::optional<BotSpec> bot;  // none: the caller decides, through Match::apply()
  Payment payment = Payment::kAuto;
};

// What the games of a run have in common.
struct Table {
  const Board* board = nullptr;
  std::vector<Setup> setups;      // a game takes the one at its seed modulo their number
  std::optional<State> position;  // where every game starts, in place of a set-up
  bool random_picks = true;       // factions and colours are drawn, not chosen by the entrants
  std::vector<Entrant> entrants;
};

// The entrant in each seat.
using Lineup = PerSeat<std::uint8_t>;

// The seed of game `index` of a run. Game 0 has the run's own, so that any game can be played again
// as a run of one. The others have at most 15 digits, which spreadsheets keep, and count upward
// modulo any number of players, so that the seed also tells how far the seats are rotated.
[[nodiscard]] constexpr std::uint64_t game_seed(std::uint64_t run, std::uint64_t index) noexcept {
  constexpr std::uint64_t kCycle = 60;
  if (index == 0) return run;
  return (derive_seed(run, index) >> 21U) * kCycle + (run % kCycle + index % kCycle) % kCycle;
}

// Plays the games of a table, one after another. One thread uses it at a time.
class Match {
 public:
  // Keeps a reference to `table`. With `logged`, log() holds the steps of the current game.
  Match(const Table& table, bool logged);

  // Throws std::invalid_argument for a set-up that cannot be played.
  void start(std::uint64_t seed, const Lineup& lineup);
  // Plays until the game is over, the caller must decide, or `stop` is set.
  void advance(const std::atomic<bool>& stop);
  // The caller's decision. Returns false, with nothing changed, if it is not legal.
  [[nodiscard]] bool apply(int action);
  // The seat resigns and cannot win. Returns false, with nothing changed, if that comes too late.
  [[nodiscard]] bool forfeit(Seat seat);

  [[nodiscard]] const State& state() const noexcept { return state_; }
  [[nodiscard]] Payment payment() const noexcept { return payment_; }
  [[nodiscard]] const Tally& tally() const noexcept { return tally_; }
  [[nodiscard]] const Log& log() const noexcept { return log_; }
  // If logged: the actions as the players chose them, and those of them that all may know by now.
  [[nodiscard]] std::span<const Step> played() const noexcept { return played_; }
  [[nodiscard]] std::span<const Step> disclosed() const noexcept;

 private:
  void play(const Moves& moves, Action action);
  void settle_for_next_player();
  [[nodiscard]] bool draws_pick() const noexcept;

  const Table& table_;
  std::vector<std::unique_ptr<Bot>> bots_;  // by entrant; none for `random` and for the caller
  bool logged_;
  bool tuned_loop_;  // whether play_random() can take the whole game
  Lineup lineup_{};
  State state_;
  Payment payment_ = Payment::kAuto;
  Rng rng_{0};
  Tally tally_;
  Log log_;
  std::vector<Step> played_;
};

}  // namespace terra
