// Memory for the arrays of a batch, which are far larger than the caches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace terra {

inline void prefetch([[maybe_unused]] const void* address) noexcept {
#ifdef __GNUC__
  __builtin_prefetch(address, 1);
  asm volatile("");  // or GCC takes a function that only prefetches for idle, and drops its calls
#endif
}

inline void prefetch(const void* first, std::size_t bytes) noexcept {
  for (std::size_t line = 0; line < bytes; line += 64) {
    prefetch(static_cast<const std::byte*>(first) + line);
  }
}

// Zeros, on huge pages where the system has them: on small ones, each game misses the TLB.
template <typename T>
std::vector<T> large_array(std::size_t size) {
  std::vector<T> array;
  array.reserve(size);
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kHuge = std::size_t{1} << 21U;
  const std::size_t skipped = (0 - reinterpret_cast<std::uintptr_t>(array.data())) % kHuge;
  if (const std::size_t bytes = size * sizeof(T); bytes >= skipped + kHuge) {
    madvise(reinterpret_cast<std::byte*>(array.data()) + skipped, (bytes - skipped) / kHuge * kHuge,
            MADV_HUGEPAGE);
  }
#endif
  array.resize(size);
  return array;
}

}  // namespace terra
