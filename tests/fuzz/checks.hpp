// What the native fuzzers require of every position.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include "board/maps.hpp"
#include "rules/game.hpp"
#include "rules/queries.hpp"
#include "rules/validate.hpp"

namespace terra::fuzz {

inline void require(bool holds, const std::string& complaint) {
  if (holds) return;
  std::fprintf(stderr, "finding: %s\n", complaint.c_str());
  std::abort();
}

inline const Board& built_in(unsigned number) {
  static const std::vector<Board> boards = [] {
    std::vector<Board> all;
    for (const Map& map : kMaps) all.push_back(built_in_board(map.name));
    return all;
  }();
  return boards[number % boards.size()];
}

inline bool same_bytes(const State& a, const State& b) {
  return std::memcmp(&a, &b, sizeof(State)) == 0;
}

// Whatever play reaches must load again, with the same derived fields.
inline void check_loadable(const Board& board, const State& state) {
  const std::string fault = validate(board, state);
  require(fault.empty(), "play reached an invalid state: " + fault);
  State fresh = state;
  refresh(board, fresh);
  require(same_bytes(fresh, state), "a derived field is stale");
}

inline std::vector<Action> listed(const Board& board, const State& state, Payment payment) {
  Moves moves;
  legal_moves(board, state, payment, moves);
  std::vector<Action> actions;
  moves.for_each(board, [&](Action action) { actions.push_back(action); });
  require(static_cast<int>(actions.size()) == moves.size(), "the list and its size disagree");
  require(actions.empty() == state.is_over(), "a dead end");
  return actions;
}

// For the sanitizers to watch.
inline void ask_everything(const Board& board, const State& state, Hex hex) {
  (void)decision(state);
  (void)position_key(board, state);
  (void)projected_scores(board, state);
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    (void)reachable(board, state, seat);
    (void)largest_network(board, state, seat);
    (void)town_buildings(board, state, seat);
    (void)income(state, seat);
    (void)pass_vp(state, seat);
    if (board.cells.has(hex)) (void)spades_needed(board, state, seat, hex);
  }
}

}  // namespace terra::fuzz
