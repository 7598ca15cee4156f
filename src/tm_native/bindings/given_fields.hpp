// The fields of terra::Given, named as in a position's JSON.
#pragma once

#include "bindings/python_values.hpp"
#include "rules/complete.hpp"

namespace terra {

template <typename Visit>
constexpr void each_field(GivenPlayer& it, Visit visit) {
  visit("color", it.color);
  visit("home", it.home);
  visit("unlocked", it.unlocked);
  visit("starting_vp", it.starting_vp);
  visit("coins", it.coins);
  visit("workers", it.workers);
  visit("priests", it.priests);
  visit("power", it.power);
  visit("cults", it.cults);
  visit("shipping", it.shipping);
  visit("range", it.range);
  visit("keys", it.keys);
  visit("favors", it.favors);
  visit("holdings", it.holdings);
}

template <typename Visit>
constexpr void each_field(Given& it, Visit visit) {
  visit("players", it.players);
  visit("round", it.round);
  visit("phase", it.phase);
  visit("answer_order", it.answer_order);
  visit("first_to_pass", it.first_to_pass);
  visit("turn_player", it.turn_player);
  visit("actions_left", it.actions_left);
  visit("started", it.started);
  visit("town_marks", it.town_marks);
  visit("terrain", it.terrain);
}

}  // namespace terra
