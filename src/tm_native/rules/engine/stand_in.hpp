// The set-up choices of a seat that resigned before the factions were settled. The others' choices
// and the scoring need it to have a faction, so it takes the cheapest and first of what is listed.
#pragma once

#include "rules/engine/list_turn.hpp"
#include "rules/engine/step.hpp"

namespace terra::TM_ISA {

inline void stand_in(const Play& play) {
  State& state = play.state;
  const Seat seat = state.current_player;
  Moves moves;
  clear_moves(moves);
  list_outside_actions({play.board, state, state.players[seat], moves});
  const auto price_of = [](Decoded it) { return it.kind == Kind::kBid ? it.index % 64 : 0; };
  Decoded choice;
  moves.for_each(play.board, [&](Action action) {
    const Decoded move = kDecoded[action];
    if (choice.kind == Kind::kUnused || price_of(move) < price_of(choice)) choice = move;
  });
  // Not logged, as income is not: it follows from the resignation.
  Play own = play;
  if (choice.kind == Kind::kFavor) {
    take_favor(own, seat, choice.index);
  } else if (!kFans || !take_own_step(own, seat, choice)) {
    take_rare_step(own, seat, choice);
  }
}

}  // namespace terra::TM_ISA
