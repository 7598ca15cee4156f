// Looking one turn ahead. Bots think in auto payment.
#pragma once

#include <cstdint>
#include <vector>

#include "search/evaluator.hpp"

namespace terra {

struct Candidate {
  Action action = 0;
  bool keeps_turn = false;  // the same player has more of this turn to decide
  int value = 0;            // for the player who decides
};

class Lookahead {
 public:
  explicit Lookahead(Evaluator& evaluator) noexcept : evaluator_(evaluator) {}

  // The actions worth a thought, best first; never none. One that leaves the turn open and looks
  // promising is valued by how the turn would best go on.
  void rank(const Board& board, const State& state, std::vector<Candidate>& candidates);

  // The action that leads to the best position, with no turn played on: about half the work.
  [[nodiscard]] Action glance(const Board& board, const State& state);

 private:
  void value_each(const Board& board, const State& state, std::vector<Candidate>& candidates,
                  bool with_rare = true);
  int finish_turn(const Board& board, State state, Candidate candidate);

  Evaluator& evaluator_;
  std::vector<Candidate> scratch_;
};

}  // namespace terra
