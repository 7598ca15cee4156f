// The Selkies may build a dwelling on a river hex between two of their buildings, and can never
// upgrade it. With their stronghold they dig and build with a free spade and one more level of
// shipping (ACTK). The errand is 1 while that spade is in hand.
#pragma once

#include "rules/factions/fans.hpp"

namespace terra::TM_ISA {
namespace selkies {

inline constexpr int kRiverVp = 2;

inline Goods river_dwelling_price() noexcept {
  return kFactionTable[kSelkies].dwelling_cost + Goods{.workers = 1};
}

// Two of their buildings on land touch such a hex, and do not touch each other.
inline Bitboard river_sites(const Board& board, const State& state, const Player& player) noexcept {
  const Bitboard own = player.buildings & board.land;
  Bitboard sites;
  for (const Hex river : (around(own) & board.river) - state.occupied - state.town_marks) {
    const Bitboard banks = board.neighbors[river] & own;
    for (const Hex hex : banks) {
      if ((banks - board.neighbors[hex]).count() > 1) sites |= Bitboard::of(river);
    }
  }
  return sites;
}

inline Bitboard further_reach(const Board& board, const State& state,
                              const Player& player) noexcept {
  if (state.errand.memo() == 0 || !fans::is_in_turn(state, player)) return {};
  Bitboard reach;
  for (const Hex hex : player.buildings)
    reach |= board.shipping[shipping_range(state, state.turn_player) + 1][hex];
  return reach;
}

inline Bitboard upgradable(const Board& board, const State& /*state*/, const Player& /*player*/,
                           Building /*to*/) noexcept {
  return board.land;
}

inline void list_terraform(const Listing& list, bool converts, bool plain) noexcept {
  list_usual_digging(list, converts, plain);
  if (plain && has_dwelling_piece(list.player) &&
      can_pay(purse_of(list.player, converts), river_dwelling_price(), converts)) {
    list_hexes(list, river_sites(list.board, list.state, list.player), kBuildBit);
  }
}

inline void after_step(const Play& play, Player& player) noexcept {
  if (fans::is_in_turn(play.state, player) && player.owed.spades == 0) play.state.errand = {};
}

inline void on_space(const Play& play, Player& /*player*/, int space) noexcept {
  if (space == kActK) play.state.errand.remember(1);
}

inline void on_building(const Play& play, Player& player, Building /*building*/, Hex hex) {
  if (play.board.river.has(hex)) score(play, player, kVpFaction, kRiverVp);
}

inline Bounds bounds(const State& /*state*/, const Player& /*player*/) noexcept {
  return {.builds_on_rivers = true};
}

}  // namespace selkies

template <>
inline constexpr Abilities kAbilities<kSelkies>{
    .further_reach = selkies::further_reach,
    .upgradable = selkies::upgradable,
    .river_dwelling_price = selkies::river_dwelling_price,
    .list_terraform = selkies::list_terraform,
    .list_actions = fans::list_stronghold_action,
    .after_step = selkies::after_step,
    .on_space = selkies::on_space,
    .on_building = selkies::on_building,
    .bounds = selkies::bounds,
};

}  // namespace terra::TM_ISA
