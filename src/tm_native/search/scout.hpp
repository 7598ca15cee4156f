// Works out what lies at a place in the tree.
//
// Plans in this game are mostly one's own, and three rivals' choices between two moves of one's own
// would keep the tree shallow. So a scout plays on by the policy until the searcher's next main
// action, and gives the rivals just their likeliest move until a position is visited often.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "search/tree.hpp"

namespace terra {

class Scout {
 public:
  Scout(std::unique_ptr<Judge> judge, const Tuning& tuning) noexcept
      : judge_(std::move(judge)), narrows_(tuning.widening != 0) {}

  // Forgets the rivals' moves of earlier searches. `salt` is for waver().
  void begin(const Board& board, Seat searcher, Breadth breadth, std::uint64_t salt);
  void explore(const Probe& probe, Growth& growth);
  // The actions worth a thought, best first. They stay until the next call.
  [[nodiscard]] std::vector<Promise>& rank(const State& state, Breadth breadth);

  [[nodiscard]] Judge& judge() noexcept { return *judge_; }

 private:
  struct Reply {
    std::uint64_t key = 0;
    Action action = 0;
  };

  int add_actions(const State& state, Growth& growth);
  [[nodiscard]] Action reply(const State& state);

  std::unique_ptr<Judge> judge_;
  bool narrows_;
  const Board* board_ = nullptr;
  Seat searcher_ = 0;
  std::uint64_t salt_ = 0;
  Breadth breadth_ = Breadth::kUsual;
  std::vector<Promise> promises_;
  std::vector<Reply> replies_;
};

// Whether the current player is to choose a main action, or something of that weight in set-up.
[[nodiscard]] bool is_major(const State& state) noexcept;

}  // namespace terra
