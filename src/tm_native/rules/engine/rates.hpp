// Auto payment for a faction with conversions of its own. It keeps to the rule in payment.hpp, one
// conversion at a time, since a yield of two leaves something over for the next need.
#pragma once

#include "rules/engine/goods.hpp"

namespace terra::TM_ISA {

// What a player could put toward a price.
struct Purse {
  int coins, workers, priests, power;
  int priest_room;
  const Player* own_rates;  // the player, if their conversions are not the usual ones
};

TM_INLINE Rates rates_of(const Player& player) noexcept {
  return ask<&Abilities::rates>(player.faction, Rates{}, player);
}

// Calls make(Conversion) until `purse` covers `price`, and returns the power that all of it takes.
// Power is used freely up to `ready`, and beyond that only when nothing else is spare.
template <typename Make>
inline int plan_conversions(Purse purse, Goods price, int ready, Make make) noexcept {
  const Rates rates = rates_of(*purse.own_rates);
  int power = price.power;
  const auto convert = [&](Conversion conversion) {
    const Exchange& rate = kConversionTable[conversion];
    power += rate.price.power;
    purse.coins += rate.gain.coins;
    purse.workers += rate.gain.workers - rate.price.workers;
    purse.priests =
        std::min(purse.priests + rate.gain.priests - rate.price.priests, purse.priest_room);
    make(conversion);
  };
  // Where a priest yields much, buying one to retire it beats buying what it yields.
  const auto is_bargain = [&] {
    const Goods yield = kConversionTable[rates.retire].gain;
    const int workers = std::min<int>(price.workers - purse.workers, yield.workers);
    const int coins =
        std::clamp(price.coins - purse.coins, 0, yield.coins + yield.workers - workers);
    const auto cost = [](Conversion it) { return kConversionTable[it].price.power; };
    return purse.priest_room > 0 &&
           workers * cost(rates.workers) + coins * cost(rates.coins) > cost(rates.priests);
  };
  const auto is_ready = [&](Conversion it) {
    return power + kConversionTable[it].price.power <= ready;
  };

  while (purse.priests < price.priests) convert(rates.priests);
  while (purse.workers < price.workers) {
    const bool has_priest = purse.priests > price.priests;
    if (!has_priest && is_bargain()) {
      const bool has_room = purse.priests < purse.priest_room;  // else the one in hand goes first
      convert(has_room ? rates.priests : rates.retire);
      convert(has_room ? rates.retire : rates.priests);
    } else {
      convert(has_priest && !is_ready(rates.workers) ? rates.retire : rates.workers);
    }
  }
  while (purse.coins < price.coins) {
    if (!is_ready(rates.coins) && purse.workers > price.workers) {
      convert(kWorkerToCoin);
    } else {
      convert(!is_ready(rates.coins) && purse.priests > price.priests ? rates.retire : rates.coins);
    }
  }
  return power;
}

inline int power_needed(const Purse& purse, Goods price, int ready = 0) noexcept {
  return plan_conversions(purse, price, ready, [](Conversion /*made*/) {});
}

TM_OUTLINE bool can_pay_at_own_rates(const Purse& purse, Goods price) noexcept {
  return price.priests <= purse.priest_room && power_needed(purse, price) <= purse.power;
}

}  // namespace terra::TM_ISA
