// The few vector operations that the layers need, for each instruction set.
// All sums wrap round, so every version gives the same numbers whatever the weights.
#pragma once

#include "search/net/shared.hpp"

// NOLINTBEGIN(portability-simd-intrinsics, cppcoreguidelines-pro-type-reinterpret-cast)
namespace terra::TM_ISA::lanes {

#ifdef TM_BUILDING_AVX2

using Shorts = __m256i;
#ifdef __GNUC__
// Given __m256i, GCC keeps each sum of a loop in two registers and copies between them.
using Ints = std::int32_t __attribute__((vector_size(32)));
#else
using Ints = __m256i;
#endif
inline constexpr int kShorts = 16;

TM_INLINE Shorts load(const std::int16_t* from) noexcept {
  return _mm256_loadu_si256(reinterpret_cast<const Shorts*>(from));
}
TM_INLINE Ints load(const std::int32_t* from) noexcept {
  return Ints(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from)));
}
TM_INLINE void store(std::int16_t* to, Shorts a) noexcept {
  _mm256_storeu_si256(reinterpret_cast<Shorts*>(to), a);
}
TM_INLINE Shorts all(std::int16_t number) noexcept { return _mm256_set1_epi16(number); }
TM_INLINE Shorts all_pairs(std::int32_t pair) noexcept { return _mm256_set1_epi32(pair); }
TM_INLINE Ints zeros() noexcept { return Ints(_mm256_setzero_si256()); }
TM_INLINE Shorts add_scaled(Shorts sum, Shorts a, Shorts b) noexcept {
  return _mm256_add_epi16(sum, _mm256_mullo_epi16(a, b));
}
TM_INLINE Shorts rectify(Shorts a) noexcept { return _mm256_max_epi16(a, all(0)); }
TM_INLINE Ints add_pair_products(Ints sum, Shorts a, Shorts b) noexcept {
  return Ints(_mm256_add_epi32(__m256i(sum), _mm256_madd_epi16(a, b)));
}
TM_INLINE Shorts narrow(Ints low, Ints high) noexcept {
  return _mm256_permute4x64_epi64(
      _mm256_packs_epi32(_mm256_srai_epi32(__m256i(low), net::kWeightBits),
                         _mm256_srai_epi32(__m256i(high), net::kWeightBits)),
      0xd8);
}
TM_INLINE int total(Ints sums) noexcept {
  const auto a = __m256i(sums);
  __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
  sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4e));
  return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xb1)));
}
TM_INLINE unsigned unequal_pairs(Shorts a, Shorts b) noexcept {
  return 255U ^
         static_cast<unsigned>(_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a, b))));
}
TM_INLINE Shorts second_if_firsts_match(Shorts a, Shorts b) noexcept {
  return _mm256_and_si256(a, _mm256_slli_epi32(_mm256_cmpeq_epi16(a, b), 16));
}

#elif defined(TM_HAS_SSE2)

using Shorts = __m128i;
using Ints = __m128i;
inline constexpr int kShorts = 8;

TM_INLINE Shorts load(const std::int16_t* from) noexcept {
  return _mm_loadu_si128(reinterpret_cast<const Shorts*>(from));
}
TM_INLINE Ints load(const std::int32_t* from) noexcept {
  return _mm_loadu_si128(reinterpret_cast<const Ints*>(from));
}
TM_INLINE void store(std::int16_t* to, Shorts a) noexcept {
  _mm_storeu_si128(reinterpret_cast<Shorts*>(to), a);
}
TM_INLINE Shorts all(std::int16_t number) noexcept { return _mm_set1_epi16(number); }
TM_INLINE Shorts all_pairs(std::int32_t pair) noexcept { return _mm_set1_epi32(pair); }
TM_INLINE Ints zeros() noexcept { return _mm_setzero_si128(); }
TM_INLINE Shorts add_scaled(Shorts sum, Shorts a, Shorts b) noexcept {
  return _mm_add_epi16(sum, _mm_mullo_epi16(a, b));
}
TM_INLINE Shorts rectify(Shorts a) noexcept { return _mm_max_epi16(a, zeros()); }
TM_INLINE Ints add_pair_products(Ints sum, Shorts a, Shorts b) noexcept {
  return _mm_add_epi32(sum, _mm_madd_epi16(a, b));
}
TM_INLINE Shorts narrow(Ints low, Ints high) noexcept {
  return _mm_packs_epi32(_mm_srai_epi32(low, net::kWeightBits),
                         _mm_srai_epi32(high, net::kWeightBits));
}
TM_INLINE int total(Ints a) noexcept {
  const Ints sum = _mm_add_epi32(a, _mm_shuffle_epi32(a, 0x4e));
  return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xb1)));
}
TM_INLINE unsigned unequal_pairs(Shorts a, Shorts b) noexcept {
  return 15U ^ static_cast<unsigned>(_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(a, b))));
}
TM_INLINE Shorts second_if_firsts_match(Shorts a, Shorts b) noexcept {
  return _mm_and_si128(a, _mm_slli_epi32(_mm_cmpeq_epi16(a, b), 16));
}

#elif defined(TM_HAS_NEON)

using Shorts = int16x8_t;
using Ints = int32x4_t;
inline constexpr int kShorts = 8;

TM_INLINE Shorts load(const std::int16_t* from) noexcept { return vld1q_s16(from); }
TM_INLINE Ints load(const std::int32_t* from) noexcept { return vld1q_s32(from); }
TM_INLINE void store(std::int16_t* to, Shorts a) noexcept { vst1q_s16(to, a); }
TM_INLINE Shorts all(std::int16_t number) noexcept { return vdupq_n_s16(number); }
TM_INLINE Shorts all_pairs(std::int32_t pair) noexcept {
  return vreinterpretq_s16_s32(vdupq_n_s32(pair));
}
TM_INLINE Ints zeros() noexcept { return vdupq_n_s32(0); }
TM_INLINE Shorts add_scaled(Shorts sum, Shorts a, Shorts b) noexcept {
  return vmlaq_s16(sum, a, b);
}
TM_INLINE Shorts rectify(Shorts a) noexcept { return vmaxq_s16(a, all(0)); }
TM_INLINE Ints add_pair_products(Ints sum, Shorts a, Shorts b) noexcept {
  return vaddq_s32(sum,
                   vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b)));
}
TM_INLINE Shorts narrow(Ints low, Ints high) noexcept {
  return vcombine_s16(vqshrn_n_s32(low, net::kWeightBits), vqshrn_n_s32(high, net::kWeightBits));
}
TM_INLINE int total(Ints a) noexcept { return vaddvq_s32(a); }
TM_INLINE unsigned unequal_pairs(Shorts a, Shorts b) noexcept {
  constexpr std::array<std::uint32_t, 4> kBits{1, 2, 4, 8};
  const uint32x4_t same = vceqq_s32(vreinterpretq_s32_s16(a), vreinterpretq_s32_s16(b));
  return vaddvq_u32(vbicq_u32(vld1q_u32(kBits.data()), same));
}
TM_INLINE Shorts second_if_firsts_match(Shorts a, Shorts b) noexcept {
  return vandq_s16(a,
                   vreinterpretq_s16_u32(vshlq_n_u32(vreinterpretq_u32_u16(vceqq_s16(a, b)), 16)));
}

#else  // one pair at a time, which also says what the others must compute

using Shorts = std::array<std::int16_t, 2>;
using Ints = std::uint32_t;
inline constexpr int kShorts = 2;

TM_INLINE Shorts load(const std::int16_t* from) noexcept { return {from[0], from[1]}; }
TM_INLINE Ints load(const std::int32_t* from) noexcept { return static_cast<Ints>(*from); }
TM_INLINE void store(std::int16_t* to, Shorts a) noexcept { std::ranges::copy(a, to); }
TM_INLINE Shorts all(std::int16_t number) noexcept { return {number, number}; }
TM_INLINE Shorts all_pairs(std::int32_t pair) noexcept { return std::bit_cast<Shorts>(pair); }
TM_INLINE Ints zeros() noexcept { return 0; }
TM_INLINE Shorts add_scaled(Shorts sum, Shorts a, Shorts b) noexcept {
  return {static_cast<std::int16_t>(sum[0] + a[0] * b[0]),
          static_cast<std::int16_t>(sum[1] + a[1] * b[1])};
}
TM_INLINE Shorts rectify(Shorts a) noexcept {
  return {std::max<std::int16_t>(a[0], 0), std::max<std::int16_t>(a[1], 0)};
}
TM_INLINE Ints add_pair_products(Ints sum, Shorts a, Shorts b) noexcept {
  return sum + static_cast<Ints>(a[0] * b[0]) + static_cast<Ints>(a[1] * b[1]);
}
TM_INLINE Shorts narrow(Ints low, Ints high) noexcept {
  const auto one = [](Ints sum) {
    return static_cast<std::int16_t>(
        std::clamp<int>(static_cast<int>(sum) >> net::kWeightBits, INT16_MIN, INT16_MAX));
  };
  return {one(low), one(high)};
}
TM_INLINE int total(Ints a) noexcept { return static_cast<int>(a); }
TM_INLINE unsigned unequal_pairs(Shorts a, Shorts b) noexcept { return a != b ? 1 : 0; }
TM_INLINE Shorts second_if_firsts_match(Shorts a, Shorts b) noexcept {
  return {0, a[0] == b[0] ? a[1] : std::int16_t{0}};
}

#endif

inline constexpr int kInts = kShorts / 2;

TM_INLINE Shorts load(const net::Input* from) noexcept {
  Shorts pairs{};
  std::memcpy(&pairs, from, sizeof pairs);
  return pairs;
}

#ifdef TM_BUILDING_AVX2
// For each set of pairs, their places as bytes.
inline constexpr auto kChosenPlaces = [] {
  std::array<std::uint64_t, 1U << kInts> places{};
  for (unsigned bits = 0; bits < places.size(); ++bits) {
    for (unsigned rest = bits, shift = 0; rest != 0; rest &= rest - 1, shift += 8) {
      places[bits] |= static_cast<std::uint64_t>(std::countr_zero(rest)) << shift;
    }
  }
  return places;
}();
#endif

// Writes the pairs that have a bit in `chosen`, and returns their end. There must be room for all.
TM_INLINE net::Input* append(net::Input* to, Shorts pairs, unsigned chosen) noexcept {
#ifdef TM_BUILDING_AVX2
  const __m128i places = _mm_loadl_epi64(reinterpret_cast<const __m128i*>(&kChosenPlaces[chosen]));
  pairs = _mm256_permutevar8x32_epi32(pairs, _mm256_cvtepu8_epi32(places));
  std::memcpy(to, &pairs, sizeof pairs);
  return to + std::popcount(chosen);
#else
  std::array<net::Input, kInts> inputs{};
  std::memcpy(inputs.data(), &pairs, sizeof pairs);
  for (int i = 0; i < kInts; ++i, chosen >>= 1U) {
    *to = inputs[i];
    to += chosen & 1U;
  }
  return to;
#endif
}

// `to = from` for a large object. GCC would use a string instruction, which is slow to start.
template <typename Object>
TM_INLINE void copy(Object& to, const Object& from) noexcept {
#if defined(TM_BUILDING_AVX2) && defined(__GNUC__) && !defined(__clang__)
  static_assert(std::is_trivially_copyable_v<Object> && sizeof to >= sizeof(Shorts));
#pragma GCC unroll 64
  for (std::size_t done = 0; done < sizeof to; done += sizeof(Shorts)) {
    const std::size_t at = std::min(done, sizeof to - sizeof(Shorts)) / sizeof(std::int16_t);
    store(reinterpret_cast<std::int16_t*>(&to) + at,
          load(reinterpret_cast<const std::int16_t*>(&from) + at));
  }
#else
  to = from;
#endif
}

}  // namespace terra::TM_ISA::lanes
// NOLINTEND(portability-simd-intrinsics, cppcoreguidelines-pro-type-reinterpret-cast)
