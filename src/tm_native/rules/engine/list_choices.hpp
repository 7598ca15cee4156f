// Legal answers to what an action, an offer or the set-up has left open.
#pragma once

#include "rules/engine/list_terraform.hpp"
#include "rules/engine/offers.hpp"
#include "rules/engine/seating.hpp"
#include "rules/engine/towns.hpp"

namespace terra::TM_ISA {

inline constexpr unsigned kAllCults = bit(kCults) - 1;

TM_INLINE void list_answers(const Listing& list, const Offer& offer) noexcept {
  list.ids(id::kDecline, 1);
  if (!may_accept(list.state, offer)) return;
  list.ids(id::kLeech, 1);
  list.ids(id::kCampCoin, (offer.flags & kOfferByCamp) != 0 ? 1 : 0);
}

// A bit for each Conversion.
inline void list_conversion_ids(const Listing& list, unsigned conversions) noexcept {
  list.ids(id::kConvert, conversions % bit(kFirstFanConversion));
  if (const unsigned own = conversions >> kFirstFanConversion; own != 0)
    list.rare_ids(id::kFanConvert, own);
}

// Those of `conversions` with the faction's own in place of the usual.
inline unsigned at_own_rates(const Player& player, unsigned conversions) noexcept {
  const Rates rates = rates_of(player);
  if (rates.retire != kPriestToWorker) conversions &= ~bit(kPriestToCoin);
  const std::array own{rates.coins, rates.workers, rates.priests, rates.retire};
  for (int usual = kPowerToCoin; usual <= kPriestToWorker; ++usual) {
    if ((conversions & bit(usual)) != 0) conversions = (conversions - bit(usual)) | bit(own[usual]);
  }
  return conversions;
}

// Auto payment makes no conversion for its own sake. A fan faction that lives by one is offered it
// all the same, before its action.
TM_INLINE void list_deliberate_conversions(const Listing& list) noexcept {
  const Player& player = list.player;
  if (!bends<&Abilities::own_conversions>(player.faction) || list.state.turn.actions_left == 0)
    return;
  list_conversion_ids(
      list, ask<&Abilities::own_conversions>(player.faction, 0U, list.state, player, true));
}

TM_INLINE void list_conversions(const Listing& list) noexcept {
  const Player& player = list.player;
  const Purse purse = purse_of<false>(player);
  unsigned conversions = 0;
  for (int index = 0; index < kVpToCoin; ++index) {
    if (can_pay<false>(purse, kConversionTable[index].price)) conversions |= bit(index);
  }
  conversions |= ask<&Abilities::conversions>(player.faction, 0U, player);
  if (kFans && player.faction >= kFirstFanFaction) {
    conversions |= ask<&Abilities::own_conversions>(player.faction, 0U, list.state, player, false);
    list_conversion_ids(list, at_own_rates(player, conversions));
  } else {
    list.ids(id::kConvert, conversions);
  }
  list.ids(id::kBurn, player.bowls[1] >= 2 ? 1 : 0);
}

// All that is owed but spades.
template <bool kConverts>
TM_OUTLINE void list_owed(const Listing& __restrict list) noexcept {
  const Player& player = list.player;
  if (player.owed.cult_steps != 0) list.ids(id::kCultSteps, kAllCults);
  tell<&Abilities::list_owed>(player.faction, list, kConverts);
}

// Those of `sites`, which are upper ends for one of the three spans, that hold no bridge.
TM_OUTLINE Bitboard free_bridge_sites(const State& state, Bitboard sites, int span) noexcept {
  for (const Hex upper : sites& state.bridge_ends) {
    const auto lower = static_cast<Hex>(upper + kBridgeSpans[span]);
    if (across_bridges(state, Bitboard::of(upper)).has(lower)) sites -= Bitboard::of(upper);
  }
  return sites;
}

inline void list_bridges(const Listing& list) noexcept {
  const Player& player = list.player;
  list.ids(id::kGiveUp, bit(kBridge));
  if (player.bridges.back().upper != kNoHex) return;
  const bool anywhere = plays_with(list.state, kLooseBridgeAdjacency);
  const Bitboard own = anywhere ? list.board.land : player.buildings;
  const Bitboard tower = ask<&Abilities::land_bridge_ends>(player.faction, Bitboard{}, player);
  GroupWriter groups(list.moves);
  for (int index = 0; index < 3; ++index) {
    const unsigned span = kBridgeSpans[index];
    Bitboard sites = list.board.bridge_sites[index] & (own | (own >> span));
    if (plays_with(list.state, kLandscapes))
      sites |= tower_sites(list.board, list.state, index) & (tower | (tower >> span));
    if ((sites & list.state.bridge_ends).any()) [[unlikely]]
      sites = free_bridge_sites(list.state, sites, index);
    groups.add(sites, bit(kBridgePlane) << index);
  }
}

// Prices that are due and keys to be placed come before all else. Returns whether one is open.
template <Mode kMode>
inline bool list_urgent(const Listing& list) noexcept {
  const Player& player = list.player;
  const Turn& turn = list.state.turn;
  if (turn.choices.tokens_due != 0) {
    for (int bowl = 0; bowl < 3; ++bowl) {
      if (player.bowls[bowl] != 0) list.rare_ids(id::kRemoveToken, bit(bowl));
    }
    return true;
  }
  if (kFans && list.state.errand.town_sites != 0) {
    list_hexes(list, open_town_sites(list.board, list.state, player), bit(kChoosePlane));
    return true;
  }
  const bool keys = turn.held_back != 0 && player.keys != 0;
  if (keys) list.ids(id::kUseKey, turn.held_back);
  for (int cult = 0; cult < kCults && turn.choices.cult_due != 0; ++cult) {
    if (player.cults[cult] >= turn.choices.cult_due) list.ids(id::kPayCult, bit(cult));
  }
  return kMode != Mode::kRecorded && (keys || turn.choices.cult_due != 0);
}

template <bool kConverts>
inline void list_choices(const Listing& list) noexcept {
  const State& state = list.state;
  const Choices& choices = state.turn.choices;
  if (choices.favors != 0) {
    const unsigned barred = ask<&Abilities::barred_favors>(list.player.faction, 0U, state);
    list.ids(id::kFavor, state.favor_supply & ~(list.player.favors | barred));
  }
  if (choices.towns != 0 && (choices.cult_due == 0 || plays_with(state, kLooseLoseCult))) {
    for (int town = 0; town < kTownTiles; ++town) {
      if (towns_left(state, town) > 0) list.ids(id::kTown, bit(town));
    }
  }
  if (choices.bridges != 0) list_bridges(list);
  tell<&Abilities::list_choices>(list.player.faction, list, kConverts);
}

// The optional steps that a transformation, a landscape or the stronghold leaves.
template <bool kConverts>
TM_INLINE void list_follow_ups(const Listing& list, bool lists_dwellings) noexcept {
  const State& state = list.state;
  const Player& player = list.player;
  const Digging& digging = state.turn.digging;
  if (digging.made_home[0] != kNoHex) {
    Bitboard hexes;
    for (const Hex hex : digging.made_home) hexes |= Bitboard::of(hex);
    const std::uint32_t build = lists_dwellings ? dwelling_bit(player, kConverts) : 0;
    if (kFans && player.faction >= kFirstFanFaction)
      hexes = fit_for_dwelling(list, hexes & list.board.land, kConverts);
    GroupWriter(list.moves).add(hexes & list.board.land, build | landscape_bit(state, player));
  }
  if ((extras_of(state) & kOptionalSteps) == 0) return;
  tell<&Abilities::list_extras>(player.faction, list);
  const Purse purse = purse_of<kConverts>(player);
  if ((digging.extras & kExtraShipping) != 0 && player.shipping < player.board().top_shipping &&
      can_pay<kConverts>(purse, advance_price(state, player, false))) {
    list.ids(id::kAdvance, 1);
  }
  if ((digging.extras & kExtraDigging) != 0 && player.digging < player.board().top_digging &&
      can_pay<kConverts>(purse, advance_price(state, player, true))) {
    list.ids(id::kAdvance, 2);
  }
}

inline void list_bids(const Listing& list) noexcept {
  const State& state = list.state;
  constexpr std::uint64_t kAllPrices = bit64(kMaxPrice + 1) - 1;
  if (state.rules.auction == Auction::kFast) {
    list.rare_ids(id::kBid + 64 * next_sealed_bid(state, list.player), kAllPrices);
    return;
  }
  for (int position = 0; position < state.player_count; ++position) {
    const Bids lot = state.bids(position);
    const int ask = lot.holder == kNobody ? 0 : lot.price + 1;
    list.rare_ids(id::kBid + 64 * position, kAllPrices & ~(bit64(ask) - 1));
  }
}

// Every phase but that of the actions.
TM_OUTLINE void list_outside_actions(const Listing& __restrict list) noexcept {
  const State& state = list.state;
  const Player& player = list.player;
  if (state.round == 0 && ask<&Abilities::list_start>(player.faction, false, list)) return;
  switch (state.phase) {
    case Phase::kFactions:
    case Phase::kColors:
      if (player.faction == kNoFaction) {
        list.rare_ids(id::kFaction, pickable_factions(list.board, state));
        break;
      }
      if (wants_favor(state, player)) list.ids(id::kFavor, state.favor_supply);
      if (wants_color(state, player)) {
        list.ids(id::kPickColor, pickable_colors(list.board, state, player));
      }
      break;
    case Phase::kAuction: list_bids(list); break;
    case Phase::kDwellings:
      list_hexes(list, start_hexes(list.board, player.board(), player.color) - state.occupied,
                 kBuildBit);
      break;
    case Phase::kBonus: list.ids(id::kPass, state.bonus_supply); break;
    default:
      if (player.owed.spades != 0) {
        list.ids(id::kGiveUp, bit(kSpades));
        list_digging<false>(list, false);
      }
      list_owed<false>(list);
  }
}

}  // namespace terra::TM_ISA
