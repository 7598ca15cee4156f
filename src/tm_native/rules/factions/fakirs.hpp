// The Fakirs fly, farther with their stronghold and with each town tile that gives shipping.
// Their Flight School pays coins for each flight.
#pragma once

#include "rules/factions/jumps.hpp"

namespace terra::TM_ISA {
namespace fakirs {

inline constexpr int kFlightSchoolCoins = 2;

inline void gain_shipping(const Play& play, Seat seat) noexcept {
  ++play.state.players[seat].range;
  refresh_reach(play.board, play.state, seat);
}

TM_INLINE Bitboard reach_from(const Board& board, const State& state, const Player& player,
                              int /*shipping*/, Hex hex) noexcept {
  return adjacent(board, state, hex) | jumps::landings(board, player, hex);
}

TM_INLINE Bitboard network_links(const Board& board, const State& /*state*/, const Player& player,
                                 Hex hex) noexcept {
  return jumps::landings(board, player, hex);
}

TM_INLINE int jump_coins(const Player& player) noexcept {
  return player.has_landscape() ? kFlightSchoolCoins : 0;
}

inline Bounds bounds(const State& state, const Player& player) noexcept {
  const int strongholds = (player.buildings & state.buildings[kStronghold]).count();
  const int gained = strongholds * player.board().stronghold.range + player.copies(kTw7);
  return {.least_range = jumps::kFirstRange, .range = jumps::kFirstRange + gained};
}

}  // namespace fakirs

template <>
inline constexpr Abilities kAbilities<kFakirs>{
    .on_start = jumps::on_start,
    .gain_shipping = fakirs::gain_shipping,
    .reach_from = fakirs::reach_from,
    .cult_bonus_reach = jumps::cult_bonus_reach,
    .network_links = fakirs::network_links,
    .price_jump = jumps::price_jump,
    .jump_coins = fakirs::jump_coins,
    .list_terraform = jumps::list_terraform,
    .bounds = fakirs::bounds,
};

}  // namespace terra::TM_ISA
