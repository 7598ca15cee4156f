#include "search/random_bot.hpp"

#include <algorithm>

namespace terra {
namespace {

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
    constexpr int kPlayouts = 20;
    const Seat mover = state.current_player;
    Moves moves;
    legal_moves(board, state, Payment::kAuto, moves);
    std::vector<RankedAction> ranked;
    moves.for_each(board, [&](Action action) {
      RankedAction entry{.action = action, .visits = kPlayouts, .is_searched = true};
      for (int i = 0; i < kPlayouts; ++i) {
        State end = state;
        Tally tally;
        hide_bids(end, mover);
        apply_unchecked(board, end, Payment::kAuto, action);
        play_random(board, end, Payment::kAuto, rng, tally);
        PerSeat<int> scores{};
        for (Seat seat = 0; seat < end.player_count; ++seat)
          scores[seat] = end.players[seat].vp * kVp;
        const PerSeat<int> wins = win_chances(end, scores, 0);
        for (Seat seat = 0; seat < end.player_count; ++seat) {
          entry.forecast.scores[seat] += scores[seat] / kPlayouts;
          entry.forecast.wins[seat] += wins[seat] / kPlayouts;
        }
      }
      ranked.push_back(entry);
    });
    std::ranges::stable_sort(ranked, std::greater{}, [mover](const RankedAction& entry) {
      return entry.forecast.scores[mover];
    });
    return ranked;
  }
};

}  // namespace

std::unique_ptr<Bot> make_random_bot() { return std::make_unique<RandomBot>(); }

}  // namespace terra
