// The hash that ends a weights file of any version.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace terra {

inline constexpr std::size_t kChecksumBytes = 8;

// FNV-1a, little-endian.
[[nodiscard]] inline std::array<std::uint8_t, kChecksumBytes> checksum(
    std::span<const std::uint8_t> bytes) noexcept {
  std::uint64_t hash = 0xcbf29ce484222325U;
  for (const std::uint8_t byte : bytes) hash = (hash ^ byte) * 0x100000001b3U;
  std::array<std::uint8_t, kChecksumBytes> digest{};
  for (std::size_t i = 0; i < kChecksumBytes; ++i) {
    digest[i] = static_cast<std::uint8_t>(hash >> (8 * i));
  }
  return digest;
}

[[nodiscard]] inline bool ends_with_checksum(std::span<const std::uint8_t> bytes) noexcept {
  return bytes.size() >= kChecksumBytes &&
         std::ranges::equal(checksum(bytes.first(bytes.size() - kChecksumBytes)),
                            bytes.last(kChecksumBytes));
}

}  // namespace terra
