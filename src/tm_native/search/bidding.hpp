// Nominating and bidding. The judges know only games whose factions have been handed out.
#pragma once

#include <span>
#include <vector>

#include "search/bot.hpp"

namespace terra {

// Whether an auction is under way or still to come.
[[nodiscard]] constexpr bool is_before_bids(const State& state) noexcept {
  return state.rules.auction != Auction::kNone && state.phase <= Phase::kAuction;
}

// The game if each position of the auction went to that seat at that price.
[[nodiscard]] State with_lots(const Board& board, const State& state, const PerSeat<Bids>& lots);

// What each seat can expect in any position. It rests on public facts alone.
[[nodiscard]] Forecast forecast_of(const Board& board, const State& state, Judge& judge);

// The nominations or bids worth making, and the legal actions `others`, best first.
[[nodiscard]] std::vector<RankedAction> rank_in_auction(const Board& board, const State& state,
                                                        std::span<const Action> others,
                                                        const BotSpec& spec, Judge& judge,
                                                        const std::atomic<bool>* stop);

}  // namespace terra
