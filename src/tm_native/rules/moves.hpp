// The legal actions of a position, held as bit sets so that listing them writes no list.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "board/board.hpp"
#include "rules/action.hpp"

namespace terra {

// Every plane in `planes` on every hex in `hexes`. No two groups share an action.
struct MoveGroup {
  std::uint64_t low, high;  // the hexes; a Bitboard member would be zeroed on every listing
  std::uint32_t planes;
  std::uint32_t end;  // actions in this group and those before it

  [[nodiscard]] constexpr Bitboard hexes() const noexcept { return {low, high}; }
};

// Left uninitialised on purpose: legal_moves() writes all that is read.
struct Moves {
  static constexpr int kRareWords = (id::kOnHex - 128) / 64;
  static constexpr int kMaxGroups = 40;

  std::array<std::uint64_t, 2> common;  // ids 0 to 127
  std::uint32_t group_count;
  std::uint32_t on_hexes;                      // actions in all groups
  std::uint32_t rare_count;                    // actions in `rare`
  std::array<std::uint64_t, kRareWords> rare;  // ids 128 to 575; valid only if rare_count > 0
  std::array<MoveGroup, kMaxGroups> groups;

  [[nodiscard]] int size() const noexcept {
    return std::popcount(common[0]) + std::popcount(common[1]) +
           static_cast<int>(on_hexes + rare_count);
  }

  [[nodiscard]] bool contains(const Board& board, int action) const noexcept {
    if (action < 0 || action >= id::kOnHex + kPlanes * kCells) return false;
    if (action < 128) return ((common[action / 64] >> (action % 64)) & 1U) != 0;
    if (action < id::kOnHex) {
      return rare_count > 0 && ((rare[action / 64 - 2] >> (action % 64)) & 1U) != 0;
    }
    const int plane = (action - id::kOnHex) / kCells;
    const Hex hex = board.hex_of[kDecoded[action].cell];
    for (std::uint32_t i = 0; i < group_count; ++i) {
      if (((groups[i].planes >> plane) & 1U) != 0 && groups[i].hexes().has(hex)) return true;
    }
    return false;
  }

  // Calls visit(Action) once for each action, in ascending order.
  template <typename Visit>
  void for_each(const Board& board, Visit visit) const {
    const auto each_bit = [&](std::uint64_t bits, int first) {
      for (; bits != 0; bits &= bits - 1)
        visit(static_cast<Action>(first + std::countr_zero(bits)));
    };
    each_bit(common[0], 0);
    each_bit(common[1], 64);
    for (int word = 0; rare_count > 0 && word < kRareWords; ++word) {
      each_bit(rare[word], 128 + 64 * word);
    }
    if (group_count == 0) return;
    std::array<Bitboard, kPlanes> by_plane;
    std::uint32_t planes = 0;
    for (std::uint32_t i = 0; i < group_count; ++i) {
      planes |= groups[i].planes;
      for (std::uint32_t rest = groups[i].planes; rest != 0; rest &= rest - 1)
        by_plane[std::countr_zero(rest)] |= groups[i].hexes();
    }
    for (; planes != 0; planes &= planes - 1) {
      const int plane = std::countr_zero(planes);
      for (const Hex hex : by_plane[plane]) visit(hex_action(board, plane, hex));
    }
  }
};

}  // namespace terra
