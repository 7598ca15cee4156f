// Sets of hexes as 128 bits, in two words so that every compiler builds them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace terra {

// A hex is its bit: cell (x, y) lies at (27y + x + 1) / 2, where x counts half hexes.
using Hex = std::uint8_t;
inline constexpr int kHexBits = 128;
inline constexpr Hex kNoHex = 127;  // never a cell, and empty in every per-hex table

struct Bitboard {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  [[nodiscard]] static constexpr Bitboard of(Hex hex) noexcept;
  [[nodiscard]] constexpr bool any() const noexcept { return (low | high) != 0; }
  [[nodiscard]] constexpr bool none() const noexcept { return !any(); }
  [[nodiscard]] constexpr bool has(Hex hex) const noexcept {
    return (((hex < 64 ? low : high) >> (hex & 63U)) & 1U) != 0;
  }
  [[nodiscard]] constexpr int count() const noexcept {
    return std::popcount(low) + std::popcount(high);
  }
  // The set must not be empty.
  [[nodiscard]] constexpr Hex first() const noexcept {
    return static_cast<Hex>(low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high));
  }
  [[nodiscard]] constexpr Bitboard without_first() const noexcept {
    return low != 0 ? Bitboard{low & (low - 1), high} : Bitboard{0, high & (high - 1)};
  }

  friend constexpr bool operator==(Bitboard, Bitboard) noexcept = default;
  friend constexpr Bitboard operator&(Bitboard a, Bitboard b) noexcept {
    return {a.low & b.low, a.high & b.high};
  }
  friend constexpr Bitboard operator|(Bitboard a, Bitboard b) noexcept {
    return {a.low | b.low, a.high | b.high};
  }
  // Set difference.
  friend constexpr Bitboard operator-(Bitboard a, Bitboard b) noexcept {
    return {a.low & ~b.low, a.high & ~b.high};
  }
  // Shifts take 1 to 63 places.
  friend constexpr Bitboard operator<<(Bitboard a, unsigned n) noexcept {
    return {a.low << n, (a.high << n) | (a.low >> (64 - n))};
  }
  friend constexpr Bitboard operator>>(Bitboard a, unsigned n) noexcept {
    return {(a.low >> n) | (a.high << (64 - n)), a.high >> n};
  }
  constexpr Bitboard& operator&=(Bitboard other) noexcept { return *this = *this & other; }
  constexpr Bitboard& operator|=(Bitboard other) noexcept { return *this = *this | other; }
  constexpr Bitboard& operator-=(Bitboard other) noexcept { return *this = *this - other; }

  // A set is its own iterator: `for (const Hex hex : set)` runs in reading order.
  [[nodiscard]] constexpr Bitboard begin() const noexcept { return *this; }
  [[nodiscard]] static constexpr Bitboard end() noexcept { return {}; }
  constexpr Hex operator*() const noexcept { return first(); }
  constexpr Bitboard& operator++() noexcept { return *this = without_first(); }
};

// Two loads are cheaper than choosing a word and shifting. Bytes past the last bit are empty.
inline constexpr std::array<Bitboard, 256> kSingleHexes = [] {
  std::array<Bitboard, 256> table{};
  for (unsigned bit = 0; bit < 64; ++bit) {
    table[bit].low = table[64 + bit].high = std::uint64_t{1} << bit;
  }
  return table;
}();

constexpr Bitboard Bitboard::of(Hex hex) noexcept { return kSingleHexes[hex]; }

// Every bit one step from a member of `hexes`; the caller masks it with real cells.
// Two rows take 27 bits, which puts a hex's neighbours at distances 1, 13 and 14 in any row.
// An unused bit parts each row from the next, so nothing wraps round the edge.
[[nodiscard]] constexpr Bitboard around(Bitboard hexes) noexcept {
  const Bitboard right = hexes << 1;
  const Bitboard pairs = hexes | right;
  return right | (hexes >> 1) | (pairs << 13) | (pairs >> 14);
}

}  // namespace terra
