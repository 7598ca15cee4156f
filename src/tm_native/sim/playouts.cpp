#include "sim/playouts.hpp"

#include <cstddef>

#include "search/thread_pool.hpp"
#include "sim/match.hpp"

namespace terra {

void playouts(const Board& board, const State& state, const BotSpec& bot, std::uint64_t seed,
              int threads, std::span<std::int32_t> scores, const std::atomic<bool>& stop) {
  const Table table{
      .board = &board, .setups = {}, .position = state, .random_picks = false, .entrants = {{bot}}};
  const std::size_t players = state.player_count;
  const std::size_t grain = bot.kind == BotKind::kRandom ? 64 : 1;
  ThreadPool(threads).run(scores.size() / players, grain, [&](std::size_t begin, std::size_t end) {
    if (stop) return;
    Match match(table, false);
    for (std::size_t row = begin; row < end && !stop; ++row) {
      match.start(derive_seed(seed, row), Lineup{});
      match.advance(stop);
      for (std::size_t seat = 0; seat < players; ++seat) {
        scores[row * players + seat] = match.state().players[seat].vp;
      }
    }
  });
}

}  // namespace terra
