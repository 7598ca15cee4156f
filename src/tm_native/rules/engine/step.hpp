// The effect of one legal action.
#pragma once

#include "rules/engine/flow.hpp"

namespace terra::TM_ISA {

inline void grant_spades(State& state, Player& player, int spades) noexcept {
  gain_spades(state, player, spades);
  if (player.owed.spades == 0) return;
  state.turn.digging.hexes_left = static_cast<std::uint8_t>(spades);
  state.turn.digging.may_buy = 1;
}

TM_OUTLINE void use_space(Play& __restrict play, Seat seat, int space) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  Choices& choices = state.turn.choices;
  const Price price = space_price(state, player, space);
  pay(play, seat, price.goods);
  begin_action(play, seat);
  if (space < kPowerActions) {
    const PowerAction& action = kPowerActionTable[space];
    set_bits(state.power_used, bit(space));
    gain(player, action.goods);
    add(choices.bridges, action.bridges);
    if (action.spades != 0) grant_spades(state, player, action.spades);
    return;
  }
  if (space < kActH1 && space != kActE) set_bits(player.used, bit(space));
  switch (space) {
    case kActBon1: grant_spades(state, player, 1); break;
    case kActBon2:
    case kActFav6: ++player.owed.cult_steps; break;
    case kActA: choices.grant = Grant::kTwoSteps; break;
    case kActC: add(state.turn.actions_left, 2); break;
    case kActE: ++choices.bridges; break;
    case kActG: grant_spades(state, player, 2); break;
    case kActN: choices.grant = Grant::kSandstorm; break;
    case kActS: choices.grant = Grant::kTradingPost; break;
    case kActW: choices.grant = Grant::kDwelling; break;
    default:
      remove_tokens(state, player, price.tokens);
      score(player, kVpFaction, variable_version(state).shift_vp);
      ++player.counter;
      choices.grant = Grant::kColor;
  }
}

TM_OUTLINE void send_priest(Play& __restrict play, Seat seat, int cult, int steps) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  pay(play, seat, kSendPrice);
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
  climb_cult(state, seat, cult,
             steps + player.built[kStronghold] * player.board().stronghold.priest_steps);
}

TM_OUTLINE void advance_track(Play& __restrict play, Seat seat, bool digging) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  pay(play, seat, advance_price(state, player, digging));
  const unsigned extra = digging ? kExtraDigging : kExtraShipping;
  if ((state.turn.digging.extras & extra) != 0) {
    clear_bits(state.turn.digging.extras, extra);
  } else {
    begin_action(play, seat);
  }
  if (digging) {
    ++player.digging;
    score(player, kVpAdvance, kDiggingVp);
  } else {
    raise_shipping(play.board, state, seat);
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
    case kToken: --player.owed.tokens; break;
    default: state.turn.choices.grant = Grant::kNone;
  }
}

inline void unlock(const Play& play, Seat seat, int color) {
  Player& player = player_at(play.state, seat);
  pay(play, seat, unlock_price(play.state, color));
  --player.owed.unlocks;
  if (color == kTakePriest) {
    take_priests(player, 1);
    return;
  }
  set_bits(player.unlocked, bit(color));
}

// Converting or founding a river town starts the turn, though it is no action.
inline void start_turn(State& state, Seat seat) noexcept {
  if (state.phase == Phase::kActions && seat == state.turn_player && !state.has_passed(seat)) {
    state.turn.started = 1;
  }
}

TM_OUTLINE void take_rare_step(Play& __restrict play, Seat seat, Decoded move) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  Choices& choices = state.turn.choices;
  const int index = move.index;
  const Hex hex = play.board.hex_of[move.cell];
  switch (move.kind) {
    case Kind::kBurn:
      start_turn(state, seat);
      burn(player, 1);
      break;
    case Kind::kConvert:
      start_turn(state, seat);
      note_conversion(state, seat);
      exchange(player, index, 1);
      break;
    case Kind::kOrdain:
      start_turn(state, seat);
      note_conversion(state, seat);
      player.ordination = 0;
      add(player.workers, -(index + 1));
      take_priests(player, index + 1);
      break;
    case Kind::kRavenVp:
      --choices.ravens;
      score(player, kVpFaction, player.board().town_vp);
      break;
    case Kind::kCultSteps: {
      const int steps = index / kCults + 1;
      if (steps == 1) --player.owed.cult_steps;
      if (steps == 2) choices.grant = Grant::kNone;
      if (steps == 3) --choices.ravens;
      climb_cult(state, seat, index % kCults, steps);
      break;
    }
    case Kind::kUseKey: climb_cult(state, seat, index, 1); break;
    case Kind::kPayCult:
      descend_cult(state, seat, index, std::exchange(choices.cult_due, 0));
      break;
    case Kind::kPickColor: pick_color(state, player, static_cast<Terrain>(index)); break;
    case Kind::kUnlock: unlock(play, seat, index); break;
    case Kind::kGiveUp: give_up(state, player, index); break;
    case Kind::kGainToken:
      --player.owed.tokens;
      ++player.bowls[2];
      score(player, kVpFaction, -1);
      break;
    case Kind::kRemoveToken:
      --choices.tokens_due;
      --player.bowls[index];
      break;
    case Kind::kFaction: pick_faction(state, seat, static_cast<Faction>(index)); break;
    case Kind::kBid: bid(state, seat, index / 64, index % 64); break;
    case Kind::kLandscape: terraform<kLandscape>(play, seat, hex, player.home); break;
    case Kind::kBridge:
      place_bridge(play.board, state, seat, {hex, static_cast<Hex>(hex + kBridgeSpans[index])});
      break;
    case Kind::kConnect:
      start_turn(state, seat);
      state.town_marks |= Bitboard::of(hex);
      ++choices.towns;
      break;
    default: break;
  }
}

// `offer` is the index of the offer that an answer is for. The caller then moves on.
TM_INLINE void take_step(Play& play, Seat seat, Action action, int offer = 0) {
  State& state = play.state;
  const Decoded move = kDecoded[action];
  const int index = move.index;
  const Hex hex = play.board.hex_of[move.cell];
  switch (move.kind) {
    case Kind::kPass: pass(play, seat, static_cast<Bonus>(index)); break;
    case Kind::kSpace: use_space(play, seat, index); break;
    case Kind::kSend: send_priest(play, seat, index / 3, index % 3 + 1); break;
    case Kind::kAdvance: advance_track(play, seat, index != 0); break;
    case Kind::kDone: end_turn(state); break;
    case Kind::kLeech: answer_offer(play, offer, Answer::kAccept); break;
    case Kind::kDecline: answer_offer(play, offer, Answer::kDecline); break;
    case Kind::kCampCoin: answer_offer(play, offer, Answer::kCoin); break;
    case Kind::kFavor: take_favor(play.board, state, seat, index); break;
    case Kind::kTown: take_town(play.board, state, seat, index); break;
    case Kind::kBuild: terraform<kDwelling>(play, seat, hex, state.players[seat].home); break;
    case Kind::kUpgrade: upgrade(play, seat, hex, static_cast<Building>(index)); break;
    case Kind::kTransform:
      terraform<kNoBuilding>(play, seat, hex, static_cast<Terrain>(index));
      break;
    default: take_rare_step(play, seat, move);
  }
  if (play.log != nullptr) play.note(seat, action, offer);
}

}  // namespace terra::TM_ISA
