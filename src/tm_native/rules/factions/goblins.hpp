// The Goblins get a treasure for each temple and the sanctuary, and with their stronghold for each
// town. A treasure buys a reward by their buildings of one kind (ACTO).
// Their `counter` holds the treasures.
#pragma once

#include "rules/factions/fans.hpp"

namespace terra::TM_ISA {
namespace goblins {

// For each dwelling, trading house and temple. The stronghold and the sanctuary give cult steps.
inline constexpr std::array<Goods, 3> kRewards{{{.power = 1}, {.coins = 2}, {.workers = 1}}};

inline void on_start(const Rules& rules, Player& player) noexcept {
  player.counter = rules.has(kOlderFanBoards) ? 2 : 1;
}

inline void add_treasure(Player& player) noexcept {
  add(player.counter, player.counter < kMostCounters ? 1 : 0);
}

inline void on_building(const Play& /*play*/, Player& player, Building building,
                        Hex /*hex*/) noexcept {
  if (building == kTemple || building == kSanctuary) add_treasure(player);
}

inline void reward_town(const Play& /*play*/, Player& player) noexcept {
  if (player.built[kStronghold] != 0) add_treasure(player);
}

inline int count_for(const Player& player, int column) noexcept {
  return player.built[column] + (column == kStronghold ? 2 * player.built[kSanctuary] : 0);
}

inline void list_actions(const Listing& list, bool converts) noexcept {
  if (list.player.counter != 0 && list.player.buildings.any())
    list_own_space(list, converts, kActO);
}

inline void list_choices(const Listing& list, bool /*converts*/) noexcept {
  if (list.state.turn.choices.grant != Grant::kTreasure) return;
  for (int column = kDwelling; column <= kStronghold; ++column) {
    if (count_for(list.player, column) != 0) list.rare_ids(id::kTreasure, bit(column));
  }
}

inline void on_space(const Play& /*play*/, Player& player, int space) noexcept {
  if (space == kActO) --player.counter;
}

inline void take_step(Play& play, Seat seat, Decoded move) {
  Player& player = play.state.players[seat];
  const int count = count_for(player, move.index);
  fans::close_grant(play.state);
  if (move.index == kStronghold) {
    open_choice(play, player, Decision::kCult, player.owed.cult_steps, count);
  } else {
    gain(play, player, kRewards[move.index] * count);
  }
}

inline Bounds bounds(const State& /*state*/, const Player& /*player*/) noexcept {
  return {.counter = kMostCounters, .counter_name = "treasures"};
}

inline const char* fault(const Board& /*board*/, const State& state,
                         const Player& player) noexcept {
  const bool is_stuck =
      fans::open_grant(state, player) == Grant::kTreasure && player.buildings.none();
  return is_stuck ? "a treasure needs a building" : nullptr;
}

inline void show(const Player& player, Holdings& holdings) noexcept {
  holdings.treasures = player.counter;
}

inline void restore(const State& /*state*/, Player& player, const Holdings& given) noexcept {
  fans::restore_counter(player, given.treasures);
}

}  // namespace goblins

template <>
inline constexpr Abilities kAbilities<kGoblins>{
    .on_start = goblins::on_start,
    .list_choices = goblins::list_choices,
    .list_actions = goblins::list_actions,
    .take_step = goblins::take_step,
    .on_space = goblins::on_space,
    .on_building = goblins::on_building,
    .reward_town = goblins::reward_town,
    .bounds = goblins::bounds,
    .fault = goblins::fault,
    .show = goblins::show,
    .restore = goblins::restore,
};

}  // namespace terra::TM_ISA
