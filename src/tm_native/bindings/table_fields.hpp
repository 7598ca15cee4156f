// The fields of the printed tables by the names that `terramystica.tables` gives them.
#pragma once

#include "rules/factions.hpp"
#include "rules/printed.hpp"
#include "rules/queries.hpp"
#include "rules/tiles.hpp"

namespace terra {

template <typename Visit>
constexpr void each_field(Goods& it, Visit visit) {
  visit("coins", it.coins);
  visit("workers", it.workers);
  visit("priests", it.priests);
  visit("power", it.power);
}

template <typename Visit>
constexpr void each_field(PrintedBonus& it, Visit visit) {
  visit("income", it.income);
  visit("pass_vp", it.pass_vp);
  visit("shipping_vp", it.shipping_vp);
  visit("shipping", it.shipping);
  visit("action", it.action);
}

template <typename Visit>
constexpr void each_field(PrintedFavor& it, Visit visit) {
  visit("copies", it.copies);
  visit("cult", it.cult);
  visit("steps", it.steps);
  visit("income", it.income);
  visit("building_vp", it.building_vp);
  visit("pass_vp", it.pass_vp);
  visit("town_discount", it.town_discount);
  visit("action", it.action);
}

template <typename Visit>
constexpr void each_field(TownTile& it, Visit visit) {
  visit("copies", it.copies);
  visit("vp", it.vp);
  visit("keys", it.keys);
  visit("goods", it.goods);
  visit("cult_steps", it.cult_steps);
  visit("shipping", it.shipping);
}

template <typename Visit>
constexpr void each_field(RoundTile& it, Visit visit) {
  visit("building_vp", it.building_vp);
  visit("spade_vp", it.spade_vp);
  visit("town_vp", it.town_vp);
  visit("cult", it.cult);
  visit("per", it.per);
  visit("goods", it.goods);
  visit("spades", it.spades);
}

template <typename Visit>
constexpr void each_field(PowerAction& it, Visit visit) {
  visit("power", it.power);
  visit("goods", it.goods);
  visit("spades", it.spades);
  visit("bridges", it.bridges);
}

template <typename Visit>
constexpr void each_field(Stronghold& it, Visit visit) {
  visit("vp", it.vp);
  visit("power", it.power);
  visit("favors", it.favors);
  visit("spades", it.spades);
  visit("bridges", it.bridges);
  visit("shipping", it.shipping);
  visit("range", it.range);
  visit("ordination", it.ordination);
  visit("tokens", it.tokens);
  visit("action", it.action);
  visit("spade_power", it.spade_power);
  visit("priest_steps", it.priest_steps);
  visit("temple_pass_vp", it.temple_pass_vp);
  visit("jump_discount", it.jump_discount);
}

template <typename Visit>
constexpr void each_field(Prerequisite& it, Visit visit) {
  visit("building", it.building);
  visit("count", it.count);
}

template <typename Visit>
void each_field(FactionBoard& it, Visit visit) {
  std::vector<const char*> abilities;
  for (std::size_t bit = 0; bit < kAbilityNames.size(); ++bit) {
    if (((it.abilities >> bit) & 1U) != 0) abilities.push_back(kAbilityNames[bit]);
  }
  visit("home", it.home);
  visit("family", kFamilyNames[static_cast<int>(it.family)]);
  visit("abilities", abilities);
  visit("start", it.start);
  visit("power", it.bowls);
  visit("cults", it.cults);
  visit("dwellings", it.dwellings);
  visit("vp_2017", it.vp_2017);
  visit("costs", std::array{it.dwelling_cost, it.post_cost, it.temple_cost, it.stronghold_cost,
                            it.sanctuary_cost});
  visit("pieces", kPieces);
  visit("income", income_tracks(it));
  visit("shipping", it.shipping);
  visit("top_shipping", it.top_shipping);
  visit("top_digging", it.top_digging);
  visit("digging_cost", it.digging_cost);
  visit("shipping_cost", it.shipping_cost);
  visit("digging_vp", it.digging_vp);
  visit("jump_vp", it.has(kJumps) ? kJumpVp : 0);
  visit("spade_cost", it.spade_cost);
  visit("jump_cost", it.jump_cost);
  visit("bought_spade_vp", it.bought_spade_vp);
  visit("spade_vp", it.spade_vp);
  visit("town_vp", it.town_vp);
  visit("town_workers", it.town_workers);
  visit("favors_per_temple", it.favors_per_temple);
  visit("great_strength", it.great_strength);
  visit("coins_per_vp", it.coins_per_vp);
  visit("stronghold", it.stronghold);
  visit("landscape", kLandscapeNames[static_cast<int>(it.landscape)]);
  visit("landscape_prerequisite", it.prerequisite);
}

template <typename Visit>
constexpr void each_field(Price& it, Visit visit) {
  visit("goods", it.goods);
  visit("tokens", it.tokens);
  visit("cult_steps", it.cult_steps);
  visit("spades", it.spades);
  visit("spades_bought", it.spades_bought);
  visit("spades_lost", it.spades_lost);
  visit("spades_saved", it.spades_saved);
  visit("vp", it.vp);
  visit("transforms", it.transforms);
  visit("jumps", it.jumps);
}

}  // namespace terra
