// The Halflings' VP for spades and their stronghold's spades are in their row.
// A hex beside their Driller takes a spade fewer.
#pragma once

#include "rules/engine/geography.hpp"

namespace terra::TM_ISA {
namespace halflings {

TM_INLINE Bitboard spade_discount(const Board& board, const State& state,
                                  const Player& player) noexcept {
  return player.has_landscape() ? adjacent(board, state, player.landscape) : Bitboard{};
}

}  // namespace halflings

template <>
inline constexpr Abilities kAbilities<kHalflings>{
    .spade_discount = halflings::spade_discount,
};

}  // namespace terra::TM_ISA
