#include "training/whims.hpp"

#include <algorithm>

#include "rules/engine.hpp"

namespace terra {
namespace {

// In hundredths of a VP.
constexpr int kWhim = 350;
constexpr int kMostTownGrowth = 250;  // for a step
constexpr int kUpgradeWorth = 1200;   // to a player who saves up
constexpr int kWorkerWorth = 300;
constexpr int kCoinWorth = 70;

// The steps of strength and of size that the player's three best groups have made towards a town.
int steps_to_towns(const Board& board, const State& state, const Player& player) {
  using namespace TM_ISA;
  std::array<int, 3> best{};
  for (Bitboard rest = player.buildings & board.land; rest.any();) {
    const Bitboard group = town_group(board, state, player, rest - rest.without_first());
    rest -= group;
    // The last step of strength does not count, so that nobody hurries to take it.
    int steps = std::min(group_strength(state, player, group), town_strength(player) - 1) +
                std::min(town_size(state, player, group), kTownSize);
    for (int& place : best) {
      if (steps > place) std::swap(steps, place);
    }
  }
  return best[0] + best[1] + best[2];
}

// Of a stronghold or a sanctuary: the upgrades on the way to it, and the goods to pay for the rest.
int nearness(const Player& player, Building goal) {
  const Building base = goal == kStronghold ? kTradingPost : kTemple;
  const int all = goal == kStronghold ? 2 : 3;
  int left = all;
  if (player.built[kTradingPost] != 0) left = all - 1;
  if (player.built[base] != 0) left = 1;
  if (player.built[goal] != 0) return (all + 2) * kUpgradeWorth;
  return (all - left) * kUpgradeWorth + kWorkerWorth * std::min<int>(player.workers, 2 + 2 * left) +
         kCoinWorth * std::min<int>(player.coins, 3 + 3 * left);
}

}  // namespace

Whims::Whims(Rng& rng, unsigned ambition) {
  const auto up_to = [&](int most) { return static_cast<int>(rng.below(most)); };
  if (rng.below(2) == 0) {
    for (int& whim : by_kind_) {
      if (rng.below(8) == 0) whim = up_to(kWhim * 3 / 2) - kWhim / 2;
    }
    constexpr std::array<int, 5> kPlans{kFirstPlane + kStronghold, kFirstPlane + kSanctuary,
                                        kFirstPlane + kTemple, id::kAdvance, id::kAdvance + 1};
    if (rng.below(4) == 0) by_kind_[kPlans[rng.below(kPlans.size())]] = 2 * kWhim;
  }
  if (rng.below(100) >= ambition) return;
  if (rng.below(2) == 0) town_growth_ = up_to(kMostTownGrowth);
  if (rng.below(4) == 0) return;
  goal_ = rng.below(5) == 0 ? kSanctuary : kStronghold;
  goal_round_ = 1 + up_to(1 + up_to(kRounds - 2));
}

int Whims::liking(const Board& board, const State& state, Action action) const {
  return of_kind(action, state.round) + of_effect(board, state, action);
}

// They fade, as a plan is made early.
int Whims::of_kind(Action action, int round) const {
  const int kind =
      action < id::kOnHex ? action % kFirstPlane : kFirstPlane + (action - id::kOnHex) / kCells;
  return by_kind_[kind] * std::min(kRounds + 1 - round, kRounds - 1) / (kRounds - 1);
}

int Whims::of_effect(const Board& board, const State& state, Action action) const {
  const Player& before = state.players[state.current_player];
  const bool saves = goal_ != kDwelling && before.built[goal_] == 0 && state.round >= goal_round_ &&
                     state.round <= goal_round_ + 1;
  if ((town_growth_ == 0 && !saves) || state.round == 0 || state.round == kRounds) return 0;
  State next = state;
  apply_unchecked(board, next, Payment::kAuto, action);
  if (next.round != state.round) return 0;  // the income is no merit of the action
  const Player& after = next.players[state.current_player];
  const int steps = steps_to_towns(board, next, after) - steps_to_towns(board, state, before);
  return town_growth_ * steps + (saves ? nearness(after, goal_) - nearness(before, goal_) : 0);
}

}  // namespace terra
