// Starting a game and playing it: the entry to the rules.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "board/board.hpp"
#include "rules/action.hpp"
#include "rules/log.hpp"
#include "rules/moves.hpp"
#include "rules/rng.hpp"
#include "rules/state.hpp"

namespace terra {

inline constexpr int kAnyTile = -1;
inline constexpr int kMaxStartingVp = 1000;

// What is fixed before a game. The seed draws the rest.
struct Setup {
  int players = 4;
  Rules rules;
  std::uint64_t seed = 0;
  std::vector<Faction> factions;  // by seat, or the nominations; empty if the players choose
  std::vector<int> round_tiles;   // empty, or six, of which any may be kAnyTile
  std::vector<int> bonus_tiles;   // up to players + 3, and one more for the Archivists
  FinalTile final_tile = FinalTile::kNone;
  std::vector<int> starting_vp;  // empty, or one for each seat
};

// Throws std::invalid_argument, with the reason, for a set-up that cannot be played.
[[nodiscard]] State new_game(const Board& board, const Setup& setup);

// Empty only once the game is over.
void legal_moves(const Board& board, const State& state, Payment payment, Moves& moves) noexcept;

// Plays a listed action for the current player, then settles. `log`, if given, receives the exact
// steps: auto payment's burns and conversions, the action, then whatever settle() did. It gets no
// events and no trace: for those, see apply_traced().
void apply_unchecked(const Board& board, State& state, Payment payment, Action action,
                     Log* log = nullptr);

// As apply_unchecked(), and slower: `log` also receives the events and the trace, as it does from
// settle() and apply_recorded().
void apply_traced(const Board& board, State& state, Payment payment, Action action, Log& log);

// Takes the steps that are nobody's decision: `done` when nothing else is legal, and declining an
// offer that is void. Needed only after apply_recorded() or a change of payment mode.
void settle(const Board& board, State& state, Payment payment, Log* log = nullptr);

// The entry for records and typed commands: the same rules with exact payment, but any seat may
// answer any of its offers or settle what it is owed at any time, the private ids are accepted,
// and nothing is settled: a turn ends only by `done` or a pass. That `done` lets an unused
// ordination or key lapse and takes the Witches' VP. Returns an empty string, or else the reason
// for refusing, with the state and the log unchanged. Any Step value is safe.
[[nodiscard]] std::string apply_recorded(const Board& board, State& state, Step step,
                                         Log* log = nullptr);

// Why `action`, which may be any integer, is not legal for `seat`: "witches cannot ...: ...".
[[nodiscard]] std::string explain(const Board& board, const State& state, Payment payment,
                                  Seat seat, int action);

// The `random` bot: uniform over the legal actions, but it passes only if nothing else is legal.
[[nodiscard]] Action random_action(const Board& board, const Moves& moves, Rng& rng) noexcept;

struct Tally {
  std::uint64_t turns = 0;      // main actions and passes
  std::uint64_t decisions = 0;  // choices between two or more actions
};

// Plays random_action() to the end of the game; the same draws as calling it step by step.
void play_random(const Board& board, State& state, Payment payment, Rng& rng,
                 Tally& tally) noexcept;

// Whether the legal `action` uses up a main action: what Tally counts as a turn.
[[nodiscard]] bool starts_action(const Board& board, const State& state, Action action) noexcept;

// Recomputes every derived field but current_player, which needs a valid state: see resume().
void refresh(const Board& board, State& state) noexcept;

// For a valid state made by hand: sets current_player, moving on through phases with nothing open.
void resume(const Board& board, State& state);

// A hash of the position, its board and its rules. VP by source is history, so it is left out.
[[nodiscard]] std::uint64_t position_key(const Board& board, const State& state) noexcept;
[[nodiscard]] bool same_position(const State& a, const State& b) noexcept;

// Sets the sealed maxima that others have given to 0.
void hide_bids(State& state, Seat viewer) noexcept;

// A position with what it needs to be played. The holder keeps the board alive.
struct Game {
  const Board* board = nullptr;
  Payment payment = Payment::kExact;
  State state;
};

}  // namespace terra
