// The Prospectors buy spades with coins, and each gives them VP and power but no round tile's VP.
// A free spade becomes a priest. With their stronghold a spade costs a coin less, and they take a
// coin for each trading house of an opponent (ACTP).
#pragma once

#include "rules/factions/fans.hpp"

namespace terra::TM_ISA {
namespace prospectors {

inline void gain_spades(Trace trace, Player& player, int spades) {
  gain(trace, player, Goods{.priests = 1} * spades);
}

inline void reward_bought_spades(const Play& play, Player& player, int spades) {
  score(play, player, kVpFaction, spades * player.board().bought_spade_vp);
  gain_power(play, player, spades);
}

inline Goods spade_price(const Player& player) noexcept {
  return player.board().spade_cost + Goods{.coins = -1} * player.built[kStronghold];
}

inline void on_space(const Play& play, Player& player, int space) {
  if (space != kActP) return;
  const int posts = (play.state.buildings[kTradingPost] - player.buildings).count();
  gain(play, player, Goods{.coins = 1} * posts);
}

}  // namespace prospectors

template <>
inline constexpr Abilities kAbilities<kProspectors>{
    .gain_spades = prospectors::gain_spades,
    .reward_bought_spades = prospectors::reward_bought_spades,
    .spade_price = prospectors::spade_price,
    .list_actions = fans::list_stronghold_action,
    .on_space = prospectors::on_space,
};

}  // namespace terra::TM_ISA
