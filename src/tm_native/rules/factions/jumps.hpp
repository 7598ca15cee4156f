// What tunnels and carpet flights share. A jump skips `range` hexes, in place of shipping, for the
// price in the faction's row and some VP. An action has one.
#pragma once

#include "rules/engine/list_terraform.hpp"

namespace terra::TM_ISA::jumps {

inline constexpr int kFirstRange = 1;

inline void on_start(const Rules& /*rules*/, Player& player) noexcept {
  player.range = kFirstRange;
}

TM_INLINE Bitboard landings(const Board& board, const Player& player, Hex hex) noexcept {
  return board.within[player.range + 1][hex];
}

// The spades of a cult bonus allow no jump.
inline Bitboard cult_bonus_reach(const State& state, const Player& player) noexcept {
  return adjacent(state, player.buildings);
}

TM_INLINE Goods cost(const State& state, const Player& player) noexcept {
  if (state.phase != Phase::kActions) return {};
  Goods price = player.board().jump_cost;
  if (player.built[kStronghold] != 0) add(price.workers, -player.board().stronghold.jump_discount);
  return price;
}

TM_INLINE void price_jump(const Board& board, const State& state, const Player& player, Hex hex,
                          Price& price) noexcept {
  if (hex == state.turn.digging.jump ||
      (adjacent(board, state, hex) & footholds(state, player)).any())
    return;
  price.jumps = true;
  price.goods = unpacked(packed(price.goods) + packed(cost(state, player)));
}

TM_INLINE void list_terraform(const Listing& list, bool converts, bool plain) noexcept {
  const State& state = list.state;
  const Player& player = list.player;
  const Hex jumped = state.turn.digging.jump;
  Purse purse = purse_of(player, converts);
  Bitboard open = spade_targets(list.board, state, player);
  const Bitboard near = open & (adjacent(state, footholds(state, player)) | Bitboard::of(jumped));
  list_spade_work(list, near, spade_budget(list, purse, converts, plain), plain);

  const Goods price = cost(state, player);
  // Without spades in hand, the budget below comes to nothing if the jump cannot be paid.
  if (jumped != kNoHex || (!plain && !can_pay(purse, price, converts))) return;
  if (state.phase != Phase::kActions) {
    open &= ask<&Abilities::cult_bonus_reach>(player.faction, open, state, player);
  }
  purse.coins += ask<&Abilities::jump_coins>(player.faction, 0, player);
  list_spade_work(list, open - near, spade_budget(list, purse, converts, plain, price), plain);
}

}  // namespace terra::TM_ISA::jumps
