// What the fan factions' files share. Their figures are rows of tables: the boards in
// rules/factions.hpp, the special actions in rules/spaces.hpp, the conversions in rules/tiles.hpp.
#pragma once

#include "rules/engine/list_turn.hpp"
#include "rules/engine/step.hpp"

namespace terra::TM_ISA::fans {

inline bool is_in_turn(const State& state, const Player& player) noexcept {
  return state.phase == Phase::kActions && &player == &state.players[state.turn_player];
}

// What the player's own turn has left open.
inline Grant open_grant(const State& state, const Player& player) noexcept {
  return is_in_turn(state, player) ? state.turn.choices.grant : Grant::kNone;
}

inline void close_grant(State& state) noexcept {
  state.turn.choices.grant = Grant::kNone;
  state.errand = {.town_sites = state.errand.town_sites};
}

constexpr unsigned grant_bit(Grant grant) noexcept { return bit(static_cast<int>(grant)); }

inline Seat seat_of(const State& state, const Player& player) noexcept {
  return static_cast<Seat>(&player - state.players.data());
}

inline Hex hex_of(const Play& play, Decoded move) noexcept { return play.board.hex_of[move.cell]; }

inline Bitboard wheel_land(const State& state) noexcept {
  Bitboard land;
  for (int color = 0; color < kColors; ++color) land |= state.terrain[color];
  return land;
}

inline void list_stop(const Listing& list) noexcept { list.rare_ids(id::kStop, 1); }

// For a faction whose only action of its own is that of its stronghold.
inline void list_stronghold_action(const Listing& list, bool converts) noexcept {
  list_own_space(list, converts, list.player.board().stronghold.action);
}

// Takes over a number of a position written by hand. One that is too large stays so.
inline void restore_counter(Player& player, int given) noexcept {
  if (given != Holdings::kNotGiven)
    player.counter = static_cast<std::uint8_t>(std::min(given, 255));
}

}  // namespace terra::TM_ISA::fans
