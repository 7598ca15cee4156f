#include "search/random_bot.hpp"

#include <algorithm>

namespace terra {
namespace {

constexpr int kPlayouts = 20;

Forecast mean_of_playouts(const Board& board, const State& state, Rng& rng) {
  Forecast mean;
  for (int i = 0; i < kPlayouts; ++i) {
    State end = state;
    Tally tally;
    play_random(board, end, Payment::kAuto, rng, tally);
    PerSeat<int> scores{};
    for (Seat seat = 0; seat < end.player_count; ++seat) scores[seat] = end.players[seat].vp * kVp;
    const PerSeat<int> wins = win_chances(end, scores, 0);
    for (Seat seat = 0; seat < end.player_count; ++seat) {
      mean.scores[seat] += scores[seat] / kPlayouts;
      mean.wins[seat] += wins[seat] / kPlayouts;
    }
  }
  return mean;
}

class RandomBot final : public Bot {
 public:
  Action choose(const Board& board, const State& state, Payment payment, Rng& rng,
                const std::atomic<bool>* /*stop*/) override {
    Moves moves;
    legal_moves(board, state, payment, moves);
    return random_action(board, moves, rng);
  }

  // Each action is worth the mean of some random games that follow it.
  std::vector<RankedAction> analyze(const Board& board, const State& state,
                                    const Question& /*question*/, Rng& rng,
                                    const std::atomic<bool>* /*stop*/) override {
    const Seat mover = state.current_player;
    Moves moves;
    legal_moves(board, state, Payment::kAuto, moves);
    std::vector<RankedAction> ranked;
    moves.for_each(board, [&](Action action) {
      State next = state;
      hide_bids(next, mover);
      apply_unchecked(board, next, Payment::kAuto, action);
      ranked.push_back({action, mean_of_playouts(board, next, rng), kPlayouts, true});
    });
    std::ranges::stable_sort(ranked, std::greater{}, [mover](const RankedAction& entry) {
      return entry.forecast.scores[mover];
    });
    return ranked;
  }

  Prospect foresee(const Board& board, const State& state, Seat seat, int /*percent*/, Rng& rng,
                   const std::atomic<bool>* /*stop*/) override {
    State seen = state;
    hide_bids(seen, seat);
    const Forecast forecast = mean_of_playouts(board, seen, rng);
    return {forecast, forecast.scores[seat]};
  }
};

}  // namespace

std::unique_ptr<Bot> make_random_bot() { return std::make_unique<RandomBot>(); }

}  // namespace terra
