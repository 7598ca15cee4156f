// Play out of turn, for hosts: several seats may have something to decide at once.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/game.hpp"

namespace terra {

// The seats that may act now, a bit each. Beside the current player they are whoever has sealed
// bids to give, an offer to answer or the reward of an answer to choose, and the player whose turn
// is next if only others have yet to answer.
[[nodiscard]] unsigned waiting_seats(const State& state) noexcept;

// A valid position in which `seat` is the current player, and is asked what it is asked in `state`.
// What the engine would ask others first is left out. Nothing if the seat is not waiting.
[[nodiscard]] std::optional<State> as_asked(const State& state, Seat seat) noexcept;

// The same for a step of a record, which may come in any order: a position that lists its action.
[[nodiscard]] std::optional<State> as_decided(const Game& game, Step step) noexcept;

// The exact steps for apply_recorded() by which `seat` plays `action`; none if it is not legal.
[[nodiscard]] std::vector<Step> steps_for(const Game& game, Seat seat, int action);

// Why `action`, which may be any integer, is not legal for `seat`, in words and as a stable code.
[[nodiscard]] std::string explain_for(const Game& game, Seat seat, int action);
[[nodiscard]] std::string_view refusal_code(const Game& game, Seat seat, int action) noexcept;

}  // namespace terra
