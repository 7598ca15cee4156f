// The Chash Dallah have an income track (ACTI). With their stronghold they may pay for a power
// action in coins. Their `counter` holds the level, and whether they play with their older board.
#pragma once

#include "rules/factions/fans.hpp"

namespace terra::TM_ISA {
namespace chash_dallah {

inline constexpr std::array<Goods, 5> kTrack{{{2, 0}, {2, 1}, {4, 1}, {4, 2}, {6, 2}}};
inline constexpr int kTopLevel = kTrack.size() - 1;
inline constexpr int kOlder = 8;
inline constexpr Goods kOlderIncome{.coins = -2};

inline int level_of(const Player& player) noexcept { return player.counter % kOlder; }

inline int first_counter(const Rules& rules) noexcept {
  return rules.has(kOlderFanBoards) ? kOlder : 0;
}

inline void on_start(const Rules& rules, Player& player) noexcept {
  add(player.counter, first_counter(rules));
}

TM_INLINE Goods income(const Player& player, Goods usual) noexcept {
  return usual + kTrack[level_of(player)] + (player.counter >= kOlder ? kOlderIncome : Goods{});
}

inline Goods coin_price(int space) noexcept { return {.coins = kSpaceTable[space].price.power}; }

inline void list_actions(const Listing& list, bool converts) noexcept {
  const Player& player = list.player;
  if (level_of(player) < kTopLevel) list_own_space(list, converts, kActI);
  if (player.built[kStronghold] == 0) return;
  const Purse purse = purse_of(player, converts);
  for (int space = 0; space < kPowerActions; ++space) {
    if ((list.state.power_used & bit(space)) == 0 && can_pay(purse, coin_price(space), converts))
      list.rare_ids(id::kBuySpace, bit(space));
  }
}

inline void take_step(Play& play, Seat seat, Decoded move) {
  use_space_for(play, seat, move.index, {.goods = coin_price(move.index)});
}

inline void on_space(const Play& play, Player& player, int space) {
  if (space != kActI) return;
  ++player.counter;
  score(play, player, kVpAdvance, level_of(player));
}

inline Bounds bounds(const State& state, const Player& /*player*/) noexcept {
  return {.least_counter = first_counter(state.rules),
          .counter = first_counter(state.rules) + kTopLevel,
          .counter_name = "income_level"};
}

inline void show(const Player& player, Holdings& holdings) noexcept {
  holdings.income_level = static_cast<std::int16_t>(level_of(player));
}

inline void restore(const State& state, Player& player, const Holdings& given) noexcept {
  fans::restore_counter(player, first_counter(state.rules) + std::max<int>(given.income_level, 0));
}

}  // namespace chash_dallah

template <>
inline constexpr Abilities kAbilities<kChashDallah>{
    .on_start = chash_dallah::on_start,
    .income = chash_dallah::income,
    .list_actions = chash_dallah::list_actions,
    .take_step = chash_dallah::take_step,
    .on_space = chash_dallah::on_space,
    .bounds = chash_dallah::bounds,
    .show = chash_dallah::show,
    .restore = chash_dallah::restore,
};

}  // namespace terra::TM_ISA
