// Filling in a position that is only partly given, as when someone writes one by hand.
#pragma once

#include <string>

#include "board/board.hpp"
#include "rules/holdings.hpp"
#include "rules/state.hpp"

namespace terra {

// Which fields of a player are given, of those that follow from the faction or from others.
struct GivenPlayer {
  bool color = false, home = false, unlocked = false;
  bool starting_vp = false;  // if not, it is added to the VP that the player has
  bool coins = false, workers = false, priests = false, power = false, cults = false;
  bool shipping = false, range = false, keys = false;
  bool favors = false;
  Holdings holdings;  // the values themselves, or Holdings::kNotGiven
};

struct Given {
  PerSeat<GivenPlayer> players;
  bool round = false, phase = false;
  bool answer_order = false, first_to_pass = false, turn_player = false;
  bool actions_left = false, started = false;
  bool town_marks = false;
  Bitboard terrain;  // the hexes whose terrain is given
};

// Works out what `given` leaves open in `state`, a new game with the given fields written over it.
// Returns an empty string, or else the field that is wrong or cannot be told. Any value is safe.
[[nodiscard]] std::string complete(const Board& board, State& state, const Given& given);

// Marks the towns of one player in a valid, refreshed state. Returns false, with nothing marked, if
// they could lie in several ways that play on differently.
[[nodiscard]] bool infer_towns(const Board& board, State& state, Seat seat);

}  // namespace terra
