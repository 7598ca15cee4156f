#include "search/bidding.hpp"

#include <algorithm>

namespace terra {
namespace {

Forecast forecast_as_it_is(const Board& board, const State& state, Judge& judge) {
  judge.look(board, state);
  return judge.forecast();
}

Forecast forecast_with(const Board& board, const State& state, const PerSeat<Bids>& lots,
                       Judge& judge) {
  return forecast_as_it_is(board, with_lots(board, state, lots), judge);
}

// The bidder gets `position` at `price`, and the others the rest for nothing.
Forecast forecast_after_bid(const Board& board, const State& state, int position, int price,
                            Judge& judge) {
  const int players = state.player_count;
  PerSeat<Bids> lots;
  for (int i = 0; i < players; ++i) {
    lots[(position + i) % players].holder = static_cast<Seat>((state.current_player + i) % players);
  }
  lots[position].price = static_cast<std::uint8_t>(price);
  return forecast_with(board, state, lots, judge);
}

// Open bids stand, and each of the other seats is as likely to get each of the other positions.
Forecast forecast_in_auction(const Board& board, const State& state, Judge& judge) {
  PerSeat<Bids> lots;
  std::vector<Seat> seats;
  std::vector<Seat> positions;
  for (Seat index = 0; index < state.player_count; ++index) lots[index] = state.bids(index);
  for (Seat index = 0; index < state.player_count; ++index) {
    if (lots[index].holder == kNobody) positions.push_back(index);
    if (std::ranges::count(lots, index, &Bids::holder) == 0) seats.push_back(index);
  }
  Forecast mean;
  const auto count = static_cast<int>(seats.size());
  for (int shift = 0; shift < count; ++shift) {
    for (int i = 0; i < count; ++i) lots[positions[i]].holder = seats[(i + shift) % count];
    const Forecast forecast = forecast_with(board, state, lots, judge);
    for (Seat seat = 0; seat < state.player_count; ++seat) {
      mean.scores[seat] += forecast.scores[seat] / count;
      mean.wins[seat] += forecast.wins[seat] / count;
    }
  }
  return mean;
}

// In self-play the factions are drawn, so a judge overrates a seat that may still choose.
State with_picks_made(const Board& board, State state, Judge& judge) {
  std::vector<Promise> picks;
  while (state.phase == Phase::kFactions) {
    judge.look(board, state);
    judge.list(Breadth::kUsual, picks);
    judge.weigh(picks);
    apply_unchecked(board, state, Payment::kAuto,
                    std::ranges::min(picks, is_more_promising).action);
  }
  return state;
}

std::vector<RankedAction> rank_nominations(const Board& board, const State& state, Judge& judge) {
  const Forecast forecast = forecast_of(board, state, judge);
  std::vector<Promise> promises;
  Moves moves;
  legal_moves(board, state, Payment::kAuto, moves);
  moves.for_each(board, [&](Action action) { promises.push_back({action}); });
  judge.look(board, state);
  judge.weigh(promises);
  std::ranges::sort(promises, is_more_promising);
  std::vector<RankedAction> ranked;
  ranked.reserve(promises.size());
  for (const Promise& each : promises) ranked.push_back({each.action, forecast});
  return ranked;
}

}  // namespace

State with_lots(const Board& board, const State& state, const PerSeat<Bids>& lots) {
  State closed = state;
  closed.rules.auction = Auction::kOpen;
  for (Seat position = 0; position < state.player_count; ++position) {
    closed.players[position].keep(
        Bids{.holder = lots[position].holder, .price = lots[position].price});
  }
  resume(board, closed);
  return closed;
}

Forecast forecast_of(const Board& board, const State& state, Judge& judge) {
  if (state.phase == Phase::kFactions) {
    const State picked = with_picks_made(board, state, judge);
    return is_before_bids(picked) ? forecast_in_auction(board, picked, judge)
                                  : forecast_as_it_is(board, picked, judge);
  }
  if (is_before_bids(state)) return forecast_in_auction(board, state, judge);
  // The judges learn under auto payment, which never waits for a `done` that is the only choice.
  if (state.turn.started != 0 && state.turn.actions_left == 0) {
    Moves moves;
    legal_moves(board, state, Payment::kAuto, moves);
    if (moves.size() == 1 && moves.contains(board, id::kDone)) {
      State next = state;
      apply_unchecked(board, next, Payment::kAuto, id::kDone);
      return forecast_as_it_is(board, next, judge);
    }
  }
  return forecast_as_it_is(board, state, judge);
}

std::vector<RankedAction> rank_in_auction(const Board& board, const State& state,
                                          std::span<const Action> others, const BotSpec& spec,
                                          Judge& judge, const std::atomic<bool>* stop) {
  if (state.phase != Phase::kAuction) return rank_nominations(board, state, judge);
  const Seat bidder = state.current_player;
  const PerSeat<int> worths =
      worths_of_lots(board, state, spec, judge, trials_of(spec), spec.threads, stop);
  const int worst = *std::min_element(worths.begin(), worths.begin() + state.player_count);
  Moves moves;
  legal_moves(board, state, Payment::kAuto, moves);
  std::vector<RankedAction> bids;
  const auto add_bid = [&](int position, int price) {
    const auto action = static_cast<Action>(id::kBid + 64 * position + price);
    if (std::ranges::count(bids, action, &RankedAction::action) != 0) return;
    Forecast forecast = forecast_after_bid(board, state, position, price, judge);
    forecast.scores[bidder] = worths[position] - kVp * price;
    bids.push_back({action, forecast});
  };
  for (int position = 0; position < state.player_count; ++position) {
    // A sealed maximum is what the faction is worth over the worst; an open bid is the ask.
    const int worth = (worths[position] - worst + kVp / 2) / kVp;
    int price = state.rules.auction == Auction::kFast ? std::min(worth, kMaxPrice) : 0;
    while (price <= kMaxPrice && !moves.contains(board, id::kBid + 64 * position + price)) ++price;
    if (price <= kMaxPrice) add_bid(position, price);
  }
  std::ranges::stable_sort(bids, std::greater{}, [bidder](const RankedAction& bid) {
    return bid.forecast.scores[bidder];
  });
  // A lower sealed maximum would seem better, as nothing says whether it wins, so these come last.
  for (const Action action : others)
    add_bid(kDecoded[action].index / 64, kDecoded[action].index % 64);
  return bids;
}

}  // namespace terra
