// What a player can afford, and auto payment.
//
// The auto payment rule, version 1. Nothing is converted that the price does not need.
//  1. A missing priest is bought with power.
//  2. Missing workers come from the power in bowl III, then from spare priests, then from burning.
//     If that would leave the coins unpayable, spare priests go first.
//  3. Missing coins come from the power in bowl III, then spare workers, then spare priests, then
//     burning, and last from the Alchemists' VP.
//  4. Power that is due and not in bowl III is burned.
#pragma once

#include "rules/engine/rates.hpp"

namespace terra::TM_ISA {

inline constexpr int kPowerPerWorker = kConversionTable[kPowerToWorker].price.power;
inline constexpr int kPowerPerPriest = kConversionTable[kPowerToPriest].price.power;

// `kept_tokens` must survive any burning, because the action removes them afterwards.
template <bool kConverts>
TM_INLINE Purse purse_of(const Player& player, int kept_tokens = 0) noexcept {
  Purse purse{player.coins, player.workers, player.priests, player.bowls[2], 0, nullptr};
  if constexpr (kConverts) {
    const int burnable = ask<&Abilities::burnable>(player.faction, player.bowls[1] / 2, player);
    purse.power += kept_tokens == 0 ? burnable : std::min(burnable, player.tokens() - kept_tokens);
    purse.coins += ask<&Abilities::credit>(player.faction, 0, player);
    purse.priest_room = priest_room(player);
    if (bends<&Abilities::rates>(player.faction)) purse.own_rates = &player;
  }
  return purse;
}

template <bool kConverts>
TM_INLINE bool can_pay(const Purse& purse, Goods price) noexcept {
  const int priests = purse.priests - price.priests;
  if constexpr (kConverts) {
    if (kFans && purse.own_rates != nullptr) return can_pay_at_own_rates(purse, price);
    // Whatever is spare passes down the line: priests to workers, workers to coins.
    const int workers = purse.workers - price.workers + std::max(priests, 0);
    const int coins = purse.coins - price.coins + std::max(workers, 0);
    const int power = price.power + kPowerPerPriest * std::max(-priests, 0) +
                      kPowerPerWorker * std::max(-workers, 0) + std::max(-coins, 0);
    return power <= purse.power && price.priests <= purse.priest_room;
  } else {
    return (priests | (purse.workers - price.workers) | (purse.coins - price.coins) |
            (purse.power - price.power)) >= 0;
  }
}

// For hooks, which are no templates.
TM_INLINE bool can_pay(const Purse& purse, Goods price, bool converts) noexcept {
  return converts ? can_pay<true>(purse, price) : can_pay<false>(purse, price);
}

TM_INLINE Purse purse_of(const Player& player, bool converts, int kept_tokens = 0) noexcept {
  return converts ? purse_of<true>(player, kept_tokens) : purse_of<false>(player);
}

// The sixteen prices that a turn asks about, laid out to be tested at once.
enum Lane : std::uint8_t {
  kDwellingLane = 0,  // plus 0 to 3 bought spades
  kSpadeLane = 3,     // plus 1 to 5 bought spades
  kNearPostLane = 9,
  kLonePostLane,
  kTempleLane,
  kStrongholdLane,
  kSanctuaryLane,
  kShippingLane,
  kDiggingLane,
  kLanes
};

struct alignas(64) PriceList {
  std::array<std::uint8_t, kLanes> coins, workers, priests;
};

constexpr std::array<Goods, kLanes> lane_prices(const FactionBoard& faction, Goods spade) noexcept {
  std::array<Goods, kLanes> prices{};
  for (int n = 0; n <= 3; ++n) prices[kDwellingLane + n] = faction.dwelling_cost + spade * n;
  for (int n = 1; n <= 5; ++n) prices[kSpadeLane + n] = spade * n;
  prices[kNearPostLane] = faction.post_cost;
  prices[kLonePostLane] = faction.post_cost + Goods{.coins = faction.post_cost.coins};
  prices[kTempleLane] = faction.temple_cost;
  prices[kStrongholdLane] = faction.stronghold_cost;
  prices[kSanctuaryLane] = faction.sanctuary_cost;
  prices[kShippingLane] = faction.shipping_cost;
  prices[kDiggingLane] = faction.digging_cost;
  return prices;
}

// By faction and digging level.
inline constexpr auto kPriceLists = [] {
  std::array<std::array<PriceList, 4>, kFactions> lists{};
  for (int index = 0; index < kFactions; ++index) {
    const FactionBoard& faction = kFactionTable[index];
    for (int level = 0; level <= faction.top_digging; ++level) {
      const auto prices = lane_prices(faction, faction.spade_price(level));
      for (int lane = 0; lane < kLanes; ++lane) {
        lists[index][level].coins[lane] = static_cast<std::uint8_t>(prices[lane].coins);
        lists[index][level].workers[lane] = static_cast<std::uint8_t>(prices[lane].workers);
        lists[index][level].priests[lane] = static_cast<std::uint8_t>(prices[lane].priests);
      }
    }
  }
  return lists;
}();

TM_INLINE const PriceList& price_list(const Player& player) noexcept {
  return kPriceLists[player.faction][player.digging];
}

#ifdef TM_HAS_SSE2
// Amounts above 255, which is more than any price, count as 255.
TM_INLINE __m128i in_every_lane(int amount) noexcept {
  const __m128i wide = _mm_set1_epi16(static_cast<std::int16_t>(amount));
  return _mm_packus_epi16(wide, wide);
}
#endif

// can_pay() for one priest.
template <bool kConverts>
TM_INLINE bool can_pay_priest(const Purse& purse) noexcept {
  return purse.priests > 0 ||
         (kConverts && purse.power >= kPowerPerPriest && purse.priest_room > 0);
}

// can_pay() for each lane, a bit each, with the workers and priests of `extra` added to all.
template <bool kConverts>
TM_INLINE unsigned payable_lanes(const Purse& purse, const PriceList& list,
                                 Goods extra = {}) noexcept {
#ifdef TM_HAS_SSE2
  // NOLINTBEGIN(portability-simd-intrinsics, cppcoreguidelines-pro-type-reinterpret-cast)
  const __m128i coins = _mm_load_si128(reinterpret_cast<const __m128i*>(list.coins.data()));
  const __m128i workers =
      _mm_add_epi8(_mm_load_si128(reinterpret_cast<const __m128i*>(list.workers.data())),
                   _mm_set1_epi8(extra.workers));
  const __m128i priests =
      _mm_add_epi8(_mm_load_si128(reinterpret_cast<const __m128i*>(list.priests.data())),
                   _mm_set1_epi8(extra.priests));
  const __m128i own_priests = _mm_set1_epi8(static_cast<char>(purse.priests));
  __m128i own_workers = in_every_lane(purse.workers);
  __m128i own_coins = in_every_lane(purse.coins);
  if constexpr (kConverts) {
    own_workers = _mm_adds_epu8(own_workers, _mm_subs_epu8(own_priests, priests));
    own_coins = _mm_adds_epu8(own_coins, _mm_subs_epu8(own_workers, workers));
  }
  const __m128i few_priests = _mm_subs_epu8(priests, own_priests);
  const __m128i few_workers = _mm_subs_epu8(workers, own_workers);
  __m128i lacking =
      _mm_add_epi8(_mm_add_epi8(few_priests, few_workers), _mm_subs_epu8(coins, own_coins));
  if constexpr (kConverts) {
    static_assert(kPowerPerWorker == 3 && kPowerPerPriest == 5);
    const __m128i half = _mm_add_epi8(_mm_add_epi8(few_priests, few_priests), few_workers);
    const __m128i power = _mm_add_epi8(lacking, _mm_add_epi8(half, half));
    const __m128i own_power = in_every_lane(purse.power);
    const __m128i room = _mm_set1_epi8(static_cast<char>(purse.priest_room));
    lacking = _mm_or_si128(_mm_subs_epu8(power, own_power), _mm_subs_epu8(priests, room));
  }
  return static_cast<unsigned>(_mm_movemask_epi8(_mm_cmpeq_epi8(lacking, _mm_setzero_si128())));
  // NOLINTEND(portability-simd-intrinsics, cppcoreguidelines-pro-type-reinterpret-cast)
#else
  unsigned lanes = 0;
  for (int lane = 0; lane < kLanes; ++lane) {
    const Goods price{static_cast<std::int8_t>(list.coins[lane]),
                      static_cast<std::int8_t>(list.workers[lane]),
                      static_cast<std::int8_t>(list.priests[lane])};
    if (can_pay<kConverts>(purse, price + extra)) lanes |= bit(lane);
  }
  return lanes;
#endif
}

TM_INLINE Goods spade_price(const Player& player) noexcept {
  if (bends<&Abilities::spade_price>(player.faction))
    return ask<&Abilities::spade_price>(player.faction, Goods{}, player);
  return unpacked(packed(player.board().spade_cost) - player.digging * packed({.workers = 1}));
}

// Lane by lane, for prices and conversions that a PriceList cannot express.
TM_OUTLINE unsigned payable_one_by_one(const Purse& purse, const Player& player,
                                       bool converts) noexcept {
  const auto prices = lane_prices(player.board(), spade_price(player));
  unsigned lanes = 0;
  for (int lane = 0; lane < kLanes; ++lane) {
    if (can_pay(purse, prices[lane], converts)) lanes |= bit(lane);
  }
  return lanes;
}

// The lanes that the player can pay for. Only those who jump have an `extra`.
template <bool kConverts>
TM_INLINE unsigned lanes_of(const Purse& purse, const Player& player, Goods extra = {}) noexcept {
  if (bends<&Abilities::spade_price>(player.faction) || bends<&Abilities::rates>(player.faction)) {
    return payable_one_by_one(purse, player, kConverts);
  }
  return payable_lanes<kConverts>(purse, price_list(player), extra);
}

// Any conversion ends the Darklings' right to ordain and makes one's open offers late.
TM_INLINE void note_conversion(State& state, Seat seat) noexcept {
  if (!plays_with(state, kLooseOrdination)) state.players[seat].ordination = 0;
  for (int i = 0; i < state.offer_count; ++i) {
    if (state.offers[i].to == seat) set_bits(state.offers[i].flags, kOfferLate);
  }
}

TM_INLINE void exchange(Trace trace, Player& player, int conversion, int times) {
  const Exchange& rate = kConversionTable[conversion];
  spend(trace, player, rate.price * times);
  gain(trace, player, rate.gain * times);
  if (rate.vp != 0) score(trace, player, kVpFaction, rate.vp * times);
  if (kFans && rate.tokens != 0) add_tokens(trace, player, 0, rate.tokens * times);
  tell<&Abilities::pay_vp_floor>(player.faction, player, rate.floor * times);
}

// How often each conversion is made, by Conversion.
using Conversions = std::array<int, kFirstFanConversion>;

TM_OUTLINE void note_payment(const Play& __restrict play, Seat seat, int burned,
                             const Conversions& made, int priests_taken) {
  for (int i = 0; i < burned; ++i) play.note(seat, id::kBurn);
  for (int conversion = 0; conversion < kFirstFanConversion; ++conversion) {
    for (int i = 0; i < made[conversion]; ++i) play.note(seat, id::kConvert + conversion);
  }
  for (int i = 0; i < priests_taken; ++i) play.note(seat, id::kUnlock + kTakePriest);
}

// Burns until bowl III has `power` more, and returns how often.
TM_INLINE int burn_for(const Play& play, Player& player, int power) {
  if (!bends<&Abilities::burn>(player.faction)) {
    burn(play, player, power);
    return power;
  }
  int times = 0;
  for (const int goal = player.bowls[2] + power; player.bowls[2] < goal; ++times)
    burn(play, player, 1);
  return times;
}

TM_OUTLINE void raise_funds_at_own_rates(const Play& play, Seat seat, Goods price) {
  Player& player = player_at(play.state, seat);
  const Purse purse = purse_of<true>(player);
  const int ready =
      power_needed(purse, price, player.bowls[2]) <= purse.power ? player.bowls[2] : 0;
  for (int lacking = power_needed(purse, price, ready) - player.bowls[2]; lacking > 0; --lacking) {
    burn(play, player, 1);
    if (play.log != nullptr) play.note(seat, id::kBurn);
  }
  plan_conversions(purse, price, ready, [&](Conversion conversion) {
    note_conversion(play.state, seat);
    exchange(play, player, conversion, 1);
    if (play.log != nullptr) play.note(seat, conversion_action(conversion));
  });
}

// Converts by the rule above until the stock covers `price`, which can_pay() has allowed.
TM_OUTLINE void raise_funds(const Play& __restrict play, Seat seat, Goods price, int kept_tokens) {
  Player& player = player_at(play.state, seat);
  if (bends<&Abilities::rates>(player.faction)) return raise_funds_at_own_rates(play, seat, price);
  const Purse purse = purse_of<true>(player, kept_tokens);
  const int priests = std::max(price.priests - player.priests, 0);
  const int workers = std::max(price.workers - player.workers, 0);
  const int spare_workers = std::max(player.workers - price.workers, 0);
  int spare_priests = std::max(player.priests - price.priests, 0);
  int power = price.power + kPowerPerPriest * priests;

  const int ready_workers = std::max(player.bowls[2] - power, 0) / kPowerPerWorker;
  int retired = std::clamp(workers - ready_workers, 0, spare_priests);
  const int coin_sources = purse.coins + spare_workers + spare_priests - retired + purse.power -
                           power - kPowerPerWorker * (workers - retired);
  if (coin_sources < price.coins) retired = std::min(workers, spare_priests);
  spare_priests -= retired;
  power += kPowerPerWorker * (workers - retired);

  int coins = std::max(price.coins - player.coins, 0);
  const int from_bowl = std::min(coins, std::max(player.bowls[2] - power, 0));
  const int from_workers = std::min(coins -= from_bowl, spare_workers);
  const int from_priests = std::min(coins -= from_workers, spare_priests);
  const int from_burning = std::min(coins -= from_priests, purse.power - power - from_bowl);
  const int from_vp = coins - from_burning;
  const int lacking = std::max(power + from_bowl + from_burning - player.bowls[2], 0);

  const Conversions made{from_bowl + from_burning,
                         workers - retired,
                         priests,
                         retired,
                         from_workers,
                         from_priests,
                         from_vp,
                         0};
  const int burned = burn_for(play, player, lacking);
  exchange(play, player, kPowerToCoin, made[kPowerToCoin]);
  exchange(play, player, kPowerToWorker, made[kPowerToWorker]);
  exchange(play, player, kPriestToWorker, retired);
  exchange(play, player, kWorkerToCoin, from_workers);
  exchange(play, player, kPriestToCoin, from_priests);
  if (from_vp != 0) exchange(play, player, kVpToCoin, from_vp);
  int priests_taken = 0;
  if (priests != 0) {
    // The Riverwalkers are asked what to do with each priest; here they need the priest itself.
    const int unlocks = player.owed.unlocks;
    exchange(play, player, kPowerToPriest, priests);
    priests_taken = player.owed.unlocks - unlocks;
    add(player.owed.unlocks, -priests_taken);
    take_priests(play, player, priests_taken);
  }
  if (price.power == 0) note_conversion(play.state, seat);
  if (play.log != nullptr) note_payment(play, seat, burned, made, priests_taken);
}

// All of the price but its power.
TM_INLINE bool holds_goods(const Player& player, Goods price) noexcept {
  return player.coins >= price.coins && player.workers >= price.workers &&
         player.priests >= price.priests;
}

TM_INLINE bool holds(const Player& player, Goods price) noexcept {
  return holds_goods(player, price) && player.bowls[2] >= price.power;
}

// Must come before anything else that the action changes: records hold the conversions first.
TM_INLINE void convert_for(const Play& play, Seat seat, Player& player, Goods price,
                           int kept_tokens) {
  if (holds(player, price) || !play.auto_pay) return;
  if (holds_goods(player, price) && !bends<&Abilities::rates>(player.faction)) {
    const int burned = burn_for(play, player, price.power - player.bowls[2]);
    if (play.log != nullptr) note_payment(play, seat, burned, {}, 0);
  } else {
    raise_funds(play, seat, price, kept_tokens);
  }
}

// Apart, so that the usual payment keeps nothing across a call.
TM_OUTLINE void convert_and_spend(const Play& __restrict play, Seat seat, Player& player,
                                  Goods price, int kept_tokens) {
  convert_for(play, seat, player, price, kept_tokens);
  spend(play, player, price);
}

TM_INLINE void pay(const Play& play, Seat seat, Player& player, Goods price, int kept_tokens = 0) {
  if (holds(player, price)) [[likely]] {
    spend(play, player, price);
  } else {
    convert_and_spend(play, seat, player, price, kept_tokens);
  }
}

}  // namespace terra::TM_ISA
