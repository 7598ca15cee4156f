// A guided tree for each game of a batch, whose leaves are valued together.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sim/batch.hpp"
#include "sim/guided_tree.hpp"

namespace terra {

// Positions for the network. They never change, so they can be read after the search has gone on.
struct Leaves {
  std::vector<State> states;
  std::vector<std::int64_t> games;
  std::vector<std::uint64_t> seeds;  // of those games
  ActionLists lists;
};

struct Policies {
  ActionLists lists;
  std::vector<float> probabilities;  // beside lists.actions, as are the visits
  std::vector<std::int32_t> visits;
  std::vector<float> values;  // by game and seat
};

// As a batch's, with a row for each action given.
struct Steps {
  std::vector<std::uint8_t> ended;
  std::vector<std::int16_t> scores;
  std::vector<float> rewards;
};

// A call that throws std::invalid_argument or std::out_of_range has changed nothing. After any
// other exception, the trees start afresh. It uses the batch and its threads in every call.
class Forest {
 public:
  // The board, payment and reward of `guidance` are taken from the batch.
  Forest(Batch& batch, Guidance guidance, std::uint64_t seed);
  Forest(const Forest&) = delete;
  Forest& operator=(const Forest&) = delete;

  // Takes up the batch's positions as they are now. Searches of unchanged games go on.
  void resume();
  // The next leaves, which then wait for submit(); none once all searches are over.
  [[nodiscard]] std::shared_ptr<const Leaves> leaves();
  [[nodiscard]] const Leaves* waiting() const noexcept { return waiting_.get(); }
  // For the waiting leaves: kNumActions `priors` each if `dense`, or else one for each action; and
  // a value for each seat.
  template <typename T>
  void submit(std::span<const T> priors, bool dense, std::span<const double> values);

  [[nodiscard]] Policies policies();
  // -1 for a finished game.
  [[nodiscard]] std::vector<std::int64_t> actions(double temperature);
  // Steps the batch. A finished game takes -1, and stays as it is.
  [[nodiscard]] Steps advance(std::span<const std::int64_t> actions, Indices indices);

  [[nodiscard]] std::size_t players() const noexcept { return batch_.players(); }
  [[nodiscard]] std::size_t bytes() const noexcept;

 private:
  [[nodiscard]] const State& state(std::size_t game) const {
    return batch_.state(static_cast<std::int64_t>(game));
  }
  [[nodiscard]] bool has_changed(std::size_t game) const;
  void check_unchanged(std::size_t game) const;
  void check_searched() const;
  template <typename Work>
  void for_each(std::size_t count, Work work);
  void collect();

  Batch& batch_;
  Guidance guidance_;
  std::vector<GuidedTree> trees_;
  std::shared_ptr<const Leaves> waiting_;
  std::vector<std::size_t> first_leaves_;  // of each game, among those that wait
};

}  // namespace terra
