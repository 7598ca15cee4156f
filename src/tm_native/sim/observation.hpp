// A position as numbers for a network, seen from one seat. docs/batch.md has the layouts.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "board/board.hpp"
#include "rules/state.hpp"

namespace terra {

// Trained networks depend on a layout and its scales: any change to them needs a new version.
// Version 2 adds what the fan factions need.
enum class Form : std::uint8_t { kFull, kCompact, kFull2, kCompact2 };

[[nodiscard]] constexpr bool is_compact(Form form) noexcept {
  return form == Form::kCompact || form == Form::kCompact2;
}
[[nodiscard]] constexpr bool shows_fans(Form form) noexcept { return form >= Form::kFull2; }

struct Field {
  std::string name;
  int first = 0;
  int size = 0;
};

struct ObservationLayout {
  std::vector<Field> planes, vector;
  int plane_count = 0;
  int vector_size = 0;
  std::vector<float> scales;  // for each number of the vector, a power of two
};

// Only the compact form depends on `players`, which must be a number that can play.
[[nodiscard]] const ObservationLayout& observation_layout(Form form = Form::kFull,
                                                          int players = kMaxPlayers);

// Room for observations, a row each, `stride` bytes apart. Without data, that part is left out.
struct Rows {
  std::byte* data = nullptr;
  std::ptrdiff_t stride = 0;
};

struct ObservationArrays {
  // kPlain is uint8 for the planes and int16 for the vector.
  enum class Type : std::uint8_t { kPlain, kHalf, kFloat, kDouble };

  Form form = Form::kFull;
  Type type = Type::kPlain;
  bool scaled = false;  // not with kPlain
  Rows planes, vectors;
};

// Overwrites a row of `arrays`. `viewer` must be in the game.
void observe(const Board& board, const State& state, Seat viewer, const ObservationArrays& arrays,
             std::size_t row);

inline constexpr int kMostPlanes = 52;
using PlaneSets = std::array<Bitboard, kMostPlanes>;

// The tiles left, which take long to count and seldom change.
class Supplies {
 public:
  void count(const State& state) noexcept;

  std::array<std::int16_t, kFavorTiles> favors{};
  std::array<std::int16_t, kTownTiles> towns{};

 private:
  std::array<std::uint32_t, kMaxPlayers + 1> counted_for_{};
};

// The full observations of many games on one board, kept current at a small cost: beside each is
// a note of what its planes show, and only those that change are drawn again. Different threads
// may work on different games.
class Observations {
 public:
  Observations(std::size_t games, int players, Form form = Form::kFull);

  [[nodiscard]] Form form() const noexcept { return form_; }
  [[nodiscard]] const std::uint8_t* planes() const noexcept { return planes_.data(); }
  [[nodiscard]] const std::int16_t* vectors() const noexcept { return vectors_.data(); }

  // Also asks for the memory of the game that is to be written `next`.
  void write(std::size_t game, const Board& board, const State& state, Seat viewer,
             std::size_t next) noexcept;

 private:
  struct Note {
    Supplies supplies;
    PlaneSets planes;
  };

  Form form_;
  const ObservationLayout& layout_;
  std::size_t in_use_;  // of a vector: the numbers of absent players stay 0
  std::vector<Note> notes_;
  std::vector<std::uint8_t> planes_;
  std::vector<std::int16_t> vectors_;
};

}  // namespace terra
