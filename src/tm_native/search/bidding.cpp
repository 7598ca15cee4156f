#include "search/bidding.hpp"

#include <algorithm>

namespace terra {
namespace {

// Everyone's expected score if the bidder got `position` for nothing, and the others likewise.
PerSeat<int> scores_with(const Board& board, const State& state, int position,
                         Evaluator& evaluator) {
  const Seat players = state.player_count;
  State closed = state;
  closed.rules.auction = Auction::kOpen;
  for (int i = 0; i < players; ++i) {
    const auto holder = static_cast<Seat>((state.current_player + i) % players);
    closed.players[(position + i) % players].keep(Bids{.holder = holder});
  }
  resume(board, closed);
  PerSeat<int> scores{};
  for (Seat seat = 0; seat < players; ++seat) scores[seat] = evaluator.value(board, closed, seat);
  return scores;
}

}  // namespace

std::vector<RankedAction> rank_bids(const Board& board, const State& state, Evaluator& evaluator) {
  const Seat bidder = state.current_player;
  PerSeat<PerSeat<int>> scores{};
  int worst = INT32_MAX;
  for (int position = 0; position < state.player_count; ++position) {
    scores[position] = scores_with(board, state, position, evaluator);
    worst = std::min(worst, scores[position][bidder]);
  }
  Moves moves;
  legal_moves(board, state, Payment::kAuto, moves);
  std::vector<RankedAction> bids;
  for (int position = 0; position < state.player_count; ++position) {
    // A sealed maximum is what the faction is worth over the worst; an open bid is the ask.
    const int worth = (scores[position][bidder] - worst + kVp / 2) / kVp;
    const int first = id::kBid + 64 * position;
    int price = state.rules.auction == Auction::kFast ? std::min(worth, kMaxPrice) : 0;
    while (price <= kMaxPrice && !moves.contains(board, first + price)) ++price;
    if (price > kMaxPrice) continue;
    scores[position][bidder] -= kVp * price;
    bids.push_back({static_cast<Action>(first + price), scores[position]});
  }
  std::ranges::stable_sort(bids, [bidder](const RankedAction& a, const RankedAction& b) {
    return a.scores[bidder] > b.scores[bidder];
  });
  return bids;
}

}  // namespace terra
