// The course of a game: who decides next, and what happens between turns and between rounds.
#pragma once

#include "rules/engine/building.hpp"
#include "rules/engine/scoring.hpp"
#include "rules/engine/seating.hpp"

namespace terra::TM_ISA {

TM_INLINE unsigned all_seats(const State& state) noexcept { return bit(state.player_count) - 1; }

TM_OUTLINE void close_extras(const Play& __restrict play) {
  Player& player = play.state.players[play.state.turn_player];
  tell<&Abilities::close_extras>(player.faction, play, player);
}

// Returns whether anyone is left to take it.
TM_INLINE bool next_turn(State& state) noexcept {
  state.turn = {};
  if (kFans) state.errand = {};
  const std::size_t players = state.player_count;
  if (state.passed == all_seats(state)) return false;
  std::size_t place = 0;
  while (state.order[place] != state.turn_player) ++place;
  do {
    place = place + 1 == players ? 0 : place + 1;
  } while (state.has_passed(state.order[place]));
  state.turn_player = state.order[place];
  return true;
}

TM_INLINE bool end_turn(const Play& play, State& state) {
  if (extras_of(state) != 0) close_extras(play);
  Player& player = state.players[state.turn_player];
  tell<&Abilities::on_turn_end>(player.faction, player);
  return next_turn(state);
}

inline bool has_turn(const State& state, Seat seat) noexcept {
  return state.phase == Phase::kActions && seat == state.turn_player &&
         (state.turn.started != 0 || !state.has_passed(seat));
}

TM_INLINE void return_bonus(State& state, Player& player) noexcept {
  if (player.bonus != kNoBonus) set_bits(state.bonus_supply, bit(player.bonus));
  player.bonus = kNoBonus;
  if (second_bonus(player) == kNoBonus) return;
  set_bits(state.bonus_supply, bit(second_bonus(player)));
  player.counter = 0;
}

// Takes the tile out of the supply, with its coins.
TM_INLINE void draw_bonus(const Play& play, Player& player, Bonus bonus) {
  State& state = play.state;
  clear_bits(state.bonus_supply, bit(bonus));
  const int coins = std::exchange(state.bonus_coins[bonus], 0);
  note_change(play, player, Asset::kCoins, coins);
  add(player.coins, coins);
  tell<&Abilities::on_tile_coins>(player.faction, play, player, coins);
}

TM_INLINE void swap_bonus(const Play& play, Player& player, Bonus bonus) {
  return_bonus(play.state, player);
  if (bonus == kNoBonus) return;
  player.bonus = bonus;
  draw_bonus(play, player, bonus);
}

// A pass ends the turn as soon as it leaves nothing to choose. On BGA they may still convert.
TM_INLINE void finish_pass(State& state) noexcept {
  if (!plays_with(state, kBga) && state.turn.actions_left == 0 && !state.turn.choices.any())
    next_turn(state);
}

TM_INLINE void pass(Play& play, Seat seat, Bonus bonus) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  if (state.round == 0) {
    swap_bonus(play, player, bonus);
    ++state.setup_step;
    return;
  }
  begin_action(play, seat);
  if (player.bonus >= kBon6 || second_bonus(player) != kNoBonus)
    score(play, player, kVpBonusTile, bonus_pass_vp(player));
  if (const int vp = favor_pass_vp(player); vp != 0) score(play, player, kVpFavorTile, vp);
  if (const int vp = faction_pass_vp(player); vp != 0) score(play, player, kVpFaction, vp);
  const bool had_extra_shipping = holds_bonus(player, kBon4);
  swap_bonus(play, player, bonus);
  set_bits(state.passed, bit(seat));
  if (had_extra_shipping) refresh_reach(play.board, state, seat);
  if (state.first_to_pass == kNobody) state.first_to_pass = seat;
  if (state.rules.has(kVariableTurnOrder)) {
    // Carried down from the end, as far as the passer's old place.
    std::size_t place = state.player_count;
    for (Seat carried = seat; (carried = std::exchange(state.ring[--place], carried)) != seat;) {
    }
  }
  if (state.rules.has(kStrictChaosMagicians)) state.turn.actions_left = 0;
  finish_pass(state);
}

TM_INLINE void pay_cult_bonus(const Play& play, Player& player, const RoundTile& tile) {
  const int places = cult_bonus_places(tile, player);
  if (places < tile.per || bends<&Abilities::forgoes_cult_bonus>(player.faction)) return;
  const int times = places / tile.per;
  gain(play, player, unpacked(packed(tile.goods) * times));
  if (tile.spades == 0) return;
  gain_spades(play, player, tile.spades * times);
  note_choice(play, player, Decision::kSpades, player.owed.spades);
}

TM_INLINE void pay_player(const Play& play, Player& player, const RoundTile* cult_bonus,
                          bool income) {
  if (cult_bonus != nullptr) pay_cult_bonus(play, player, *cult_bonus);
  if (income) {
    tell<&Abilities::on_income>(player.faction, play, player);
    gain(play, player, income_of(player));
  }
  tell<&Abilities::after_step>(player.faction, play, player);
}

// Pays the cult bonus, the income or both to every player.
TM_INLINE void pay_round(const Play& play, bool cult_bonus, bool income) {
  State& state = play.state;
  const int players = state.player_count;
  const RoundTile* tile = cult_bonus ? &state.round_tile() : nullptr;
  if (!is_traced(play) && state.dropped == 0) {
    for (int seat = 0; seat < players; ++seat) pay_player(play, state.players[seat], tile, income);
    return;
  }
  for (int place = 0; place < players; ++place) {
    const Seat seat = state.order[place];
    Player& player = player_at(state, seat);
    const Stock before = stock_of(player);
    const int steps = player.owed.cult_steps;
    pay_player(play, player, tile, income);
    if (state.has_dropped(seat)) player.owed = {};
    report(play, income ? EventKind::kIncome : EventKind::kCultBonus, seat,
           player.owed.cult_steps - steps, before);
  }
}

inline void start_income(const Play& play) {
  State& state = play.state;
  state.phase = Phase::kIncome;
  state.turn = {};
  if (++state.round == 1 || !plays_with(state, kMergeIncomePhases)) pay_round(play, false, true);
}

inline void start_actions(const Board& board, State& state) noexcept {
  state.phase = Phase::kActions;
  state.passed = state.dropped;
  for (unsigned left = state.bonus_supply; left != 0; left &= left - 1) {
    ++state.bonus_coins[std::countr_zero(left)];
  }
  for (Seat seat = 0; seat < kMaxPlayers; ++seat) {
    if (holds_bonus(state.players[seat], kBon4)) refresh_reach(board, state, seat);
  }
  state.turn_player = state.order[state.player_count - 1];
  next_turn(state);
}

inline void end_round(const Play& play) {
  State& state = play.state;
  state.power_used = 0;
  for (Player& player : state.players) player.used = 0;
  const Seat first = std::exchange(state.first_to_pass, kNobody);
  if (state.round == kRounds) {
    score_game(play);
    state.phase = Phase::kOver;
    return;
  }
  int place = 0;
  while (first != kNobody && state.ring[place] != first) ++place;
  for (int i = 0; i < state.player_count; ++i) {
    state.order[i] = state.ring[place];
    if (++place == state.player_count) place = 0;
  }
  state.ring = state.order;
  state.phase = Phase::kCultBonus;
  if (plays_with(state, kMergeIncomePhases)) {
    pay_round(play, true, true);
  } else {
    pay_round(play, true, false);
  }
}

// Who places the next starting dwelling, or kNobody. The order is walked four times: forward and
// back, then for a third dwelling, and last for a faction with only one piece.
inline Seat next_settler(State& state) noexcept {
  const int players = state.player_count;
  int walk = state.setup_step / players;
  for (int place = state.setup_step % players; walk < 4; ++state.setup_step) {
    const Seat seat = state.order[walk == 1 ? players - 1 - place : place];
    const int dwellings = state.players[seat].board().dwellings;
    const bool is_due = walk < 2 ? dwellings >= 2 : (walk == 2 ? dwellings == 3 : dwellings <= 1);
    if (is_due && !state.has_dropped(seat)) return seat;
    if (++place < players) continue;
    place = 0;
    ++walk;
  }
  return kNobody;
}

TM_INLINE bool anyone_is_owed(const State& state) noexcept {
  std::uint32_t owed = 0;
  for (const Player& player : state.players) owed |= std::bit_cast<std::uint32_t>(player.owed);
  return owed != 0;
}

// Who must decide within the present phase, or kNobody if it is complete.
inline Seat next_in_phase(State& state) noexcept {
  const Seat players = state.player_count;
  if (state.round != 0 && !anyone_is_owed(state)) return kNobody;
  switch (state.phase) {
    case Phase::kFactions:
      for (Seat seat = 0; seat < players; ++seat) {
        const Player& player = player_at(state, seat);
        if (player.faction == kNoFaction || wants_color(state, player) ||
            wants_favor(state, player)) {
          return seat;
        }
      }
      return kNobody;
    case Phase::kAuction: return next_bidder(state);
    case Phase::kColors:
      for (Seat seat = 0; seat < players; ++seat) {
        if (wants_favor(state, state.players[seat])) return seat;
      }
      for (Seat seat = 0; seat < players; ++seat) {
        if (wants_color(state, state.players[seat])) return seat;
      }
      for (Seat seat = 0; seat < players; ++seat) {
        const Player& player = state.players[seat];
        if (ask<&Abilities::has_start_choice>(player.faction, false, player)) return seat;
      }
      return kNobody;
    case Phase::kDwellings: return next_settler(state);
    case Phase::kBonus:
      for (; state.setup_step < players; ++state.setup_step) {
        const Seat seat = state.order[players - 1 - state.setup_step];
        if (!state.has_dropped(seat)) return seat;
      }
      return kNobody;
    case Phase::kCultBonus:
      // The Riverwalkers decide only after everyone's spades.
      for (int place = 0; place < players; ++place) {
        const Owed& owed = state.players[state.order[place]].owed;
        if (owed.spades != 0 || owed.cult_steps != 0) return state.order[place];
      }
      [[fallthrough]];
    case Phase::kIncome:
      for (Seat seat = 0; seat < players; ++seat) {
        if (state.players[seat].owed.any()) return seat;
      }
      return kNobody;
    default: return kNobody;
  }
}

// Between turns, offers come first and then the rewards that their answers brought.
TM_INLINE Seat next_in_actions(const State& state) noexcept {
  if (state.turn.started != 0) return state.turn_player;
  if (state.offer_count != 0) return state.offers[0].to;
  for (Seat seat = 0; anyone_is_owed(state); ++seat) {
    if (state.players[seat].owed.any()) return seat;
  }
  return state.has_passed(state.turn_player) ? kNobody : state.turn_player;
}

inline void leave_phase(const Play& play) {
  State& state = play.state;
  state.setup_step = 0;
  switch (state.phase) {
    case Phase::kFactions:
      state.turn_player = 0;
      state.phase = Phase::kAuction;
      if (state.rules.auction == Auction::kNone) finish_seating(play);
      break;
    case Phase::kAuction:
      close_auction(play);
      finish_seating(play);
      break;
    case Phase::kColors: state.phase = Phase::kDwellings; break;
    case Phase::kDwellings: state.phase = Phase::kBonus; break;
    case Phase::kIncome: start_actions(play.board, state); break;
    case Phase::kActions: end_round(play); break;
    default: start_income(play);
  }
}

inline void stand_in(const Play& play);  // in stand_in.hpp

TM_OUTLINE void move_through_phases(const Play& __restrict play) {
  State& state = play.state;
  while (!state.is_over()) {
    const bool acting = state.phase == Phase::kActions;
    state.current_player = acting ? next_in_actions(state) : next_in_phase(state);
    if (state.current_player == kNobody) {
      leave_phase(play);
      continue;
    }
    if (!acting) state.turn_player = state.current_player;
    if (state.phase >= Phase::kDwellings || !state.has_dropped(state.current_player)) return;
    stand_in(play);
  }
  state.current_player = kNobody;
  state.turn_player = 0;
}

// Sets current_player, doing whatever happens by itself until somebody must decide.
TM_INLINE void move_on(const Play& play, State& state) {
  if (state.phase == Phase::kActions) {
    state.current_player = next_in_actions(state);
    if (state.current_player != kNobody) [[likely]]
      return;
  }
  move_through_phases(play);
}

}  // namespace terra::TM_ISA
