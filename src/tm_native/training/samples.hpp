// Games of self-play as they are stored: the moves and the search's findings, not the network's
// inputs, so that they outlive a change to the network.
//
// A run of 16-bit words. Each game has the fields of Deal, low words first, and the number of its
// decisions. Each decision has the action, the number of its shares, and if there are any, `best`,
// `played` and the shares. What comes before the first decision with shares only leads there.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rules/game.hpp"

namespace terra {

inline constexpr int kSamplesVersion = 1;

// What a game starts from.
struct Deal {
  std::uint16_t map = 0;      // in kMaps
  std::uint16_t shuffle = 0;  // unless 0, the seed that deals the map's colours anew
  std::uint16_t players = 4;
  std::uint16_t variable_version = 5;
  std::uint16_t converts = 1;              // 0 if the players convert only to pay
  std::uint16_t windfalls = 0;             // see play()
  std::uint64_t options = kLeagueOptions;  // see Rules::all_options()
  std::uint64_t seed = 0;

  [[nodiscard]] Setup setup() const;
  // Applies a legal action. As each round up to `windfalls` begins, the players get some goods for
  // nothing: a network that never grows rich by itself would never learn what the rich can do.
  void play(const Board& board, State& state, Action action) const noexcept;
};

// Keeps the board of the latest deal.
class Dealer {
 public:
  // Throws std::invalid_argument for an unknown map.
  [[nodiscard]] const Board& board(const Deal& deal);

 private:
  std::vector<Board> shuffled_;
};

struct Share {
  Action action = 0;
  std::uint16_t share = 0;  // of the improved policy, out of 65,535
};

struct SampledDecision {
  Action action = 0;
  std::uint16_t share_count = 0;  // 0 if there was nothing to decide, or nothing to learn
  // The mover's expected score in hundredths: after the best action, and after the one played.
  std::uint16_t best = 0, played = 0;
};

struct SampledGame {
  Deal deal;
  std::vector<SampledDecision> decisions;
  std::vector<Share> shares;  // of one decision after another
};

void append_game(const SampledGame& game, std::vector<std::uint16_t>& words);
// Takes a game off the front. Throws std::invalid_argument if the words end too soon.
void take_game(std::span<const std::uint16_t>& words, SampledGame& game);

}  // namespace terra
