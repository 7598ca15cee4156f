// The Archivists get no cult bonus. One more bonus tile is in play, and each coin on a tile that
// they take gives them power. With their stronghold they take two tiles on passing. Their `counter`
// holds the second tile, from 1. While they choose it, the errand holds the tiles that they have
// just returned.
#pragma once

#include "rules/factions/fans.hpp"

namespace terra::TM_ISA {
namespace archivists {

inline constexpr int kPowerPerCoin = 2;

inline int extra_bonus_tiles() noexcept { return 1; }

inline bool forgoes_cult_bonus() noexcept { return true; }

TM_INLINE Bonus second_bonus(const Player& player) noexcept {
  return player.counter == 0 ? kNoBonus : static_cast<Bonus>(player.counter - 1);
}

TM_INLINE Goods income(const Player& player, Goods usual) noexcept {
  return usual + kBonusTable[second_bonus(player)].income;
}

inline void on_tile_coins(const Play& play, Player& player, int coins) {
  gain_power(play, player, kPowerPerCoin * coins);
}

inline unsigned tiles_on_offer(const State& state) noexcept {
  return state.bonus_supply & ~state.errand.memo();
}

inline void list_choices(const Listing& list, bool /*converts*/) noexcept {
  if (list.state.turn.choices.grant == Grant::kSecondBonus)
    list.ids(id::kPass, tiles_on_offer(list.state));
}

inline bool own_step(Play& play, Seat seat, Decoded move) {
  State& state = play.state;
  Player& player = state.players[seat];
  if (move.kind != Kind::kPass || move.index == kNoBonus) return false;
  if (state.turn.choices.grant == Grant::kSecondBonus) {
    player.counter = static_cast<std::uint8_t>(move.index + 1);
    draw_bonus(play, player, static_cast<Bonus>(move.index));
    fans::close_grant(state);
    finish_pass(state);
    return true;
  }
  if (state.round != 0 && player.built[kStronghold] != 0 &&
      !std::has_single_bit(state.bonus_supply)) {
    state.errand.remember((bit(player.bonus) | bit(second_bonus(player))) & ~bit(kNoBonus));
    grant(play, player, Grant::kSecondBonus);
  }
  return false;
}

inline Bounds bounds(const State& /*state*/, const Player& /*player*/) noexcept {
  return {.counter = kBonusTiles, .grants = fans::grant_bit(Grant::kSecondBonus)};
}

inline const char* fault(const Board& /*board*/, const State& state,
                         const Player& player) noexcept {
  if (player.counter != 0 && player.bonus == kNoBonus) return "a second bonus tile needs a first";
  if (fans::open_grant(state, player) != Grant::kSecondBonus) return nullptr;
  const bool is_due =
      state.has_passed(state.turn_player) && player.counter == 0 && player.bonus != kNoBonus;
  return is_due && tiles_on_offer(state) != 0 ? nullptr : "no second bonus tile is to be had";
}

inline void show(const Player& player, Holdings& holdings) noexcept {
  holdings.second_bonus = second_bonus(player);
}

inline void restore(const State& /*state*/, Player& player, const Holdings& given) noexcept {
  if (given.second_bonus >= 0 && given.second_bonus < kNoBonus)
    fans::restore_counter(player, given.second_bonus + 1);
}

}  // namespace archivists

template <>
inline constexpr Abilities kAbilities<kArchivists>{
    .extra_bonus_tiles = archivists::extra_bonus_tiles,
    .income = archivists::income,
    .on_tile_coins = archivists::on_tile_coins,
    .forgoes_cult_bonus = archivists::forgoes_cult_bonus,
    .second_bonus = archivists::second_bonus,
    .list_choices = archivists::list_choices,
    .own_step = archivists::own_step,
    .bounds = archivists::bounds,
    .fault = archivists::fault,
    .show = archivists::show,
    .restore = archivists::restore,
};

}  // namespace terra::TM_ISA
