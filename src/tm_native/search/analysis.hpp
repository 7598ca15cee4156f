// Ranking a position's actions for a person to read.
#pragma once

#include <vector>

#include "search/bot.hpp"
#include "search/search.hpp"

namespace terra {

// Half of one decision's `budget` finds the best actions, and as much again goes to each of them.
// A budget of time is for the whole analysis.
[[nodiscard]] std::vector<RankedAction> rank_by_search(Search& search, const Question& question,
                                                       const Budget& budget);

// Each of the root's actions by the position at the end of its turn.
[[nodiscard]] std::vector<RankedAction> rank_at_a_glance(Search& search, const Board& board,
                                                         const State& state);

}  // namespace terra
