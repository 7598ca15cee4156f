// A player's lasting likes and dislikes in a game of self-play. Noise on single moves never finds a
// plan, such as an early stronghold or a third town; a whim does.
#pragma once

#include <array>

#include "rules/game.hpp"
#include "rules/rng.hpp"

namespace terra {

class Whims {
 public:
  Whims() = default;
  // In `ambition` cases of a hundred, the player has a great building in mind, or three towns.
  Whims(Rng& rng, unsigned ambition);

  // In hundredths of a VP, for an action of the current player.
  [[nodiscard]] int liking(const Board& board, const State& state, Action action) const;

 private:
  static constexpr int kFirstPlane = id::kBid;

  [[nodiscard]] int of_kind(Action action, int round) const;
  [[nodiscard]] int of_effect(const Board& board, const State& state, Action action) const;

  std::array<int, kFirstPlane + kPlanes + 1> by_kind_{};
  Building goal_ = kDwelling;  // unless that, what the player saves up for
  int goal_round_ = 0;         // from this round on
  int town_growth_ = 0;
};

}  // namespace terra
