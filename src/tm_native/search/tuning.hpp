// What a search plays for, and how it spreads its effort.
#pragma once

#include <cstdint>

#include "search/judge.hpp"
#include "search/odds.hpp"

namespace terra {

enum class Objective : std::uint8_t { kWin, kScore };

// Amounts are in hundredths of a VP. Each was chosen by match.
struct Tuning {
  // Playing to win: percentages of one's own score and of the rivals' mean, and a win's worth.
  int own_share = 75;
  int rivals_share = 50;
  int win_worth = 2000;

  int exploration = 350;
  int prior_halving = 90;  // flatter than the policy, which the search is there to correct
  int untried_share = 60;  // of its shortfall in promise, for an action's first estimate
  int untried_penalty = 30;
  int backup_halving = 120;  // a reply that is this much worse counts half in its parent's value
  int own_weight = 10;       // of a position's own estimate beside its visits, in tenths
  int widening = 16;         // visits after which a rival's other actions are considered; 0: always
  int doubt = 15;            // for set_merits()
  int caution = 100;         // taken off the merit of an action with one visit, and less with more
  int minor_share = 35;      // percent of the budget, for a decision that is no main action
  int patience = 70;         // percent of the iterations left that the runner-up could still get

  int pending_penalty = kVp;  // a probe that is out is taken to come back this much worse
  bool solves = false;        // no visit goes to a line that is known to its end
};

[[nodiscard]] constexpr int utility_of(const Forecast& forecast, Seat seat, int players,
                                       Objective objective, const Tuning& tuning) noexcept {
  const int own = forecast.scores[seat];
  if (objective == Objective::kScore) return own;
  int all = 0;
  for (const int score : forecast.scores) all += score;
  return (own * tuning.own_share - (all - own) * tuning.rivals_share / (players - 1)) / 100 +
         forecast.wins[seat] * tuning.win_worth / kCertain;
}

}  // namespace terra
