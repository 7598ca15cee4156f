#include "rules/isa.hpp"

#ifdef TM_HAS_AVX2_BUILD
#include <array>
#include <bit>
#include <cstdlib>
#include <string_view>

#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#endif
#endif

namespace terra {

#ifdef TM_HAS_AVX2_BUILD
namespace {

struct Registers {
  unsigned a = 0, b = 0, c = 0, d = 0;
};

Registers ask_processor(unsigned leaf) noexcept {
#ifdef _MSC_VER
  std::array<int, 4> found{};
  __cpuidex(found.data(), static_cast<int>(leaf), 0);
  return std::bit_cast<Registers>(found);
#else
  Registers found;
  __cpuid_count(leaf, 0, found.a, found.b, found.c, found.d);
  return found;
#endif
}

// The kinds of register that the operating system saves.
unsigned saved_registers() noexcept {
#ifdef _MSC_VER
  return static_cast<unsigned>(_xgetbv(0));
#else
  unsigned low = 0, high = 0;
  __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
#endif
}

}  // namespace

bool use_avx2() noexcept {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): read while the library loads
  const char* portable = std::getenv("TERRAMYSTICA_PORTABLE");
  if (portable != nullptr && std::string_view(portable) == "1") return false;

  constexpr unsigned kExtendedLeaf = 7;
  constexpr unsigned kBasics = 1U << 23U | 1U << 27U | 1U << 28U;  // POPCNT, OSXSAVE and AVX
  constexpr unsigned kWideRegisters = 6;
  constexpr unsigned kExtensions = 1U << 3U | 1U << 5U | 1U << 8U;  // BMI, AVX2 and BMI2
  return ask_processor(0).a >= kExtendedLeaf && (ask_processor(1).c & kBasics) == kBasics &&
         (saved_registers() & kWideRegisters) == kWideRegisters &&
         (ask_processor(kExtendedLeaf).b & kExtensions) == kExtensions;
}
#else
bool use_avx2() noexcept { return false; }
#endif

}  // namespace terra
