// The network's shape, its weights and their file.
//
//   seat inputs -> `width` units -+-> 32 -> 32 -> VP to come, and how unsure that is
//                                 +-> 64 -> context -+
//   action inputs -> 48 units -----------------------+-> the action's promise
//   or a sketch of a kind of action                      or the promise of the kind's best
//
// Every seat is seen through the same weights. The layers that follow the wide one differ by stage.
// The first of the wide units is also added to the VP as it is, since most of them are a plain sum.
// Half of the context shifts an action's units and the other half weighs them.
// All of it is integer arithmetic, so every platform computes the same numbers.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "search/net/inputs.hpp"

namespace terra::net {

inline constexpr int kWidthStep = 64;  // a width is a multiple of this
inline constexpr int kMaxWidth = 1024;
inline constexpr int kValueUnits = 32;
inline constexpr int kPolicyUnits = 64;
inline constexpr int kActionUnits = 48;

inline constexpr int kUnitBits = 10;  // units, input rows and biases are fixed-point with this many
inline constexpr int kWeightBits = 12;  // and the weights between layers with this many
inline constexpr int kScoreVp = 16;     // what an output of 1 means, for the VP to come
inline constexpr int kSpreadVp = 4;     // and for their mean error

struct Tensor {
  int rows = 0;
  int columns = 0;
  std::vector<std::int16_t> numbers;
};

// The file: "TMNN", the version byte 2 and three zero bytes; the provenance as a text; the number
// of tensors, and for each its name as a text, the counts of rows and columns, and the rows; a
// 64-bit FNV-1a hash of all before it. Counts have 32 bits, a text is a count and UTF-8, and all is
// little-endian. A row is a byte n from 0 to 16, then each number plus half of 2^n in n bits,
// filled up to a whole byte. There is a tensor for each block of inputs, and those that Weights
// names.
struct WeightsFile {
  std::string provenance;
  std::map<std::string, Tensor, std::less<>> tensors;
};
[[nodiscard]] std::vector<std::uint8_t> write_weights(const WeightsFile& file);
// Throws std::invalid_argument if the bytes are damaged.
[[nodiscard]] WeightsFile read_weights(std::span<const std::uint8_t> bytes);

// Numbers that start on a cache line.
class Numbers {
 public:
  explicit Numbers(std::size_t count = 0) : lines_((count + kLine - 1) / kLine) {}
  // NOLINTBEGIN(cppcoreguidelines-pro-type-reinterpret-cast)
  [[nodiscard]] std::int16_t* data() noexcept {
    return reinterpret_cast<std::int16_t*>(lines_.data());
  }
  [[nodiscard]] const std::int16_t* data() const noexcept {
    return reinterpret_cast<const std::int16_t*>(lines_.data());
  }
  // NOLINTEND(cppcoreguidelines-pro-type-reinterpret-cast)

 private:
  static constexpr std::size_t kLine = 32;
  struct alignas(64) Line {
    std::array<std::int16_t, kLine> numbers;
  };
  std::vector<Line> lines_;
};

// Inputs come in pairs, as vector units multiply them: [input / 2][output][input % 2].
struct Layer {
  Numbers weights;
  std::vector<std::int32_t> bias;
};

struct Weights {
  // Throws std::invalid_argument if a tensor is missing, unknown or of the wrong shape.
  explicit Weights(const WeightsFile& file);

  struct Stage {
    Layer value, deeper, policy;
    // From the units of both value layers, with the bias last: the VP to come, and their spread.
    std::array<std::array<std::int16_t, 2 * kValueUnits + 1>, 2> outputs{};
  };

  int width = 0;
  Numbers seat_rows, action_rows;
  std::array<Stage, kStages> stages;
  Layer context;
  // By the number of players: the deficit that halves a chance of winning, in spreads.
  std::array<std::int16_t, kMaxPlayers + 1> halvings{};
};

}  // namespace terra::net
