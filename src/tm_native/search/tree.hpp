// Tree search for several players: each node's player maximises their own expected score.
#pragma once

#include <cstdint>
#include <vector>

#include "search/bot.hpp"
#include "search/lookahead.hpp"

namespace terra {

// Monte Carlo tree search with the evaluation in place of random playouts. A one-turn lookahead
// gives each action its prior and its first estimate.
class Tree {
 public:
  explicit Tree(Evaluator& evaluator) noexcept : evaluator_(evaluator), lookahead_(evaluator) {}

  void start(const Board& board, const State& state);
  // Adds a node. Returns false, doing nothing, once the tree has reached its limit of memory.
  bool grow();
  // Whether `iterations` more could not change the best action.
  [[nodiscard]] bool is_decided(int iterations) const;
  [[nodiscard]] Action best_action() const;
  [[nodiscard]] std::vector<RankedAction> ranking();

 private:
  using Scores = PerSeat<int>;

  struct Edge {
    Action action = 0;
    int prior = 0;      // out of kCertain
    int shortfall = 0;  // how far the lookahead puts it below the best action
    int child = -1;
  };
  struct Node {
    PerSeat<std::int64_t> totals{};
    int visits = 0;
    int first_edge = 0;
    int edges = 0;  // none once the game is over
    Seat mover = 0;

    [[nodiscard]] int mean(Seat seat) const { return static_cast<int>(totals[seat] / visits); }
  };

  Scores add_node(const State& state);
  [[nodiscard]] int select(const Node& node) const;
  [[nodiscard]] int visits_of(const Edge& edge) const;
  [[nodiscard]] bool is_preferred(const Edge& a, const Edge& b) const;

  Evaluator& evaluator_;
  Lookahead lookahead_;
  const Board* board_ = nullptr;
  State root_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<Candidate> candidates_;
  std::vector<int> path_;
};

}  // namespace terra
