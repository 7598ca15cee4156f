// The project's own generator, SplitMix64. Seeded set-ups depend on it, so it never changes.
#pragma once

#include <cstdint>

namespace terra {

[[nodiscard]] constexpr std::uint64_t mix(std::uint64_t bits) noexcept {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

class Rng {
 public:
  constexpr explicit Rng(std::uint64_t seed) noexcept : counter_(seed) {}

  constexpr std::uint64_t next() noexcept { return mix(counter_ += 0x9e3779b97f4a7c15U); }

  // A number from 0 to bound - 1: the top 32 bits, scaled.
  constexpr unsigned below(unsigned bound) noexcept {
    return static_cast<unsigned>(((next() >> 32U) * bound) >> 32U);
  }

  // As below(), from the top bits of a linear congruential step. It costs a third as much, and
  // serves random play, which is fixed only within a release.
  constexpr unsigned roll(unsigned bound) noexcept {
    counter_ = counter_ * 0xd1342543de82ef95U + 1;
    return static_cast<unsigned>(((counter_ >> 32U) * bound) >> 32U);
  }

 private:
  std::uint64_t counter_;
};

// The seed of an independent stream, such as game `index` of a run.
[[nodiscard]] constexpr std::uint64_t derive_seed(std::uint64_t seed,
                                                  std::uint64_t index) noexcept {
  return mix(Rng(seed).next() + index);
}

}  // namespace terra
