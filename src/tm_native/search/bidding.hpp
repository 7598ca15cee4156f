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

// What each seat can expect in any position. It rests on public facts alone.
[[nodiscard]] Forecast forecast_of(const Board& board, const State& state, Judge& judge);

// The nominations or bids worth making, and the legal actions `others`, best first.
[[nodiscard]] std::vector<RankedAction> rank_in_auction(const Board& board, const State& state,
                                                        std::span<const Action> others,
                                                        Judge& judge);

}  // namespace terra
