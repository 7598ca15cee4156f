// All that this folder's headers use from outside the engine; see rules/isa.hpp for why.
#pragma once

#include <cassert>
#include <memory>
#include <utility>

#include "board/maps.hpp"
#include "rules/engine/shared.hpp"
#include "search/network.hpp"

namespace terra {

// Remembers results by a 64-bit key. Most moves leave the map as it was, so most lookups hit.
template <typename Value>
class Memo {
 public:
  struct Entry {
    std::uint64_t key = 0;
    Value value{};
  };
  [[nodiscard]] Entry& at(std::uint64_t key) noexcept { return entries_[key >> 56U]; }

 private:
  std::array<Entry, 256> entries_{};
};

[[nodiscard]] std::unique_ptr<LearnedEvaluator> make_learned_avx2(
    std::shared_ptr<const Network> network);

}  // namespace terra
