// Writes the moves of played games for their records, without making a Python object of each.
#pragma once

#include <span>
#include <string>

#include "rules/game.hpp"

namespace terra {

// The entries of a stored record's "moves", as records/stored.py writes them: a test holds the two
// to the same bytes. Throws std::invalid_argument for a refused step.
[[nodiscard]] std::string stored_moves(const Board& board, const State& start,
                                       std::span<const Step> steps);

}  // namespace terra
