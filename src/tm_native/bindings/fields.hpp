// The fields of a position by name, for code that converts it. Derived fields are left out.
#pragma once

#include "rules/holdings.hpp"
#include "rules/state.hpp"

namespace terra {

template <typename Visit>
constexpr void each_field(Bridge& it, Visit visit) {
  visit("upper", it.upper);
  visit("lower", it.lower);
}

template <typename Visit>
constexpr void each_field(Owed& it, Visit visit) {
  visit("spades", it.spades);
  visit("cult_steps", it.cult_steps);
  visit("tokens", it.tokens);
  visit("unlocks", it.unlocks);
}

template <typename Visit>
constexpr void each_field(Player& it, Visit visit) {
  visit("buildings", it.buildings);
  visit("vp_by_source", it.vp_by_source);
  visit("vp", it.vp);
  visit("coins", it.coins);
  visit("workers", it.workers);
  visit("favors", it.favors);
  visit("towns", it.towns);
  visit("used", it.used);
  visit("owed", it.owed);
  visit("priests", it.priests);
  visit("bowls", it.bowls);
  visit("cults", it.cults);
  visit("keys", it.keys);
  visit("faction", it.faction);
  visit("home", it.home);
  visit("color", it.color);
  visit("unlocked", it.unlocked);
  visit("shipping", it.shipping);
  visit("digging", it.digging);
  visit("range", it.range);
  visit("bonus", it.bonus);
  visit("bridges", it.bridges);
  visit("landscape", it.landscape);
  visit("ordination", it.ordination);
  visit("shifts", it.counter);
  Bids bids = it.kept<Bids>();
  visit("maxima", bids.maxima);
  visit("holder", bids.holder);
  visit("price", bids.price);
  visit("spare", bids.spare);
  it.keep(bids);
}

template <typename Visit>
constexpr void each_field(Choices& it, Visit visit) {
  visit("favors", it.favors);
  visit("towns", it.towns);
  visit("bridges", it.bridges);
  visit("ravens", it.ravens);
  visit("cult_due", it.cult_due);
  visit("tokens_due", it.tokens_due);
  visit("grant", it.grant);
  visit("volcano", it.volcano);
}

template <typename Visit>
constexpr void each_field(Digging& it, Visit visit) {
  visit("hexes_left", it.hexes_left);
  visit("may_buy", it.may_buy);
  visit("bought", it.bought);
  visit("extras", it.extras);
  visit("jump", it.jump);
  visit("off_home", it.off_home);
  visit("made_home", it.made_home);
}

template <typename Visit>
constexpr void each_field(Turn& it, Visit visit) {
  visit("choices", it.choices);
  visit("digging", it.digging);
  visit("started", it.started);
  visit("actions_left", it.actions_left);
  visit("held_back", it.held_back);
}

template <typename Visit>
constexpr void each_field(Errand& it, Visit visit) {
  visit("town_sites", it.town_sites);
  visit("hex", it.hex);
  std::uint32_t memo = it.memo();
  visit("memo", memo);
  it.remember(memo);
}

template <typename Visit>
constexpr void each_field(Holdings& it, Visit visit) {
  visit("lamps", it.lamps);
  visit("treasures", it.treasures);
  visit("income_level", it.income_level);
  visit("town_rewards", it.town_rewards);
  visit("floor", it.floor);
  visit("marks", it.marks);
  visit("second_bonus", it.second_bonus);
  visit("safe", it.safe);
  visit("depositable", it.depositable);
  visit("colors", it.colors);
  visit("dwellings", it.dwellings);
  visit("posts", it.posts);
  visit("temples", it.temples);
  visit("ninth", it.ninth);
  visit("lava", it.lava);
}

template <typename Visit>
constexpr void each_field(Offer& it, Visit visit) {
  Seat source = it.from;
  Seat target = it.to;
  visit("source", source);
  visit("target", target);
  it.address(source, target);
  visit("power", it.power);
  visit("flags", it.flags);
}

template <typename Visit>
constexpr void each_field(Rules& it, Visit visit) {
  std::uint64_t options = it.all_options();
  visit("options", options);
  it.set_all_options(options);
  visit("auction", it.auction);
  visit("variable_version", it.variable_version);
}

template <typename Visit>
constexpr void each_field(State& it, Visit visit) {
  visit("terrain", it.terrain);
  visit("buildings", it.buildings);
  visit("town_marks", it.town_marks);
  visit("river_tokens", it.river_tokens);
  visit("errand", it.errand);
  visit("players", it.players);
  visit("rules", it.rules);
  visit("turn", it.turn);
  visit("offers", it.offers);
  visit("bonus_supply", it.bonus_supply);
  visit("bonus_coins", it.bonus_coins);
  visit("slots", it.slots);
  visit("round_tiles", it.round_tiles);
  visit("final_tile", it.final_tile);
  visit("power_used", it.power_used);
  visit("offer_count", it.offer_count);
  visit("player_count", it.player_count);
  visit("round", it.round);
  visit("phase", it.phase);
  visit("setup_step", it.setup_step);
  visit("fixed_vp", it.fixed_vp);
  visit("turn_player", it.turn_player);
  visit("first_to_pass", it.first_to_pass);
  visit("passed", it.passed);
  visit("dropped", it.dropped);
  visit("forfeited", it.forfeited);
  visit("order", it.order);
  visit("ring", it.ring);
}

}  // namespace terra
