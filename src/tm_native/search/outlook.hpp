// What the inputs of every version of the network are built on. Trained weights depend on it.
#pragma once

#include "rules/engine.hpp"

namespace terra::TM_ISA {

// The player as they will next act: after a pass, that is with the coming round's income.
struct Outlook {
  const State& state;
  Seat seat;
  Player player;
  int stage;
  bool waiting;
  bool own_turn;
  int spades_due = 0;
};

TM_INLINE Outlook outlook_of(const State& state, Seat seat) noexcept {
  const bool waiting = state.has_passed(seat) && state.phase != Phase::kIncome;
  const bool own_turn = state.turn.started != 0 && state.turn_player == seat;
  Outlook outlook{state, seat, state.players[seat], state.round, waiting, own_turn, 0};
  if (!waiting || (state.round == 0 && outlook.player.bonus == kNoBonus)) return outlook;
  Player& player = outlook.player;
  player.used = 0;
  if (++outlook.stage > kRounds) return outlook;
  if (state.phase == Phase::kActions && !bends<&Abilities::forgoes_cult_bonus>(player.faction)) {
    const int times = cult_bonus_places(state.round_tile(), player) / state.round_tile().per;
    gain(player, state.round_tile().goods * times);
    outlook.spades_due = state.round_tile().spades * times;
  }
  if (player.faction >= kFirstFanFaction)
    tell<&Abilities::on_income>(player.faction, Trace{}, player);
  gain(player, income_of(player));
  return outlook;
}

TM_INLINE std::uint64_t fold(std::uint64_t hash, Bitboard hexes) noexcept {
  hash = (std::rotl(hash, 29) ^ hexes.low) * 0x9e3779b97f4a7c15U;
  return (std::rotl(hash, 29) ^ hexes.high) * 0xbf58476d1ce4e5b9U;
}

inline Bitboard reach_at(const Board& board, const State& state, const Player& player,
                         Bitboard from, int shipping) noexcept {
  Bitboard reach;
  for (const Hex hex : from) reach |= reach_from(board, state, player, shipping, hex);
  return reach;
}

inline std::uint64_t fold_bridges(std::uint64_t key, const State& state) noexcept {
  std::uint64_t sum = 0;
  for (const Player& player : state.players) {
    for (const Bridge& bridge : player.bridges) {
      if (bridge.upper == kNoHex) break;
      sum += mix(256U * bridge.upper + bridge.lower);
    }
  }
  return fold(key, {sum, 0});
}

}  // namespace terra::TM_ISA
