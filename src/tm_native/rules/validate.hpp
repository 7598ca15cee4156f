// Whether a position that came from outside is safe to play.
#pragma once

#include <string>

#include "board/board.hpp"
#include "rules/state.hpp"

namespace terra {

// Empty if `state` is valid, else the field and the cause: "players[1].coins: ...". Safe on any
// bytes. Derived fields are ignored, so call it first, then refresh(), then resume().
[[nodiscard]] std::string validate(const Board& board, const State& state);

}  // namespace terra
