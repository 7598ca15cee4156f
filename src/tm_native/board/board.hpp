// A map with everything about it that play never changes. Immutable once built.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "board/bitboard.hpp"
#include "board/terrain.hpp"

namespace terra {

inline constexpr int kRows = 9;
inline constexpr int kColumns = 13;
inline constexpr int kCells = kRows * kColumns;  // a cell is row * 13 + column
inline constexpr int kMaxShipping = 6;           // the Mermaids' top level with BON4
inline constexpr int kMaxJump = 5;               // a carpet of range 4 lands at distance 5

// Bits from a bridge's upper end to its lower end: down-left, down-right, straight down.
inline constexpr std::array<unsigned, 3> kBridgeSpans{12, 15, 27};

template <typename T>
using PerHex = std::array<T, kHexBits>;

struct Board {
  // `layout` holds one letter a cell (YUKBGSR, I for river, N for no hex), top row first, and
  // `first_letter` names that row. Throws std::invalid_argument for any other letter or shape.
  explicit Board(std::vector<std::string> layout, char first_letter = 'A');

  [[nodiscard]] std::string name(Hex hex) const;          // "E6", "r20"; empty if no such hex
  [[nodiscard]] Hex find(std::string_view wanted) const;  // in any letter case, else kNoHex
  [[nodiscard]] int distance(Hex a, Hex b) const noexcept;
  [[nodiscard]] int half_column(Hex hex) const noexcept;  // x: short rows are indented by 1
  [[nodiscard]] int row(Hex hex) const noexcept { return cell_of[hex] / kColumns; }

  Bitboard cells, land, river, edge;
  Bitboard shore;                        // land that touches a river
  std::array<Bitboard, kColors> colors;  // as printed
  // Upper ends of bridge sites by span, and of those that the Bridge Tower may span over land.
  std::array<Bitboard, 3> bridge_sites, tower_sites;
  std::array<Bitboard, 3> rim_sites;  // over land and along the map's edge, which is no site

  int scarcest_shore = 0;  // the fewest shore hexes that any colour has

  PerHex<Bitboard> neighbors;
  // [s][hex]: the hexes beside a chain of 1 to s river hexes that starts beside `hex`.
  std::array<PerHex<Bitboard>, kMaxShipping + 1> shipping;
  // [d][hex]: the land at a distance of 1 to d.
  std::array<PerHex<Bitboard>, kMaxJump + 1> within;

  PerHex<std::uint8_t> cell_of{};
  std::array<Hex, kCells> hex_of{};  // kNoHex where the board has none

  std::vector<std::string> rows;
  char first_row;
  bool first_row_is_long = true;
  std::uint64_t key = 0;  // a hash of the layout and its lettering
};

}  // namespace terra
