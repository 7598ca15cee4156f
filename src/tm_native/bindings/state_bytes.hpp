// A State as bytes that mean the same on every platform: field by field, little-endian.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>

#include "bindings/fields.hpp"

namespace terra {

// Calls visit() on each number in `value`.
template <typename T, typename Visit>
constexpr void each_number(T& value, Visit visit) {
  if constexpr (std::is_scalar_v<T>) {
    visit(value);
  } else if constexpr (std::is_same_v<T, Bitboard>) {
    visit(value.low);
    visit(value.high);
  } else if constexpr (requires { value.size(); }) {
    for (auto& element : value) each_number(element, visit);
  } else {
    each_field(value, [&](const char*, auto& field) { each_number(field, visit); });
  }
}

inline constexpr std::size_t kStateBytes = [] {
  State state;
  std::size_t size = 0;
  each_number(state, [&](auto& number) { size += sizeof(number); });
  return size;
}();
static_assert(kStateBytes == 851, "State has changed: see fields.hpp");

[[nodiscard]] inline std::string write_state(State state) {
  std::string bytes(kStateBytes, '\0');
  std::size_t place = 0;
  each_number(state, [&](auto& number) {
    for (std::size_t i = 0; i < sizeof(number); ++i) {
      bytes[place++] = static_cast<char>(static_cast<std::uint64_t>(number) >> (8 * i));
    }
  });
  return bytes;
}

// `bytes` holds kStateBytes. The result is not yet validated.
[[nodiscard]] inline State read_state(const unsigned char* bytes) noexcept {
  State state;
  each_number(state, [&]<typename T>(T& number) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < sizeof(T); ++i) bits |= std::uint64_t{*bytes++} << (8 * i);
    number = static_cast<T>(bits);
  });
  return state;
}

}  // namespace terra
