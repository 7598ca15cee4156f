// What the engine reports while it plays, for records, previews and ledger checks.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "rules/action.hpp"
#include "rules/state.hpp"

namespace terra {

// One exact action. Replaying a game's steps through apply_recorded() repeats the game.
struct Step {
  Seat seat = 0;
  // Leech, decline, coin: the index in State::offers. kAdjust, kLooseLeech: the amount. Else 1 for
  // "as in a ledger": spades must be in hand already, a cult step chosen before one's action is
  // part of that turn, and the `done` of the last player in the round leaves their choices open.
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
  std::int16_t amount = 0;
  Stock before, after;
};

struct Log {
  std::vector<Step> steps;
  std::vector<Event> events;
};

}  // namespace terra
