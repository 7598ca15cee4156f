// A position as numbers for a network, seen from one seat. docs/batches.md has the layout.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "board/board.hpp"
#include "rules/state.hpp"

namespace terra {

// Trained networks depend on the layout: any change to it needs a new version.
inline constexpr int kObservationVersion = 1;

struct Field {
  std::string name;
  int first = 0;
  int size = 0;
};

struct ObservationLayout {
  std::vector<Field> planes, vector;
  int plane_count = 0;
  int vector_size = 0;
};

[[nodiscard]] const ObservationLayout& observation_layout();

// Overwrites plane_count * kCells bytes and vector_size numbers. `viewer` must be in the game.
void observe(const Board& board, const State& state, Seat viewer, std::uint8_t* planes,
             std::int16_t* vector);

}  // namespace terra
