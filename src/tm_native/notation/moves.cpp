// A game's steps, grouped as people see them.
#include <bit>

#include "notation/notation.hpp"

namespace terra::notation {
namespace {

bool answers_an_offer(Action action) noexcept {
  return action == id::kLeech || action == id::kDecline || action == id::kCampCoin;
}

}  // namespace

bool is_forced(const Game& game, Step step) {
  if (step.action != id::kDone && step.action != id::kDecline &&
      step.action != id::kUnlock + kTakePriest) {
    return false;
  }
  State trial = game.state;
  Log log;
  settle(*game.board, trial, game.payment, &log);
  return !log.steps.empty() &&
         std::bit_cast<std::uint32_t>(log.steps[0]) == std::bit_cast<std::uint32_t>(step);
}

std::vector<Move> moves_of(const Board& board, const State& start, std::span<const Step> steps) {
  Game game{&board, Payment::kExact, start};
  State& state = game.state;
  std::vector<Move> moves;
  moves.reserve(steps.size());
  Commands commands;
  for (std::size_t index = 0; index < steps.size();) {
    Move move{.seat = steps[index].seat, .round = state.round, .first_step = index};
    commands.clear();
    for (bool closed = false; index < steps.size(); ++index) {
      const Step step = steps[index];
      if (step.action != id::kDone && !is_forced(game, step)) {
        if (!commands.empty() &&
            (closed || step.seat != move.seat || answers_an_offer(step.action)))
          break;
        move.seat = step.seat;
        spell(board, state, step, commands);
      }
      const Phase phase = state.phase;
      const std::string refusal = apply_recorded(board, state, step);
      if (!refusal.empty()) throw Refused(refusal);
      const bool spending = state.phase == phase && state.players[move.seat].owed.spades != 0;
      closed = closed || (state.turn.started == 0 && !spending);
    }
    move.faction = state.players[move.seat].faction;
    if (commands.empty()) commands.emplace_back("done");
    move.text = commands.size() == 1 ? std::move(commands[0]) : joined(merged(commands));
    moves.push_back(std::move(move));
  }
  return moves;
}

}  // namespace terra::notation
