// One game's search, guided by a network that is asked from outside. docs/search.md has the method.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "search/tree.hpp"
#include "sim/rewards.hpp"

namespace terra {

struct Guidance {
  const Board* board = nullptr;
  Payment payment = Payment::kExact;
  Reward reward = Reward::kWin;
  int simulations = 1;
  int leaves = 1;  // that may be out at once
  double noise = 1;
  double exploration = 1;
};

// What a network should say of a finished game.
void write_final_rewards(Reward kind, const State& state, std::span<float> rewards) noexcept;

inline constexpr int kMostValue = 4000;  // beyond any score, and small enough for a tree's integers

class GuidedTree {
 public:
  // A place that waits for the network.
  struct Errand {
    Probe probe;
    Growth growth;  // up to the first position with a choice, which is `last`

    [[nodiscard]] std::span<Promise> choices() noexcept {
      return std::span(growth.promises).last(growth.links.back().actions);
    }
  };
  struct Option {
    Action action = 0;
    int visits = 0;
    double logit = 0;  // of the improved policy
  };

  // `guidance` must outlive it.
  GuidedTree(const Guidance& guidance, std::uint64_t seed) noexcept;

  // Starts to search `state`, with what is known of it from before the last advance().
  void begin(const State& state);
  // Ends the search, and keeps what lies below `action`, which has led from its position to `to`.
  void advance(Action action, const State& to);
  void forget() noexcept;

  // Descends until it has its fill of errands. With none, the search is over.
  void gather();
  [[nodiscard]] std::span<Errand> errands() noexcept { return {errands_.data(), out_}; }
  // Notes the network's answer, which changes nothing yet. No logit may be NaN or +inf, one must be
  // finite, and the values must lie within kMostValue.
  void answer(Errand& errand, std::span<const double> logits,
              std::span<const double> values) const noexcept;
  // Adds the answers to all errands.
  void absorb();

  [[nodiscard]] bool is_begun() const noexcept { return stage_ >= Stage::kSown; }
  [[nodiscard]] bool is_at(const State& state) const noexcept;
  // The next three need this.
  [[nodiscard]] bool is_valued() const noexcept { return stage_ == Stage::kValued; }

  // The legal actions, ascending.
  [[nodiscard]] std::vector<Option> options();
  [[nodiscard]] float value(Seat seat) const noexcept;
  [[nodiscard]] Action choose(double temperature);

  [[nodiscard]] std::size_t bytes() const noexcept;

 private:
  enum class Stage : std::uint8_t { kEmpty, kKept, kSown, kValued };
  struct Contender {
    Action action = 0;
    double urge = 0;  // the improved logit and the noise
  };

  [[nodiscard]] Errand& next_errand();
  void dispatch(Errand& errand);
  void set_value(Growth& growth, std::span<const double> values) const noexcept;
  void graft(Errand& errand);
  [[nodiscard]] double scale() const noexcept;
  void improve();
  void rank_contenders();
  [[nodiscard]] bool start_heat();

  const Guidance* guidance_;
  Tree tree_;
  Rng rng_;
  State position_;  // as the batch has it, with all sealed bids
  Stage stage_ = Stage::kEmpty;
  std::vector<Errand> errands_;
  std::size_t out_ = 0;

  double spread_ = 0;  // how far the leaves' values lie from the root's, as a running mean
  int spread_count_ = 0;

  std::uint64_t salt_ = 0;  // of the noise
  int left_ = 0;            // simulations
  int left_in_heat_ = 0;
  std::size_t turn_ = 0;
  std::vector<Contender> contenders_;  // none before the first heat
  std::vector<Appraisal> appraisals_;  // ascending by action, and set with logits_ by improve()
  std::vector<double> logits_;
};

}  // namespace terra
