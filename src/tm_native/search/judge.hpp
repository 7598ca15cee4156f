// The network's opinion of a position and of its actions.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "rules/game.hpp"
#include "search/evaluator.hpp"
#include "search/net/inputs.hpp"

namespace terra {

namespace net {
struct Weights;
}

// In hundredths of a VP.
struct Estimate {
  int score = 0;   // at the end of the game
  int spread = 0;  // the error to expect
};

// What each seat can expect.
struct Forecast {
  PerSeat<int> scores{};
  PerSeat<int> wins{};  // out of kCertain; tied winners share the win
};

struct Promise {
  Action action = 0;
  int promise = 0;  // the policy's guess at its worth, in hundredths of a VP from an arbitrary zero
};

// A total order, so that every library's sort gives the same result.
inline constexpr auto is_more_promising = [](const auto& a, const auto& b) {
  return a.promise != b.promise ? a.promise > b.promise : a.action < b.action;
};

// Which actions are worth a thought. Bots think in auto payment.
enum class Breadth : std::uint8_t {
  // Leaves out what is seldom right: blocks, digs bought for later, a priest's one step, and the
  // kinds of action that a network thinks little of at first sight.
  kNarrow,
  kUsual,
  // A conversion at the start of a turn is one more action, which apply_unchecked() plays in auto
  // payment as well. Only a game with exact payment takes it.
  kConverting,
};

// One thread uses a judge at a time. Its answers depend on the position alone.
class Judge {
 public:
  Judge() = default;
  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;
  virtual ~Judge() = default;

  // The position that the other calls are about. It must not change or end its life meanwhile.
  virtual void look(const Board& board, const State& state) noexcept = 0;

  [[nodiscard]] virtual Estimate estimate(Seat seat) noexcept = 0;
  [[nodiscard]] virtual Forecast forecast() noexcept = 0;

  // The rest need a game that is not over.

  // The actions worth a thought, never none, with no promise yet.
  virtual void list(Breadth breadth, std::vector<Promise>& actions) = 0;
  // The few that a bot without a tree chooses from. `salt` decides between hexes that are as good.
  virtual void shortlist(std::uint64_t /*salt*/, std::vector<Promise>& actions) {
    list(Breadth::kNarrow, actions);
  }
  // Sets the promise of legal actions, and may reorder them.
  virtual void weigh(std::span<Promise> actions) = 0;
};

// A judge that can also tell what its network is given, for training.
class LearnedJudge : public Judge {
 public:
  virtual void describe(Seat seat, net::SeatInputs& inputs) noexcept = 0;
  virtual void describe(Action action, net::ActionInputs& inputs) noexcept = 0;
  // Describes only the action's kind, and returns it.
  virtual int sketch(Action action, net::ActionInputs& inputs) noexcept = 0;
};

// Without weights, a judge can only describe, and list at the usual breadth or more.
[[nodiscard]] std::unique_ptr<LearnedJudge> make_judge(std::shared_ptr<const net::Weights> weights);

}  // namespace terra
