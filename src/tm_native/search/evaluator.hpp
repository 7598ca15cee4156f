// Judging a position.
#pragma once

#include <cstdint>
#include <memory>

#include "rules/game.hpp"

namespace terra {

inline constexpr int kVp = 100;  // values are in hundredths of a VP

class Evaluator {
 public:
  Evaluator() = default;
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;
  virtual ~Evaluator() = default;

  // The final score that `seat` can expect.
  [[nodiscard]] int value(const Board& board, const State& state, Seat seat) {
    const Player& player = state.players[seat];
    if (state.is_over() || player.faction == kNoFaction) return kVp * player.vp;
    const int expected = kVp * player.vp + still_to_come(board, state, seat);
    if (salt_ == 0) return expected;
    return expected - kWaver + static_cast<int>(Rng(salt_ + expected).below(2 * kWaver + 1));
  }

  // Whether its values hold in the middle of a turn, with a tile or a hex still to choose.
  [[nodiscard]] virtual bool judges_open_turns() const noexcept { return false; }

  // Shifts values a little, in a way that `salt` fixes; 0 leaves them exact. Without it, a bot
  // would play one and the same game from a position, whatever the seed.
  void waver(std::uint64_t salt) noexcept { salt_ = salt; }

 private:
  static constexpr int kWaver = kVp / 4;

  [[nodiscard]] virtual int still_to_come(const Board& board, const State& state, Seat seat) = 0;

  std::uint64_t salt_ = 0;
};

// Prices goods, income and position by hand: the evaluation of `greedy` and `mcts`.
[[nodiscard]] std::unique_ptr<Evaluator> make_heuristic();

}  // namespace terra
