// The engine's check on itself, for tests and fuzzers.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rules/game.hpp"

namespace terra {

// Empty, or what is wrong with a position that the engine has produced: it must be valid, its
// derived fields must equal recomputed ones, and it must have a legal action or be over.
[[nodiscard]] std::string check_invariants(const Board& board, const State& state);

// Plays random_action() to the end of the game, appending each to `played`. After every action it
// checks the invariants, that priests, buildings and tiles are conserved, that the logged steps
// replay to the same position, and that their trace accounts for all goods, tokens and VP. Stops at
// the first fault and returns it.
[[nodiscard]] std::string audit_random_game(Game game, std::uint64_t seed,
                                            std::vector<Action>& played);

}  // namespace terra
