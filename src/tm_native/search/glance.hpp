// Choosing without a tree: the policy proposes, and the value checks a few of its proposals.
#pragma once

#include <vector>

#include "search/appraisal.hpp"

namespace terra {

class Glance {
 public:
  static constexpr int kDoubt = 5;  // for set_merits()

  explicit Glance(Judge& judge) noexcept : judge_(judge) {}

  // The actions worth a thought, with their promises, in no order. A lone one is not weighed.
  void propose(const Board& board, const State& state, Breadth breadth,
               std::vector<Appraisal>& appraisals);

  // The policy's choice from the shortlist.
  [[nodiscard]] Action first_choice(const Board& board, const State& state, std::uint64_t salt);

  // The position after the action and the rest of the turn, which the policy plays into `rest`.
  [[nodiscard]] State finish_turn(const Board& board, const State& state, Action action,
                                  std::vector<Action>* rest = nullptr);
  // Values that position for the mover.
  void check(const Board& board, const State& state, Appraisal& appraisal);

 private:
  void list_and_weigh(const Board& board, const State& state, Breadth breadth);

  Judge& judge_;
  std::vector<Promise> promises_;
};

}  // namespace terra
