#include "search/tree.hpp"

#include <algorithm>
#include <cmath>

namespace terra {
namespace {

constexpr int kCertain = 1 << 14;
constexpr int kHalving = 60;       // a shortfall that halves an action's prior
constexpr int kExploration = 500;  // in hundredths of a VP
constexpr int kMostEdges = 8;      // below the root
constexpr std::size_t kMostNodes = 1'000'000;

int weight_of(int shortfall) {
  const int halvings = shortfall / kHalving;
  if (halvings > 12) return 1;
  const int upper = kCertain >> halvings;
  return upper - upper * (shortfall % kHalving) / (2 * kHalving);
}

// Exact on every platform: IEEE square roots are correctly rounded.
int root_of(std::int64_t number) {
  return static_cast<int>(std::sqrt(static_cast<double>(number)));
}

}  // namespace

Tree::Scores Tree::add_node(const State& state) {
  Node node{
      .visits = 1, .first_edge = static_cast<int>(edges_.size()), .mover = state.current_player};
  State next = state;
  if (!state.is_over()) {
    lookahead_.rank(*board_, state, candidates_);
    if (!nodes_.empty() && std::ssize(candidates_) > kMostEdges) candidates_.resize(kMostEdges);
    const int best = candidates_.front().value;
    int total = 0;
    for (const Candidate& candidate : candidates_) total += weight_of(best - candidate.value);
    for (const Candidate& candidate : candidates_) {
      const int shortfall = best - candidate.value;
      edges_.push_back({candidate.action, weight_of(shortfall) * kCertain / total, shortfall});
    }
    node.edges = static_cast<int>(candidates_.size());
    apply_unchecked(*board_, next, Payment::kAuto, candidates_.front().action);
  }
  // The lookahead has seen one move further, so the node is worth what that move leads to.
  Scores scores{};
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    scores[seat] =
        seat == node.mover ? candidates_.front().value : evaluator_.value(*board_, next, seat);
    node.totals[seat] = scores[seat];
  }
  nodes_.push_back(node);
  return scores;
}

void Tree::start(const Board& board, const State& state) {
  board_ = &board;
  root_ = state;
  nodes_.clear();
  edges_.clear();
  add_node(state);
}

int Tree::visits_of(const Edge& edge) const {
  return edge.child < 0 ? 0 : nodes_[edge.child].visits;
}

int Tree::select(const Node& node) const {
  const int mean = node.mean(node.mover);
  const std::int64_t reach = std::int64_t{kExploration} * root_of(256LL * node.visits);
  int choice = node.first_edge;
  std::int64_t best = INT64_MIN;
  for (int index = node.first_edge; index < node.first_edge + node.edges; ++index) {
    const Edge& edge = edges_[index];
    const int value = edge.child < 0 ? mean - edge.shortfall : nodes_[edge.child].mean(node.mover);
    const std::int64_t urge =
        value + reach * edge.prior / (16LL * kCertain * (1 + visits_of(edge)));
    if (urge <= best) continue;
    best = urge;
    choice = index;
  }
  return choice;
}

bool Tree::grow() {
  if (nodes_.size() >= kMostNodes) return false;
  State state = root_;
  Scores scores{};
  path_.clear();
  for (int at = 0;;) {
    path_.push_back(at);
    if (nodes_[at].edges == 0) {
      for (Seat seat = 0; seat < state.player_count; ++seat) scores[seat] = nodes_[at].mean(seat);
      break;
    }
    Edge& edge = edges_[select(nodes_[at])];
    apply_unchecked(*board_, state, Payment::kAuto, edge.action);
    at = edge.child;
    if (at >= 0) continue;
    edge.child = static_cast<int>(nodes_.size());
    scores = add_node(state);
    break;
  }
  for (const int at : path_) {
    ++nodes_[at].visits;
    for (int seat = 0; seat < kMaxPlayers; ++seat) nodes_[at].totals[seat] += scores[seat];
  }
  return nodes_.front().visits < INT32_MAX;
}

bool Tree::is_decided(int iterations) const {
  if (nodes_.front().edges == 1) return true;
  int first = 0;
  int second = 0;
  for (int index = 0; index < nodes_.front().edges; ++index) {
    const int visits = visits_of(edges_[index]);
    second = std::max(second, std::min(first, visits));
    first = std::max(first, visits);
  }
  return first - second > iterations;
}

bool Tree::is_preferred(const Edge& a, const Edge& b) const { return visits_of(a) > visits_of(b); }

Action Tree::best_action() const {
  const auto preferred = [this](const Edge& a, const Edge& b) { return is_preferred(a, b); };
  return std::min_element(edges_.begin(), edges_.begin() + nodes_.front().edges, preferred)->action;
}

std::vector<RankedAction> Tree::ranking() {
  const Node& root = nodes_.front();
  std::vector<Edge> edges(edges_.begin(), edges_.begin() + root.edges);
  std::ranges::stable_sort(edges,
                           [this](const Edge& a, const Edge& b) { return is_preferred(a, b); });
  std::vector<RankedAction> ranked;
  for (const Edge& edge : edges) {
    RankedAction entry{.action = edge.action, .visits = visits_of(edge)};
    State next = root_;
    apply_unchecked(*board_, next, Payment::kAuto, edge.action);
    for (Seat seat = 0; seat < root_.player_count; ++seat) {
      entry.scores[seat] =
          edge.child < 0 ? evaluator_.value(*board_, next, seat) : nodes_[edge.child].mean(seat);
    }
    if (edge.child < 0) entry.scores[root.mover] = root.mean(root.mover) - edge.shortfall;
    ranked.push_back(entry);
  }
  return ranked;
}

}  // namespace terra
