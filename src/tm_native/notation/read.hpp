// What one command means, as steps for the rules to accept or refuse.
#pragma once

#include <string_view>
#include <vector>

#include "notation/notation.hpp"
#include "rules/queries.hpp"

namespace terra::notation {

// One step, some number of times.
struct Reading {
  Action action = 0;
  int times = 1;
  int argument = 0;
};

// What `command` can mean for `seat`, to be tried in turn. There is at least one.
[[nodiscard]] std::vector<Reading> readings(const Game& game, Seat seat, std::string_view command);

// Whether the command has this form: see form.hpp.
[[nodiscard]] bool has_form(std::string_view command, std::string_view form);

// The site lets players throw goods away and dig nothing; the rules have no such moves.
[[nodiscard]] bool is_no_move(std::string_view command);

[[nodiscard]] bool is_legal(const Game& game, int action) noexcept;
// As price(), which needs a faction.
[[nodiscard]] Price price_for(const Board& board, const State& state, Seat seat, Action action);

}  // namespace terra::notation
