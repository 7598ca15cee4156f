// Many continuations of one position.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "rules/game.hpp"
#include "search/bot.hpp"

namespace terra {

// Fills `scores` with a row of final VP by seat for each continuation, in which `bot` plays every
// seat with auto payment. Row i depends on `seed` and i alone. The rows are void once `stop` is
// set.
void playouts(const Board& board, const State& state, const BotSpec& bot, std::uint64_t seed,
              int threads, std::span<std::int32_t> scores, const std::atomic<bool>& stop);

}  // namespace terra
