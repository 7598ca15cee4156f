#include "rules/isa.hpp"

#ifdef TM_HAS_AVX2_BUILD
#include <cpuid.h>

#include <cstdlib>
#include <string_view>
#endif

namespace terra {

bool use_avx2() noexcept {
#ifdef TM_HAS_AVX2_BUILD
  // NOLINTNEXTLINE(concurrency-mt-unsafe): read while the library loads
  const char* portable = std::getenv("TERRAMYSTICA_PORTABLE");
  if (portable != nullptr && std::string_view(portable) == "1") return false;

  unsigned a = 0, b = 0, c = 0, d = 0;
  constexpr unsigned kBasics = bit_POPCNT | bit_OSXSAVE | bit_AVX;
  if (__get_cpuid(1, &a, &b, &c, &d) == 0 || (c & kBasics) != kBasics) return false;
  // The operating system must save the wide registers too.
  __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
  if ((a & 6U) != 6U) return false;
  constexpr unsigned kExtensions = bit_AVX2 | bit_BMI | bit_BMI2;
  return __get_cpuid_count(7, 0, &a, &b, &c, &d) != 0 && (b & kExtensions) == kExtensions;
#else
  return false;
#endif
}

}  // namespace terra
