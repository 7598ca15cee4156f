// What the engine reports while it plays, for records, previews and ledger checks.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "rules/action.hpp"
#include "rules/state.hpp"

namespace terra {

// One exact action. Replaying a game's steps through apply_recorded() repeats the game.
struct Step {
  Seat seat = 0;
  // Leech, decline, coin: the index in State::offers. kAdjust, kLooseLeech: the amount.
  // kResign: 1 to forfeit. Else 1 for "as in a ledger": spades must be in hand already, a cult step
  // chosen before one's action is part of that turn, and the `done` of the last player in the round
  // leaves their choices open.
  std::int8_t argument = 0;
  Action action = 0;
};

// A player's resource columns.
struct Stock {
  std::int16_t vp = 0, coins = 0, workers = 0, priests = 0;
  std::array<std::uint8_t, 3> bowls{};
  std::array<std::uint8_t, kCults> cults{};
};

[[nodiscard]] constexpr Stock stock_of(const Player& player) noexcept {
  return {player.vp, player.coins, player.workers, player.priests, player.bowls, player.cults};
}

enum class EventKind : std::uint8_t {
  kOffer,        // to `seat`, of `amount` power; reported for dropped players too
  kAccepted,     // the Cultists' or Shapeshifters' reward
  kAllDeclined,  // their 1 power
  kCultBonus,
  kIncome,  // with kMergeIncomePhases it covers the cult bonus too
  // Final scoring. The first six are reported only for those who score, with `amount` VP.
  kFire,
  kWater,
  kEarth,
  kAir,
  kNetwork,
  kFinalTile,
  kResources,
};

// Something that happened to a player by the rules, not by their command.
struct Event {
  EventKind kind = EventKind::kOffer;
  Seat seat = 0;
  std::int16_t amount = 0;  // power offered, VP scored, or else cult steps to choose
  Stock before, after;
};

// What is paid and gained. Power is counted in moves of a token, so none is gained when full.
enum class Asset : std::uint8_t { kCoins, kWorkers, kPriests, kPower, kTokens, kSteps, kSpades };

// Each comment names the Effect's `what` and `where`.
enum class EffectKind : std::uint8_t {
  kPaid,         // Asset; the bowl of tokens, the Cult of steps
  kGained,       // the same
  kBurned,       // `amount` tokens leave bowl II, and as many move on to bowl III
  kScored,       // VpSource
  kOpened,       // Decision; for a key, the Cult, and `amount` counts the steps not taken
  kForfeited,    // Decision: a choice that is lost at once, for want of anything to choose
  kBegan,        // a main action
  kTransformed,  // the new Terrain; the Hex. `amount` is 1 if it is now fit to build on.
  kBuilt,        // Building; the Hex
};

// One entry of the trace. A seat's entries add up to the change in its Stock.
struct Effect {
  EffectKind kind = EffectKind::kPaid;
  Seat seat = 0;
  std::uint8_t what = 0;
  std::uint8_t where = 0;
  std::int16_t amount = 0;
  // How many steps had been logged. A step is logged after its own effects, and before those of
  // whatever it sets off, such as the next round's income.
  std::uint32_t step = 0;
};

// The builds that simulate log steps alone: see rules/engine/trace.hpp.
struct Log {
  std::vector<Step> steps;
  std::vector<Event> events;
  std::vector<Effect> trace;

  struct Size {
    std::size_t steps = 0, events = 0, trace = 0;
  };
  [[nodiscard]] Size size() const noexcept { return {steps.size(), events.size(), trace.size()}; }
  void cut_to(Size size) {
    steps.resize(size.steps);
    events.resize(size.events);
    trace.resize(size.trace);
  }
};

}  // namespace terra
