// The effect of one legal action.
#pragma once

#include "rules/engine/flow.hpp"

namespace terra::TM_ISA {

inline void grant_spades(const Play& play, Player& player, int spades) {
  gain_spades(play, player, spades);
  if (player.owed.spades == 0) return;
  open_choice(play, player, Decision::kSpades, play.state.turn.digging.hexes_left, spades);
  play.state.turn.digging.may_buy = 1;
}

inline void grant(const Play& play, const Player& player, Grant granted) {
  play.state.turn.choices.grant = granted;
  note_choice(play, player, decision_for(granted), granted == Grant::kTwoSteps ? 2 : 1);
}

TM_INLINE void use_space_for(Play& play, Seat seat, int space, const Price& price) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  const SpecialAction& action = kSpaceTable[space];
  if (packed(price.goods) != 0) pay(play, seat, player, price.goods);
  begin_action(play, seat);
  if (price.tokens != 0) remove_tokens(play, player, price.tokens);
  if (space < kPowerActions) {
    set_bits(state.power_used, bit(space));
  } else if (action.once) {
    set_bits(player.used, kFans ? used_bit(space) : bit(space));
  }
  if (packed(action.goods) != 0) gain(play, player, action.goods);
  if (action.spades != 0) grant_spades(play, player, action.spades);
  open_choice(play, player, Decision::kBridge, state.turn.choices.bridges, action.bridges);
  open_choice(play, player, Decision::kCult, player.owed.cult_steps, action.cult_steps);
  open_choice(play, player, Decision::kAction, state.turn.actions_left, action.actions);
  if (action.grant != Grant::kNone) grant(play, player, action.grant);
  tell<&Abilities::on_space>(player.faction, play, player, space);
}

TM_OUTLINE void use_space(Play& __restrict play, Seat seat, int space) {
  use_space_for(play, seat, space, space_price(play.state, player_at(play.state, seat), space));
}

TM_OUTLINE void send_priest(Play& __restrict play, Seat seat, int cult, int steps) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  pay(play, seat, player, kSendPrice);
  begin_action(play, seat);
  if (steps > 1) {
    std::array<Seat, 4>& slots = state.slots[cult];
    if (steps == 3) {
      slots[0] = seat;
    } else {
      Seat carried = seat;
      for (int i = 1; i < 4; ++i) {
        if (carried < slots[i]) std::swap(carried, slots[i]);
      }
    }
    if (slots[steps == 3 ? 0 : 3] != kNobody)
      clear_bits(state.open_slots, bit(3 * cult + steps - 1));
    ++player.cult_priests;
  }
  climb_cult(play, seat, cult,
             steps + player.built[kStronghold] * player.board().stronghold.priest_steps);
}

TM_OUTLINE void advance_track(Play& __restrict play, Seat seat, bool digging) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  pay(play, seat, player, advance_price(state, player, digging));
  const unsigned extra = digging ? kExtraDigging : kExtraShipping;
  if ((state.turn.digging.extras & extra) != 0) {
    clear_bits(state.turn.digging.extras, extra);
  } else {
    begin_action(play, seat);
  }
  if (digging) {
    ++player.digging;
    score(play, player, kVpAdvance, player.board().digging_vp);
  } else {
    raise_shipping(play, seat);
  }
}

inline void give_up(State& state, Player& player, int benefit) noexcept {
  switch (benefit) {
    case kSpades:
      stop_digging(state, player);
      state.turn.digging.off_home = kNoHex;
      state.turn.choices.volcano = 0;
      break;
    case kBridge: --state.turn.choices.bridges; break;
    case kOrdination: player.ordination = 0; break;
    case kCultStep: --player.owed.cult_steps; break;
    case kToken: --player.owed.tokens; break;
    default: state.turn.choices.grant = Grant::kNone;
  }
}

// Converting or founding a river town starts the turn, though it is no action.
inline void start_turn(State& state, Seat seat) noexcept {
  if (state.phase == Phase::kActions && seat == state.turn_player && !state.has_passed(seat)) {
    state.turn.started = 1;
  }
}

TM_OUTLINE void take_rare_step(Play& __restrict play, Seat seat, const Decoded& move) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  Choices& choices = state.turn.choices;
  const int index = move.index;
  const auto hex = [&] { return play.board.hex_of[move.cell]; };
  switch (move.kind) {
    case Kind::kBurn:
      start_turn(state, seat);
      burn(play, player, 1);
      break;
    case Kind::kConvert:
      start_turn(state, seat);
      note_conversion(state, seat);
      exchange(play, player, index, 1);
      break;
    case Kind::kCultSteps: {
      const int steps = index / kCults + 1;
      if (steps == 1) --player.owed.cult_steps;
      if (steps == 2) choices.grant = Grant::kNone;
      if (steps == 3) --choices.ravens;
      climb_cult(play, seat, index % kCults, steps);
      break;
    }
    case Kind::kUseKey: climb_cult(play, seat, index, 1); break;
    case Kind::kPickColor: pick_color(state, player, static_cast<Terrain>(index)); break;
    case Kind::kGiveUp: give_up(state, player, index); break;
    case Kind::kRemoveToken:
      --choices.tokens_due;
      add_tokens(play, player, index, -1);
      break;
    case Kind::kFaction: pick_faction(play, seat, static_cast<Faction>(index)); break;
    case Kind::kBid: bid(state, seat, index / 64, index % 64); break;
    case Kind::kLandscape:
      if constexpr (kExpansions) terraform<kLandscape>(play, seat, hex(), player.home);
      break;
    case Kind::kBridge: place_bridge(play, seat, bridge_at(hex(), index)); break;
    default: tell<&Abilities::take_step>(player.faction, play, seat, move);
  }
}

TM_INLINE void take_usual_step(Play& play, Seat seat, const Decoded& move, int offer) {
  const int index = move.index;
  const auto hex = [&] { return play.board.hex_of[move.cell]; };
  switch (move.kind) {
    case Kind::kPass: pass(play, seat, static_cast<Bonus>(index)); break;
    case Kind::kSpace: use_space(play, seat, index); break;
    case Kind::kSend: send_priest(play, seat, index / 3, index % 3 + 1); break;
    case Kind::kAdvance: advance_track(play, seat, index != 0); break;
    case Kind::kDone: end_turn(play, play.state); break;
    case Kind::kLeech: answer_offer(play, offer, Answer::kAccept); break;
    case Kind::kDecline: answer_offer(play, offer, Answer::kDecline); break;
    case Kind::kCampCoin: answer_offer(play, offer, Answer::kCoin); break;
    case Kind::kFavor: take_favor(play, seat, index); break;
    case Kind::kTown: take_town(play, seat, index); break;
    case Kind::kBuild:
      terraform<kDwelling>(play, seat, hex(), next_color(play.state.players[seat]));
      break;
    case Kind::kUpgrade: upgrade(play, seat, hex(), static_cast<Building>(index)); break;
    case Kind::kTransform:
      terraform<kNoBuilding>(play, seat, hex(), static_cast<Terrain>(index));
      break;
    default: take_rare_step(play, seat, move);
  }
}

// Returns whether a fan faction has taken the step its own way.
TM_OUTLINE bool take_own_step(Play& __restrict play, Seat seat, Decoded move) {
  State& state = play.state;
  if (move.kind == Kind::kChoose && state.errand.town_sites != 0 && seat == state.turn_player) {
    --state.errand.town_sites;
    state.town_marks |= Bitboard::of(play.board.hex_of[move.cell]);
    return true;
  }
  return ask<&Abilities::own_step>(state.players[seat].faction, false, play, seat, move);
}

TM_INLINE void finish_step(const Play& play, Seat seat) {
  Player& player = play.state.players[seat];
  tell<&Abilities::after_step>(player.faction, play, player);
}

// `offer` is the index of the offer that an answer is for. The caller then moves on.
TM_INLINE void do_step(Play& play, Seat seat, Action action, int offer = 0) {
  const Decoded& move = kDecoded[action];
  const bool is_fan = kFans && play.state.players[seat].faction >= kFirstFanFaction;
  if (!is_fan || !take_own_step(play, seat, move)) take_usual_step(play, seat, move, offer);
  if (is_fan) finish_step(play, seat);
}

TM_INLINE void take_step(Play& play, Seat seat, Action action, int offer = 0) {
  do_step(play, seat, action, offer);
  if (play.log != nullptr) play.note(seat, action, offer);
}

}  // namespace terra::TM_ISA
