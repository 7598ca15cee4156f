// Run-time choice of instruction set, so that one wheel runs on every CPU of its platform.
//
// Hot code lives in headers, in namespace terra::TM_ISA, and is compiled twice: as `portable`, and
// between TM_BEGIN_AVX2 and TM_END_AVX2 as `avx2`. Whatever both share is included before that
// region, so the linker never picks an AVX2 copy of a function that portable code calls.
// A third build, `traced`, reports all that happens: see rules/engine/trace.hpp.
#pragma once

#ifndef TM_ISA
#define TM_ISA portable
#define TM_PORTABLE
#endif

// Not with GCC on Windows, where it spills 32-byte registers to a stack aligned for 16.
#if defined(__x86_64__) && !defined(_MSC_VER) && (defined(__clang__) || !defined(_WIN32))
#define TM_HAS_AVX2_BUILD 1
#include <immintrin.h>
#ifdef __clang__
// _Pragma takes one literal, which the formatter would split.
#define TM_PRAGMA(...) _Pragma(#__VA_ARGS__)
#define TM_BEGIN_AVX2 \
  TM_PRAGMA(          \
      clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function))
#define TM_END_AVX2 _Pragma("clang attribute pop")
#else
#define TM_BEGIN_AVX2 _Pragma("GCC push_options") _Pragma("GCC target(\"avx2,bmi,bmi2,popcnt\")")
#define TM_END_AVX2 _Pragma("GCC pop_options")
#endif
#elif defined(_M_X64) && !defined(_M_ARM64EC) && !defined(__clang__)
// MSVC takes any intrinsic anywhere, so only what is written with them uses AVX2.
#define TM_HAS_AVX2_BUILD 1
#include <immintrin.h>
#define TM_BEGIN_AVX2
#define TM_END_AVX2
#endif

#if defined(__SSE2__) || defined(_M_X64)
#define TM_HAS_SSE2 1
#include <emmintrin.h>
#endif

#if defined(__aarch64__) || defined(_M_ARM64)
#define TM_HAS_NEON 1
#include <arm_neon.h>
#endif

#ifdef _MSC_VER
#define TM_FORCE_INLINE __forceinline
#define TM_OUTLINE __declspec(noinline) inline
#elif defined(__OPTIMIZE__) && !defined(TM_TRACING)
#define TM_FORCE_INLINE __attribute__((always_inline)) inline
#define TM_OUTLINE __attribute__((noinline)) inline
#else  // forced inlining would only make an unoptimised or traced build slow to compile
#define TM_FORCE_INLINE inline
#define TM_OUTLINE inline
#endif

// For code that is compiled for each instruction set. Forcing it in a portable build that only
// old processors run would add much compile time.
#if defined(TM_PORTABLE) && defined(TM_HAS_AVX2_BUILD) && !defined(_MSC_VER)
#define TM_INLINE inline
#else
#define TM_INLINE TM_FORCE_INLINE
#endif

namespace terra {

// Whether the `avx2` build can run here. Setting TERRAMYSTICA_PORTABLE=1 turns it off.
[[nodiscard]] bool use_avx2() noexcept;

}  // namespace terra
