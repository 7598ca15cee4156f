// Stored games, replayed into batches of inputs and targets for an optimiser.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "search/judge.hpp"

namespace terra {

// A sparse matrix: each bag is a run of (index, amount) entries.
struct Bags {
  std::vector<std::int32_t> offsets{0};  // one more than there are bags
  std::vector<std::int32_t> indices;
  std::vector<float> amounts;  // as multiples of their block's usual one

  void close_bag() { offsets.push_back(static_cast<std::int32_t>(indices.size())); }
  void append(const Bags& others);
  // A bag for each of `rows` indices, which makes a gradient one more sum of bags.
  [[nodiscard]] Bags transposed(int rows) const;
};

struct Lesson {
  Bags seats;
  std::vector<float> to_come;  // VP, by TD(lambda)
  std::vector<float> outcome;  // VP that did come, with what exploring cost given back

  Bags actions;
  // Two for each seat that decides: of its actions, and of the sketches of their kinds.
  std::vector<std::int32_t> action_counts;
  std::vector<float> shares;

  // Seats are in order of stage; in each, those that decide come first. These are the counts.
  std::array<std::int32_t, 2 * net::kStages> groups{};
};

struct Syllabus {
  float lambda = 0;  // for each of a seat's own decisions
  float share = 0;   // of the decisions that are taken from a game
  int lessons = 1;
  std::uint64_t seed = 0;
};

// Throws std::invalid_argument for samples that are damaged or break the present rules.
[[nodiscard]] std::vector<Lesson> make_lessons(
    std::span<const std::span<const std::uint16_t>> files, const Syllabus& syllabus);

// Positions as a network sees them, and how their games ended, for fitting the chances of winning.
struct Outcomes {
  std::vector<std::int32_t> players;
  std::vector<float> spreads;
  std::vector<PerSeat<float>> scores, finals;
};
[[nodiscard]] Outcomes sample_outcomes(std::span<const std::vector<std::uint16_t>> games,
                                       Judge& judge);

}  // namespace terra
