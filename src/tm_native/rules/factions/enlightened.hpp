// The Enlightened pay for spades in power, and buy power tokens with coins. With their stronghold
// their power converts to twice as much, and they gain power as an action (ACTL).
// Their `counter` is 1 on their older board, which has less income and doubles the cults' power.
#pragma once

#include "rules/factions/fans.hpp"

namespace terra::TM_ISA {
namespace enlightened {

inline int first_counter(const Rules& rules) noexcept { return rules.has(kOlderFanBoards) ? 1 : 0; }

inline void on_start(const Rules& rules, Player& player) noexcept {
  add(player.counter, first_counter(rules));
}

TM_INLINE Goods income(const Player& player, Goods usual) noexcept {
  if (player.counter == 0) return usual;
  const int built = player.built[kDwelling];
  add(usual.power, 2 * (built + 1) - player.board().dwelling_power[built]);
  return usual;
}

inline int cult_power(const State& state, int usual) noexcept {
  return state.rules.has(kOlderFanBoards) ? 2 * usual : usual;
}

TM_INLINE Rates rates(const Player& player) noexcept {
  if (player.built[kStronghold] == 0) return {};
  return {kPowerToTwoCoins, kPowerToTwoWorkers, kPowerToTwoPriests};
}

inline unsigned own_conversions(const State& /*state*/, const Player& player,
                                bool /*converts*/) noexcept {
  return player.coins > 0 && player.tokens() < kMostCounters ? bit(kCoinToToken) : 0;
}

inline Goods spade_price(const Player& player) noexcept {
  return player.board().spade_price(player.digging);
}

inline Bounds bounds(const State& state, const Player& /*player*/) noexcept {
  return {.least_counter = first_counter(state.rules), .counter = first_counter(state.rules)};
}

}  // namespace enlightened

template <>
inline constexpr Abilities kAbilities<kEnlightened>{
    .on_start = enlightened::on_start,
    .income = enlightened::income,
    .cult_power = enlightened::cult_power,
    .rates = enlightened::rates,
    .own_conversions = enlightened::own_conversions,
    .spade_price = enlightened::spade_price,
    .list_actions = fans::list_stronghold_action,
    .bounds = enlightened::bounds,
};

}  // namespace terra::TM_ISA
