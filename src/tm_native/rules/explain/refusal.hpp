// What the parts of explain() share. They run only once the engine has refused an action, and look
// for the rule that says why: an empty answer means "not for any reason that I know", never
// "legal".
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/queries.hpp"

namespace terra::refusal {

struct Refusal {
  const Board& board;
  const State& state;
  Payment payment;
  Seat seat;
  const Player& player;
  Action action;
  Kind kind;
  int index;  // as in Decoded
  Hex hex;    // of an action on a hex
};

// wording.cpp
std::string name_of(const State& state, Seat seat);
std::string terrain_name(int terrain);
std::string cult_name(int cult);
std::string building_name(int building);                 // "trading house"
std::string count_of(int count, std::string_view noun);  // "2 spades"
std::string listed(const std::vector<std::string>& items);
std::string goods_text(Goods goods);    // "2 workers and 6 coins"
std::string attempt(const Refusal& r);  // "build on E6"

// "`lead` and they have 4 workers" if they cannot pay `price`, else empty.
std::string shortage(const Refusal& r, const std::string& lead, Goods price, int kept_tokens = 0);
std::string why_too_dear(const Refusal& r);

// turn.cpp
std::string why_not_now(const Refusal& r);    // the wrong phase, or another's turn
std::string why_no_action(const Refusal& r);  // what keeps any main action from starting
std::string why_turn_is_open(const Refusal& r);
std::string what_comes_first(const Refusal& r);  // an answer or a reward that is awaited

// fans.cpp
std::string why_not_for_fans(const Refusal& r);
std::string fan_task(const State& state,
                     const Player& player);  // a choice of their own that is open

// setup.cpp, map.cpp, actions.cpp
std::string why_not_in_setup(const Refusal& r);
std::string why_not_on_hex(const Refusal& r);
std::string why_not_in_play(const Refusal& r);  // whatever names no hex
std::string why_not_bonus_tile(const Refusal& r);

}  // namespace terra::refusal
