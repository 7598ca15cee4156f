// The functions behind terramystica_api.h that need no Python.
#pragma once

#include <terramystica_api.h>

#include <algorithm>
#include <cstdint>

#include "rules/game.hpp"
#include "rules/queries.hpp"
#include "search/bidding.hpp"

namespace terra {

static_assert(sizeof(Game) <= sizeof(tm_position) && alignof(Game) <= alignof(tm_position));
static_assert(TM_NUM_ACTIONS == kNumActions && TM_MAX_PLAYERS == kMaxPlayers);

inline Game& game_in(tm_position* position) noexcept {
  return *reinterpret_cast<Game*>(position->opaque);
}

inline const Game& game_in(const tm_position* position) noexcept {
  return *reinterpret_cast<const Game*>(position->opaque);
}

// Everything but `load`, `to_game` and `new_evaluator`.
inline void fill_function_table(tm_api& api) noexcept {
  api.version = TM_API_VERSION;
  api.legal_actions = [](const tm_position* position, std::uint16_t* actions) {
    const Game& game = game_in(position);
    Moves moves;
    legal_moves(*game.board, game.state, game.payment, moves);
    moves.for_each(*game.board, [&](Action action) { *actions++ = action; });
    return moves.size();
  };
  api.apply = [](tm_position* position, int action) {
    Game& game = game_in(position);
    Moves moves;
    legal_moves(*game.board, game.state, game.payment, moves);
    if (!moves.contains(*game.board, action)) return -1;
    apply_unchecked(*game.board, game.state, game.payment, static_cast<Action>(action));
    return 0;
  };
  api.apply_unchecked = [](tm_position* position, int action) {
    Game& game = game_in(position);
    apply_unchecked(*game.board, game.state, game.payment, static_cast<Action>(action));
  };
  api.play_random = [](tm_position* position, std::uint64_t seed) {
    Game& game = game_in(position);
    Rng rng(seed);
    Tally tally;
    play_random(*game.board, game.state, game.payment, rng, tally);
  };
  api.players = [](const tm_position* position) -> int {
    return game_in(position).state.player_count;
  };
  api.current_player = [](const tm_position* position) {
    const State& state = game_in(position).state;
    return state.is_over() ? -1 : int{state.current_player};
  };
  api.round = [](const tm_position* position) -> int { return game_in(position).state.round; };
  api.key = [](const tm_position* position) {
    return position_key(*game_in(position).board, game_in(position).state);
  };
  api.scores = [](const tm_position* position, int* scores) {
    for (const Player& player : game_in(position).state.players) *scores++ = player.vp;
  };
  api.projected_scores = [](const tm_position* position, int* scores) {
    std::ranges::copy(projected_scores(*game_in(position).board, game_in(position).state), scores);
  };
  api.player = [](const tm_position* position, int seat, tm_player* out) {
    const State& state = game_in(position).state;
    const Player& player = state.players[seat];
    const Goods goods = income(state, static_cast<Seat>(seat));
    *out = {.vp = player.vp,
            .coins = player.coins,
            .workers = player.workers,
            .priests = player.priests,
            .income_coins = goods.coins,
            .income_workers = goods.workers,
            .income_priests = goods.priests,
            .income_power = goods.power,
            .shipping = player.shipping,
            .digging = player.digging};
    std::ranges::copy(player.bowls, out->power);
    std::ranges::copy(player.cults, out->cults);
    std::ranges::copy(player.built, out->buildings);
  };
  api.largest_network = [](const tm_position* position, int seat) {
    const Game& game = game_in(position);
    return largest_network(*game.board, game.state, static_cast<Seat>(seat));
  };
  api.free_evaluator = [](tm_evaluator* evaluator) {
    std::default_delete<Judge>()(reinterpret_cast<Judge*>(evaluator));
  };
  api.evaluate = [](tm_evaluator* evaluator, const tm_position* position, double* scores,
                    double* wins) {
    const Game& game = game_in(position);
    const Forecast forecast =
        forecast_of(*game.board, game.state, *reinterpret_cast<Judge*>(evaluator));
    for (int seat = 0; seat < kMaxPlayers; ++seat) {
      scores[seat] = static_cast<double>(forecast.scores[seat]) / kVp;
      wins[seat] = static_cast<double>(forecast.wins[seat]) / kCertain;
    }
  };
}

}  // namespace terra
