// The Riverwalkers never transform. They build along rivers, on the colours that they have
// unlocked: each priest that they gain may unlock one, for coins, and each colour frees a priest
// piece.
// Their Floating Palace lies on a river hex, and gives reach to the land that touches it.
#pragma once

#include "rules/engine/list_choices.hpp"

namespace terra::TM_ISA {
namespace riverwalkers {

inline Bitboard start_ground(const Board& board) noexcept { return board.shore; }

inline void on_color(Player& player, Terrain color) noexcept {
  set_bits(player.unlocked, bit(color));
}

TM_INLINE int priest_pieces(const Player& player) noexcept {
  return std::popcount(player.unlocked);
}

TM_INLINE void gain_priests(Trace trace, Player& player, int priests) {
  open_choice(trace, player, Decision::kUnlock, player.owed.unlocks, priests);
}

inline void lose_spades(Trace /*trace*/, Player& /*player*/, int /*spades*/) noexcept {}

inline Terrain home_color(const Player& /*player*/) noexcept { return kNoTerrain; }

TM_INLINE Bitboard reach_from(const Board& board, const State& /*state*/, const Player& player,
                              int shipping, Hex hex) noexcept {
  const Bitboard banks = hex == player.landscape ? board.neighbors[hex] : Bitboard{};
  return board.shipping[shipping][hex] | banks;
}

inline LandscapeSite landscape_site() noexcept { return LandscapeSite::kRiver; }

inline Goods palace_price() noexcept { return {.priests = 1}; }

TM_INLINE unsigned spaces(const State& /*state*/, const Player& /*player*/, const Purse& /*purse*/,
                          bool /*converts*/, unsigned usual) noexcept {
  return usual & ~(bit(kAct5) | bit(kAct6) | bit(kActBon1));
}

inline void list_terraform(const Listing& list, bool converts, bool /*plain*/) noexcept {
  list_fit_hexes(list, converts);
  if (may_place_landscape(list.state, list.player) &&
      can_pay(purse_of(list.player, converts), palace_price(), converts)) {
    list_river_landscape(list);
  }
}

inline Goods unlock_price(const State& state, int color) noexcept {
  if (color == kTakePriest) return {};
  const VariableVersion& version = variable_version(state);
  const bool is_home = ((home_colors(state) >> color) & 1U) != 0;
  return {.coins = is_home ? version.home_unlock_coins : version.unlock_coins};
}

inline void list_owed(const Listing& list, bool converts) noexcept {
  const Player& player = list.player;
  for (int color = 0; player.owed.unlocks != 0 && color <= kTakePriest; ++color) {
    if ((player.unlocked & bit(color)) == 0 &&
        can_pay(purse_of(player, converts), unlock_price(list.state, color), converts)) {
      list.ids(id::kUnlock, bit(color));
    }
  }
}

inline int forced_step(const Player& player) noexcept {
  return player.owed.unlocks != 0 && player.unlocked == kAllColors ? id::kUnlock + kTakePriest : -1;
}

inline void unlock(Play& play, Seat seat, Decoded move) {
  Player& player = play.state.players[seat];
  pay(play, seat, play.state.players[seat], unlock_price(play.state, move.index));
  --player.owed.unlocks;
  if (move.index == kTakePriest) {
    take_priests(play, player, 1);
  } else {
    set_bits(player.unlocked, bit(move.index));
  }
}

inline Bounds bounds(const State& /*state*/, const Player& /*player*/) noexcept {
  return {.owed_unlocks = kMostCounters, .unlocks_colors = true};
}

}  // namespace riverwalkers

template <>
inline constexpr Abilities kAbilities<kRiverwalkers>{
    .start_ground = riverwalkers::start_ground,
    .on_color = riverwalkers::on_color,
    .priest_pieces = riverwalkers::priest_pieces,
    .gain_priests = riverwalkers::gain_priests,
    .gain_spades = riverwalkers::lose_spades,
    .home_color = riverwalkers::home_color,
    .reach_from = riverwalkers::reach_from,
    .landscape_site = riverwalkers::landscape_site,
    .river_landscape_price = riverwalkers::palace_price,
    .spaces = riverwalkers::spaces,
    .list_terraform = riverwalkers::list_terraform,
    .list_owed = riverwalkers::list_owed,
    .forced_step = riverwalkers::forced_step,
    .take_step = riverwalkers::unlock,
    .bounds = riverwalkers::bounds,
};

}  // namespace terra::TM_ISA
