#include "search/tree.hpp"

#include <algorithm>
#include <cstring>

namespace terra {
namespace {

constexpr std::size_t kMostNodes = 2'000'000;  // with their edges, about 300 MB

template <typename T>
int append(std::vector<T>& items, const T& item) {
  items.push_back(item);
  return static_cast<int>(items.size()) - 1;
}

}  // namespace

std::span<Tree::Edge> Tree::edges_of(const Node& node) noexcept {
  return std::span(edges_).subspan(node.first_edge, node.edges);
}

std::span<const Tree::Edge> Tree::opened_edges(const Node& node) const noexcept {
  return std::span(edges_).subspan(node.first_edge, node.opened);
}

int Tree::child_of(const Node& node, Action action) const noexcept {
  const auto edges = opened_edges(node);
  const auto found = std::ranges::find(edges, action, &Edge::action);
  return found == edges.end() ? kNone : found->child;
}

int Tree::utility(const Forecast& forecast, Seat seat) const noexcept {
  return utility_of(forecast, seat, root_state_.player_count, objective_, tuning_);
}

void Tree::plant(const Board& board, const State& state, std::span<const Promise> actions) {
  board_ = &board;
  board_key_ = board.key;
  root_state_ = state;
  root_ = 0;
  nodes_.assign(1, {.visits = 1, .mover = state.current_player});
  edges_.clear();
  estimates_.clear();
  states_.clear();
  set_edges(0, actions);
}

void Tree::sow(const Board& board, const State& state, Probe& probe) {
  plant(board, state, {});
  nodes_[root_].visits = 0;
  send(root_, false, probe);
}

void Tree::advance(Action action) noexcept {
  if (nodes_.empty()) return;
  root_ = child_of(nodes_[root_], action);
  if (root_ == kNone) return clear();
  apply_unchecked(*board_, root_state_, payment_, action);
}

int Tree::find(int at, const State& here, const State& wanted) const {  // NOLINT(misc-no-recursion)
  const Node& node = nodes_[at];
  if (node.mover == wanted.current_player) {
    if (std::memcmp(&here, &wanted, sizeof(State)) == 0) return at;
    if (node.edges != 1) return kNone;  // a forced move may have been made without asking
  }
  for (const Edge& edge : opened_edges(node)) {
    State next = here;
    apply_unchecked(*board_, next, payment_, edge.action);
    if (const int found = find(edge.child, next, wanted); found != kNone) return found;
  }
  return kNone;
}

bool Tree::keep(const Board& board, const State& state) {
  if (nodes_.empty() || board.key != board_key_) return false;
  board_ = &board;
  const int found = find(root_, root_state_, state);
  if (found == kNone || nodes_[found].is_narrow || nodes_[found].edges == 0) return false;
  root_state_ = state;
  replant(found);
  return true;
}

// Children come after their parents, so one pass moves the subtree to the front.
void Tree::replant(int at) {
  std::vector<int> moved(nodes_.size(), kNone);
  std::vector<Edge> edges;
  int nodes = 0;
  std::vector<Forecast> estimates;
  std::vector<State> states;
  for (int index = at; index < std::ssize(nodes_); ++index) {
    Node node = nodes_[index];
    if (index != at && moved[node.parent] == kNone) continue;
    node.parent = index == at ? kNone : moved[node.parent];
    if (node.estimate != kNone) node.estimate = append(estimates, estimates_[node.estimate]);
    if (node.state != kNone) node.state = append(states, states_[node.state]);
    const auto own = edges_of(node);
    node.first_edge = static_cast<int>(edges.size());
    edges.insert(edges.end(), own.begin(), own.end());
    nodes_[moved[index] = nodes++] = node;
  }
  for (Edge& edge : edges) {
    if (edge.child != kNone) edge.child = moved[edge.child];
  }
  nodes_.resize(nodes);
  edges_.assign(edges.begin(), edges.end());
  estimates_.assign(estimates.begin(), estimates.end());
  states_.assign(states.begin(), states.end());
  root_ = 0;
}

void Tree::set_edges(int at, std::span<const Promise> actions) {
  Node& node = nodes_[at];
  node.first_edge = static_cast<int>(edges_.size());
  node.edges = static_cast<std::uint16_t>(actions.size());
  node.opened = 0;
  std::int64_t total = 0;
  for (const auto [action, promise] : actions) {
    const int odds = 1 + odds_of(actions.front().promise - promise, tuning_.prior_halving);
    edges_.push_back({action, promise, odds});
    total += odds;
  }
  for (Edge& edge : edges_of(node)) {
    edge.prior = static_cast<int>(std::int64_t{edge.prior} * kCertain / total);
  }
}

int Tree::open(int at, int edge) {
  const auto edges = edges_of(nodes_[at]);
  const int place = nodes_[at].opened++;
  std::rotate(edges.begin() + place, edges.begin() + edge, edges.begin() + edge + 1);
  return edges[place].child = append(nodes_, {.parent = at, .action = edges[place].action});
}

void Tree::widen(int at, std::span<const Promise> actions) {
  const Edge known = edges_[nodes_[at].first_edge];
  set_edges(at, actions);
  Node& node = nodes_[at];
  const auto edges = edges_of(node);
  // The reply was remembered from a like position, and may not be among this one's.
  auto place = std::ranges::find(edges, known.action, &Edge::action);
  if (place == edges.end()) (--place)->action = known.action;
  place->child = known.child;
  std::rotate(edges.begin(), place, place + 1);
  node.opened = 1;
  node.is_narrow = node.is_widening = false;
}

int Tree::choose_edge(const Node& node) const noexcept {
  if (node.opened == 0) return 0;
  const std::int64_t reach =
      std::int64_t{tuning_.exploration} * root_of(256LL * (node.visits + node.pending));
  const auto bonus = [&](const Edge& edge, int visits) {
    return reach * edge.prior / (16LL * kCertain) / (1 + visits);
  };
  int choice = kNone;
  std::int64_t most = INT32_MIN;
  int top_promise = INT32_MIN;
  for (int index = 0; index < node.opened; ++index) {
    const Edge& edge = edges_[node.first_edge + index];
    const Node& child = nodes_[edge.child];
    top_promise = std::max(top_promise, edge.promise);
    if (child.visits == 0 || (child.is_exact && tuning_.solves)) continue;
    // Probes that are out are taken to come back a little worse, so that the next goes elsewhere.
    const std::int64_t urge =
        child.utility + bonus(edge, child.visits + child.pending) -
        tuning_.pending_penalty * child.pending / (child.visits + child.pending);
    if (urge <= most) continue;
    most = urge;
    choice = index;
  }
  if (node.opened == node.edges) return choice;
  const Edge& untried = edges_[node.first_edge + node.opened];
  const int guess = utility(node.value, node.mover) - tuning_.untried_penalty -
                    (top_promise - untried.promise) * tuning_.untried_share / 100;
  // A line that is known to its end needs no more visits, which go to those that could beat it.
  if (choice == kNone || nodes_[edges_[node.first_edge + choice].child].is_exact)
    return node.opened;
  return guess + bonus(untried, 0) > most ? node.opened : choice;
}

bool Tree::select(Probe& probe, std::optional<Action> first) {
  for (int at = root_;;) {
    const Node& node = nodes_[at];
    if (node.visits == 0) return false;
    if (node.edges == 0 || (node.is_exact && !first)) {
      back_up(at, 0);
      return false;
    }
    if (node.is_narrow && !node.is_widening && node.visits >= tuning_.widening) {
      send(at, true, probe);
      return true;
    }
    const auto edges = edges_of(node);
    const int edge =
        first ? static_cast<int>(std::ranges::find(edges, *first, &Edge::action) - edges.begin())
              : (node.edges == 1 ? 0 : choose_edge(node));
    first.reset();
    if (edge == kNone) return false;
    if (edge >= node.opened) {
      send(open(at, edge), false, probe);
      return true;
    }
    at = edges[edge].child;
  }
}

void Tree::send(int at, bool widens, Probe& probe) {
  probe.node = at;
  probe.widens = nodes_[at].is_widening = widens;
  for (int above = at; !widens && above != kNone; above = nodes_[above].parent) {
    ++nodes_[above].pending;
  }
  path_.clear();
  for (; at != root_ && nodes_[at].state == kNone; at = nodes_[at].parent) {
    path_.push_back(nodes_[at].action);
  }
  probe.state = at == root_ ? root_state_ : states_[nodes_[at].state];
  std::ranges::reverse(path_);
  for (const Action action : path_) {
    apply_unchecked(*board_, probe.state, payment_, action);
  }
}

void Tree::graft(const Probe& probe, const Growth& growth) {
  if (probe.widens) return widen(probe.node, growth.promises);
  std::span<const Promise> promises = growth.promises;
  int at = probe.node;
  for (const Growth::Link& link : growth.links) {
    if (&link != growth.links.data()) {
      at = open(at, 0);
      nodes_[at].pending = 1;
    }
    nodes_[at].mover = link.mover;
    nodes_[at].is_narrow = link.is_narrow;
    set_edges(at, promises.first(link.actions));
    promises = promises.subspan(link.actions);
  }
  Node& leaf = nodes_[at];
  leaf.value = growth.forecast;
  leaf.is_exact = leaf.edges == 0;
  if (!leaf.is_exact) {
    leaf.estimate = append(estimates_, growth.forecast);
    if (states_.size() < most_states_) leaf.state = append(states_, growth.last);
  }
  back_up(at, 1);
}

// A mean over the visits would count the mistakes that the search tried, so they count for less.
void Tree::revalue(Node& node) noexcept {
  const Node* best = nullptr;
  bool is_exact = !node.is_narrow && node.opened == node.edges;
  for (const Edge& edge : opened_edges(node)) {
    const Node& child = nodes_[edge.child];
    is_exact = is_exact && child.is_exact;
    if (child.visits != 0 && (best == nullptr || child.utility > best->utility)) best = &child;
  }
  if (best == nullptr) return;
  node.is_exact = is_exact;
  if (is_exact || (best->is_exact && tuning_.solves) ||
      (node.opened == 1 && node.estimate == kNone)) {
    node.value = best->value;
    return;
  }
  PerSeat<std::int64_t> scores{};
  PerSeat<std::int64_t> wins{};
  std::int64_t total = 0;
  const auto include = [&](const Forecast& value, std::int64_t weight) {
    for (int seat = 0; seat < root_state_.player_count; ++seat) {
      scores[seat] += weight * value.scores[seat];
      wins[seat] += weight * value.wins[seat];
    }
    total += weight;
  };
  constexpr int kFull = 1024;
  if (node.estimate != kNone) include(estimates_[node.estimate], kFull * tuning_.own_weight / 10);
  for (const Edge& edge : opened_edges(node)) {
    const Node& child = nodes_[edge.child];
    // Where the best line is certain, the worse ones are no evidence against it.
    if (child.visits == 0 || (best->is_exact && &child != best)) continue;
    const int odds = odds_of(best->utility - child.utility, tuning_.backup_halving);
    include(child.value, std::int64_t{child.visits} * (odds / (kCertain / kFull)));
  }
  for (int seat = 0; seat < root_state_.player_count; ++seat) {
    node.value.scores[seat] = static_cast<int>((scores[seat] + total / 2) / total);
    node.value.wins[seat] = static_cast<int>(wins[seat] / total);
  }
}

void Tree::back_up(int at, int pending) noexcept {
  while (at != kNone) {
    Node& node = nodes_[at];
    ++node.visits;
    node.pending -= pending;
    revalue(node);
    at = node.parent;
    if (at != kNone) node.utility = utility(node.value, nodes_[at].mover);
  }
}

bool Tree::is_finished() const noexcept {
  return nodes_[root_].is_exact || nodes_.size() >= kMostNodes || nodes_[root_].visits > 1 << 24;
}

int Tree::lead_in_visits() const noexcept {
  int first = 0;
  int second = 0;
  for (const Edge& edge : opened_edges(nodes_[root_])) {
    const int visits = nodes_[edge.child].visits;
    second = std::max(second, std::min(first, visits));
    first = std::max(first, visits);
  }
  return first - second;
}

void Tree::appraise(std::vector<Appraisal>& appraisals) const {
  const Node& root = nodes_[root_];
  appraisals.clear();
  for (const Edge& edge : std::span(edges_).subspan(root.first_edge, root.edges)) {
    Appraisal& appraisal = appraisals.emplace_back(Appraisal{edge.action, edge.promise});
    if (edge.child == kNone) continue;
    const Node& child = nodes_[edge.child];
    appraisal.visits = child.visits;
    appraisal.is_exact = child.is_exact;
    appraisal.score = child.value.scores[root.mover];
    appraisal.utility = child.utility;
  }
}

const Forecast& Tree::forecast(Action action) const noexcept {
  return nodes_[child_of(nodes_[root_], action)].value;
}

std::vector<Action> Tree::continuation(Action action) const {
  std::vector<Action> line;
  const Node* node = &nodes_[child_of(nodes_[root_], action)];
  while (node->opened != 0) {
    const Edge& edge = *std::ranges::max_element(opened_edges(*node), {}, [&](const Edge& each) {
      const Node& child = nodes_[each.child];
      return std::pair(node->is_exact ? 0 : child.visits, child.utility);
    });
    line.push_back(edge.action);
    node = &nodes_[edge.child];
  }
  return line;
}

std::size_t Tree::bytes() const noexcept {
  return nodes_.capacity() * sizeof(Node) + edges_.capacity() * sizeof(Edge) +
         estimates_.capacity() * sizeof(Forecast) + states_.capacity() * sizeof(State);
}

}  // namespace terra
