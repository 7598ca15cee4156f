// Version 1 of the network, which is kept so that its weights files still play. It has no policy.
//
// Each input picks a row of weights and scales it; the rows are summed into 128 units. Unit 0 goes
// straight to the output and the rest through a layer of 32 that differs from round to round.
// All of it is integer arithmetic, so every platform computes the same value.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "search/evaluator.hpp"

namespace terra {

inline constexpr int kInputs = 160;
inline constexpr int kWeightRows = 3328;
inline constexpr int kWide = 128;
inline constexpr int kNarrow = 32;
inline constexpr int kStages = kRounds + 2;  // set-up, each round, and passed in the last

inline constexpr int kWeightBits = 10;  // weights and units are fixed-point with this many
inline constexpr int kUnitLimit = 8;    // units are clipped to 0..8
inline constexpr int kOutputVp = 16;    // an output of 1 means this many VP

// A position as one player sees it.
struct Features {
  struct Input {
    std::uint16_t row;
    std::int16_t amount;
  };
  alignas(32) std::array<Input, kInputs> inputs{};
  int stage = 0;
};

class Network {
 public:
  struct Stage {
    alignas(32) std::array<std::array<std::int16_t, kWide>, kNarrow> weights{};
    std::array<std::int16_t, kNarrow> bias{};
    std::array<std::int16_t, kNarrow> output{};
  };
  alignas(32) std::array<std::array<std::int16_t, kWide>, kWeightRows> rows{};
  std::array<Stage, kStages> stages{};
};

// The file: "TMNN", a version byte, three zero bytes, every weight in the order above as 16 bits,
// and a 64-bit FNV-1a hash of all before it; little-endian.
[[nodiscard]] std::shared_ptr<const Network> load_network(std::span<const std::uint8_t> bytes);

// The network must not change while the evaluator lives.
[[nodiscard]] std::unique_ptr<Evaluator> make_learned(std::shared_ptr<const Network> network);

}  // namespace terra
