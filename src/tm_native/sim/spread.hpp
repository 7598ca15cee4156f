// Packed bits as arrays of numbers.
#pragma once

#include <array>

namespace terra {

// For each byte, its fields of kWidth bits, lowest first, as multiples of kOne.
template <typename T, T kOne = 1, int kWidth = 1>
inline constexpr auto kSpread = [] {
  std::array<std::array<T, 8 / kWidth>, 256> table{};
  for (unsigned bits = 0; bits < table.size(); ++bits) {
    for (int i = 0; i < 8 / kWidth; ++i) {
      table[bits][i] = static_cast<T>((bits >> (kWidth * i)) % (1U << kWidth) * kOne);
    }
  }
  return table;
}();

}  // namespace terra
