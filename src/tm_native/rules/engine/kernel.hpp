// The hot entry points: list, apply and settle, and the random bot's loop.
#pragma once

#include "rules/engine.hpp"

namespace terra::TM_ISA {

template <Mode kMode>
TM_OUTLINE bool lists_only_done(const Board& board, const State& state) noexcept {
  Moves moves;
  list_moves<kMode>(board, state, moves);
  return moves.common[0] == bit64(id::kDone) && moves.size() == 1;
}

// Whether `done` is all that is left of a turn that has begun.
template <Mode kMode>
TM_INLINE bool turn_is_spent(const Board& board, const State& state) noexcept {
  const Turn& turn = state.turn;
  const Player& player = player_at(state, state.turn_player);
  if (turn.actions_left != 0 || turn.choices.any() || player.owed.any()) return false;
  const bool nothing_optional = kMode == Mode::kAuto && turn.digging.made_home[0] == kNoHex &&
                                (extras_of(state) | turn.held_back) == 0;
  if (!nothing_optional) return lists_only_done<kMode>(board, state);
  return !ask<&Abilities::has_free_action>(player.faction, false, board, state, player) ||
         state.has_passed(state.turn_player);
}

template <Mode kMode>
TM_INLINE void settle_turn(const Play& play, State& state, bool logs) {
  if (state.turn.started != 0) {
    if (!turn_is_spent<kMode>(play.board, state)) return;
    const Seat seat = state.turn_player;
    const bool goes_on = end_turn(play, state);
    if (logs) play.note(seat, id::kDone);
    if (goes_on && state.offer_count == 0 && !anyone_is_owed(state)) {  // as move_on() would find
      state.current_player = state.turn_player;
      return;
    }
  }
  move_on(play, state);
  while (state.offer_count != 0 && is_void(state, state.offers[0])) {
    const Seat seat = state.offers[0].to;
    decline_oldest_offer(play);
    if (logs) play.note(seat, id::kDecline);
    move_on(play, state);
  }
}

// An owed choice with one answer is nobody's decision, but a ledger still shows the step.
template <Mode kMode>
TM_OUTLINE void settle_forced_steps(Play& play) {
  State& state = play.state;
  while (!state.is_over()) {
    const Seat seat = state.current_player;
    const Player& player = state.players[seat];
    const int action = ask<&Abilities::forced_step>(player.faction, -1, player);
    if (action < 0) return;
    take_rare_step(play, seat, kDecoded[action]);
    if (play.log != nullptr) play.note(seat, action);
    settle_turn<kMode>(play, state, play.log != nullptr);
  }
}

// `state` and `logs` repeat what `play` holds, since that must be loaded again after every call.
template <Mode kMode>
TM_INLINE void settle_game(Play& play, State& state, bool logs) {
  settle_turn<kMode>(play, state, logs);
  if (plays_with(state, kVariableFactions)) settle_forced_steps<kMode>(play);
}

// The index of the set bit that has `rank` set bits below it.
TM_INLINE int nth_bit(std::uint64_t bits, unsigned rank) noexcept {
#ifdef TM_BUILDING_AVX2
  return std::countr_zero(_pdep_u64(bit64(static_cast<int>(rank)), bits));
#else
  for (; rank > 0; --rank) bits &= bits - 1;
  return std::countr_zero(bits);
#endif
}

TM_INLINE int nth_bit(std::uint64_t low, std::uint64_t high, unsigned rank) noexcept {
  const auto in_low = static_cast<unsigned>(std::popcount(low));
  const bool is_high = rank >= in_low;
  return (is_high ? 64 : 0) + nth_bit(is_high ? high : low, is_high ? rank - in_low : rank);
}

TM_OUTLINE Action nth_rare(const Moves& moves, unsigned rank) noexcept {
  int word = 0;
  for (; rank >= static_cast<unsigned>(std::popcount(moves.rare[word])); ++word) {
    rank -= static_cast<unsigned>(std::popcount(moves.rare[word]));
  }
  return static_cast<Action>(128 + 64 * word + nth_bit(moves.rare[word], rank));
}

// Adds 1 to `decisions` if there was a choice.
TM_INLINE Action pick_random(const Board& board, const Moves& moves, Rng& rng,
                             std::uint64_t& decisions) noexcept {
  constexpr std::uint64_t kPasses = bit64(id::kSpace) - 1;
  ++decisions;
  const std::uint64_t low = moves.common[0] & ~kPasses;
  const auto common = static_cast<unsigned>(std::popcount(low) + std::popcount(moves.common[1]));
  const unsigned others = common + moves.on_hexes + moves.rare_count;
  if (others <= 1) {
    const auto passes = static_cast<unsigned>(std::popcount(moves.common[0] & kPasses));
    decisions -= others + passes == 1 ? 1 : 0;
    if (others == 0) return static_cast<Action>(nth_bit(moves.common[0], rng.roll(passes)));
  }
  unsigned rank = rng.roll(others);
  if (rank < common) return static_cast<Action>(nth_bit(low, moves.common[1], rank));
  rank -= common;
  if (rank >= moves.on_hexes) return nth_rare(moves, rank - moves.on_hexes);

  const MoveGroup* group = moves.groups.data();
  while (group->end <= rank) ++group;
  rank = group->end - 1 - rank;
  const auto planes = static_cast<unsigned>(std::popcount(group->planes));
  const auto hex = static_cast<Hex>(nth_bit(group->low, group->high, rank / planes));
  return hex_action(board, nth_bit(group->planes, rank % planes), hex);
}

template <Mode kMode>
inline void play_out(const Board& board, State& state, Rng& shared_rng, Tally& tally) noexcept {
  Play play{board, state, nullptr, kMode == Mode::kAuto};
  Rng rng = shared_rng;
  Moves moves;
  std::uint64_t decisions = 0;
  while (!state.is_over()) {
    list_moves<kMode, true>(board, state, moves);
    do_step(play, state.current_player, pick_random(board, moves, rng, decisions));
    settle_game<kMode>(play, state, false);
  }
  shared_rng = rng;
  tally.turns += play.turns;
  tally.decisions += decisions;
}

inline void kernel_legal_moves(const Board& board, const State& state, Payment payment,
                               Moves& moves) noexcept {
  if (payment == Payment::kAuto) {
    list_moves<Mode::kAuto>(board, state, moves);
  } else {
    list_moves<Mode::kExact>(board, state, moves);
  }
}

TM_INLINE void settle_game(Play& play) {
  if (play.auto_pay) {
    settle_game<Mode::kAuto>(play, play.state, play.log != nullptr);
  } else {
    settle_game<Mode::kExact>(play, play.state, play.log != nullptr);
  }
}

TM_OUTLINE void apply_in_full(const Board& board, State& state, Payment payment, Action action,
                              Log* log) {
  Play play{board, state, log, payment == Payment::kAuto};
  take_step(play, state.current_player, action);
  settle_game(play);
}

// Searches play with auto payment and no log, which leaves less to keep across the step.
inline void kernel_apply(const Board& board, State& state, Payment payment, Action action,
                         Log* log) {
  if (log != nullptr || payment != Payment::kAuto)
    return apply_in_full(board, state, payment, action, log);
  Play play{board, state, nullptr, true};
  do_step(play, state.current_player, action);
  settle_game<Mode::kAuto>(play, state, false);
}

inline Action kernel_random_action(const Board& board, const Moves& moves, Rng& rng) noexcept {
  std::uint64_t decisions = 0;
  return pick_random(board, moves, rng, decisions);
}

inline void kernel_play_random(const Board& board, State& state, Payment payment, Rng& rng,
                               Tally& tally) noexcept {
  if (payment == Payment::kAuto) {
    play_out<Mode::kAuto>(board, state, rng, tally);
  } else {
    play_out<Mode::kExact>(board, state, rng, tally);
  }
}

inline constexpr Kernel kKernel{kernel_legal_moves, kernel_apply, kernel_random_action,
                                kernel_play_random, largest_network_of};

}  // namespace terra::TM_ISA
