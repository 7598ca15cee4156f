#pragma once

#include <array>
#include <cstdint>

namespace terra {

// Remembers results by a 64-bit key. Most moves leave the map as it was, so most lookups hit.
template <typename Value, unsigned kBits = 8>
class Memo {
 public:
  struct Entry {
    std::uint64_t key = 0;
    Value value{};
  };
  [[nodiscard]] Entry& at(std::uint64_t key) noexcept { return entries_[key >> (64 - kBits)]; }

 private:
  std::array<Entry, 1U << kBits> entries_{};
};

}  // namespace terra
