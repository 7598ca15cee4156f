// Games that a network plays against itself, to learn from.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "search/judge.hpp"

namespace terra {

struct SelfPlay {
  std::shared_ptr<const net::Weights> weights;
  int iterations = 0;  // of tree search for a main action; with 0, each decision gets a glance
  std::uint64_t seed = 0;
  int games = 0;
  bool explores = true;  // or else each player takes what seems best, as the bots do
};

struct Harvest {
  std::vector<std::vector<std::uint16_t>> games;  // see samples.hpp
  // Over the games of four players under the default rules on the original map.
  std::int64_t usual_seats = 0, usual_vp = 0;
};

// The result depends on `plan` alone. It is void once `stop` is set.
[[nodiscard]] Harvest play_self(const SelfPlay& plan, int threads, const std::atomic<bool>& stop);

}  // namespace terra
