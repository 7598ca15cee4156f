// Bidding for factions.
#pragma once

#include <vector>

#include "search/bot.hpp"
#include "search/evaluator.hpp"

namespace terra {

// The bids worth making in an auction, best first. They rest on public facts alone.
[[nodiscard]] std::vector<RankedAction> rank_bids(const Board& board, const State& state,
                                                  Evaluator& evaluator);

}  // namespace terra
