// A search tree for several players, each of whom takes what is best for themselves.
//
// It knows no network. select() names a place to grow, someone works out what is there, and graft()
// adds that; several places may be out at once.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "search/appraisal.hpp"
#include "search/tuning.hpp"

namespace terra {

// A line of positions, each reached by the first action of the one before, and the last one's
// value.
struct Growth {
  struct Link {
    Seat mover = kNobody;
    bool is_narrow = false;  // only the likeliest action is given
    int actions = 0;         // none where the search goes no further
  };
  std::vector<Link> links;
  std::vector<Promise> promises;  // of one link after another, each best first
  Forecast forecast;
  State last;
};

struct Probe {
  int node = 0;
  bool widens = false;  // asks for all the actions of a narrow position, as a single link
  State state;
};

class Tree {
 public:
  // Up to `most_states` positions are stored, and the others are replayed when they are needed.
  Tree(Objective objective, const Tuning& tuning, Payment payment = Payment::kAuto,
       std::size_t most_states = kMostStates) noexcept
      : objective_(objective), tuning_(tuning), payment_(payment), most_states_(most_states) {}

  // Applies from the next descent on. What the players play for must stay the same.
  void retune(const Tuning& tuning) noexcept { tuning_ = tuning; }

  // `actions` are best first.
  void plant(const Board& board, const State& state, std::span<const Promise> actions);
  // As plant(), but the root is still to be worked out, and `probe` is sent for it.
  void sow(const Board& board, const State& state, Probe& probe);
  // Follows one of the root's actions, so that keep() can find the next position.
  void advance(Action action) noexcept;
  // Makes `state` the root if it is its mover's next decision somewhere in the tree.
  [[nodiscard]] bool keep(const Board& board, const State& state);
  void clear() noexcept { nodes_.clear(); }

  // Returns false if this descent found nothing to work out, though it may count as a visit.
  // With `first`, which must be one of the root's actions, it starts with that.
  [[nodiscard]] bool select(Probe& probe, std::optional<Action> first = {});
  void graft(const Probe& probe, const Growth& growth);

  // Whether more search can change nothing: all is known, or the tree is at its limit of memory.
  [[nodiscard]] bool is_finished() const noexcept;
  // Of the root.
  [[nodiscard]] int visits() const noexcept { return nodes_[root_].visits; }
  [[nodiscard]] const Forecast& value() const noexcept { return nodes_[root_].value; }
  [[nodiscard]] bool is_exact() const noexcept { return nodes_[root_].is_exact; }
  // The visits by which the root's favourite leads.
  [[nodiscard]] int lead_in_visits() const noexcept;

  // The root's actions, without merits.
  void appraise(std::vector<Appraisal>& appraisals) const;
  // What is expected at the root, once one of its actions has a visit.
  [[nodiscard]] const Forecast& forecast() const noexcept { return nodes_[root_].value; }
  // For a root's action that has a visit: what is expected, and the play that follows.
  [[nodiscard]] const Forecast& forecast(Action action) const noexcept;
  [[nodiscard]] std::vector<Action> continuation(Action action) const;

  // The memory that it holds.
  [[nodiscard]] std::size_t bytes() const noexcept;

 private:
  static constexpr int kNone = -1;
  static constexpr std::size_t kMostStates = 32'768;

  struct Edge {
    Action action = 0;
    int promise = 0;
    int prior = 0;  // out of kCertain
    int child = kNone;
  };
  struct Node {
    Forecast value;
    int utility = 0;  // for the parent's mover
    int visits = 0;   // 0 while it is being worked out
    int pending = 0;  // probes that are out below it
    int parent = kNone;
    int first_edge = 0;
    int estimate = kNone;  // in estimates_
    int state = kNone;     // in states_
    std::uint16_t edges = 0;
    std::uint16_t opened = 0;  // the edges that have a child come first
    Action action = 0;         // that leads here
    Seat mover = kNobody;
    bool is_narrow = false;
    bool is_widening = false;
    bool is_exact = false;  // every line below it has been played to the end
  };

  [[nodiscard]] std::span<Edge> edges_of(const Node& node) noexcept;
  [[nodiscard]] std::span<const Edge> opened_edges(const Node& node) const noexcept;
  [[nodiscard]] int child_of(const Node& node, Action action) const noexcept;
  [[nodiscard]] int choose_edge(const Node& node) const noexcept;
  [[nodiscard]] int utility(const Forecast& forecast, Seat seat) const noexcept;
  [[nodiscard]] int find(int at, const State& here, const State& wanted) const;

  void set_edges(int at, std::span<const Promise> actions);
  int open(int at, int edge);
  void widen(int at, std::span<const Promise> actions);
  void send(int at, bool widens, Probe& probe);
  void revalue(Node& node) noexcept;
  void back_up(int at, int pending) noexcept;
  void replant(int at);

  Objective objective_;
  Tuning tuning_;
  Payment payment_;
  std::size_t most_states_;
  const Board* board_ = nullptr;
  std::uint64_t board_key_ = 0;
  State root_state_;
  int root_ = 0;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<Forecast> estimates_;
  std::vector<State> states_;  // spare most of the replaying
  std::vector<Action> path_;
};

}  // namespace terra
