// Ledger notation: commands as steps for the rules to accept or refuse, and steps as commands.
// Text is UTF-8, in which no white space but single spaces and line feeds may stand.
#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "rules/game.hpp"

namespace terra::notation {

// A command that cannot be read or played.
struct Refused : std::invalid_argument {
  explicit Refused(const std::string& reason, std::string_view kind = "not_allowed")
      : invalid_argument(reason), code(kind) {}

  std::string_view code;  // "unreadable", or one of refusal_code()
};

using Commands = std::vector<std::string>;

// Reading

// The commands of a line. Two equal gains in a row are one, as in `+FIRE. +FIRE`.
[[nodiscard]] Commands split(std::string_view line);
[[nodiscard]] bool is_command(std::string_view text);
// The seat of a faction, or of `player2`.
[[nodiscard]] Seat seat_of(const State& state, std::string_view name);
// The one action that `text` means, legal or not: the inverse of spelled().
[[nodiscard]] Action parse(const Game& game, std::string_view text);

// Playing. `log` receives the steps and their events. If a command is refused, those before it
// stay applied.

// Lines of commands as people type them: see `Game.play`.
void play(Game& game, Log& log, std::string_view lines, bool strict);
// A seat's commands from a record. In a ledger, spades must be in hand.
void run(Game& game, Log& log, Seat seat, const Commands& commands, bool as_ledger);
// Whether run() must be given the next command with this one: a `dig` may be part of it.
[[nodiscard]] bool waits_for_next(const State& state, std::string_view command);
// Ends the turn under way, if it has had its action and leaves nothing to choose.
void end_turn(Game& game, Log& log);

// Writing

// An action in no position: `leech`. Refuses an id that the board has no use for.
[[nodiscard]] std::string text_of(const Board& board, int action);
// An action as a ledger would write it here: `leech 2 from auren`, `dig 1. build E6`.
[[nodiscard]] std::string spelled(const Game& game, int action);
// Appends the commands for a step that is about to be applied.
void spell(const Board& board, const State& state, Step step, Commands& commands);
// Runs of one burn, conversion or purchase as one command each.
[[nodiscard]] Commands merged(const Commands& commands);
[[nodiscard]] std::string joined(const Commands& commands);

// A turn or an answer of a game that was played.
struct Move {
  Seat seat = 0;
  Faction faction = kNoFaction;  // after the move
  int round = 0;
  std::size_t first_step = 0;
  std::string text;
};

// Whether the rules take this step by themselves: there is nothing to decide.
[[nodiscard]] bool is_forced(const Game& game, Step step);
[[nodiscard]] std::vector<Move> moves_of(const Board& board, const State& start,
                                         std::span<const Step> steps);

}  // namespace terra::notation
