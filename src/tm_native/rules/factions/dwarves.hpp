// The Dwarves tunnel. From their Great Tunnel a tunnel skips two hexes, and once it is placed the
// spades of a cult bonus may go through one tunnel, for nothing.
#pragma once

#include "rules/factions/jumps.hpp"

namespace terra::TM_ISA {
namespace dwarves {

inline constexpr int kGreatTunnelDistance = 3;

TM_INLINE Bitboard landings(const Board& board, const Player& player, Hex hex) noexcept {
  if (hex == player.landscape) return board.within[kGreatTunnelDistance][hex];
  return jumps::landings(board, player, hex);
}

TM_INLINE Bitboard reach_from(const Board& board, const State& state, const Player& player,
                              int /*shipping*/, Hex hex) noexcept {
  return adjacent(board, state, hex) | landings(board, player, hex);
}

inline Bitboard cult_bonus_reach(const State& state, const Player& player) noexcept {
  return player.has_landscape() ? player.reach : jumps::cult_bonus_reach(state, player);
}

TM_INLINE Bitboard network_links(const Board& board, const State& /*state*/, const Player& player,
                                 Hex hex) noexcept {
  const Bitboard great = board.within[kGreatTunnelDistance][hex] & Bitboard::of(player.landscape);
  return landings(board, player, hex) | great;
}

inline Bounds bounds(const State& /*state*/, const Player& /*player*/) noexcept {
  return {.least_range = jumps::kFirstRange, .range = jumps::kFirstRange};
}

}  // namespace dwarves

template <>
inline constexpr Abilities kAbilities<kDwarves>{
    .on_start = jumps::on_start,
    .reach_from = dwarves::reach_from,
    .cult_bonus_reach = dwarves::cult_bonus_reach,
    .network_links = dwarves::network_links,
    .price_jump = jumps::price_jump,
    .list_terraform = jumps::list_terraform,
    .bounds = dwarves::bounds,
};

}  // namespace terra::TM_ISA
