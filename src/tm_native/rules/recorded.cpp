// The entry for records and typed commands.
#define TM_ISA traced
#define TM_TRACING
#include <string>

#include "rules/engine.hpp"
#include "rules/game.hpp"

namespace terra {
namespace {

using namespace traced;

constexpr int kLowestStepDown = 7;
constexpr int kMostByHand = 1000;

std::string name_of(const State& state, Seat seat) {
  const Player& player = state.players[seat];
  if (player.faction == kNoFaction) return "seat " + std::to_string(seat);
  return std::string(player.board().name);
}

void list_recorded(const Board& board, const State& state, Step step, Moves& moves) {
  clear_moves(moves);
  const Player& player = state.players[step.seat];
  const Listing list{board, state, player, moves};
  if (is_answer(step.action)) {
    const auto index = static_cast<std::uint8_t>(step.argument);
    if (index < state.offer_count && state.offers[index].to == step.seat) {
      list_answers(list, state.offers[index]);
    }
  } else if (has_turn(state, step.seat)) {
    list_rest_of_turn<Mode::kRecorded>(list);
  } else if (state.phase == Phase::kActions) {
    list_owed<false>(list);
  } else if (state.round != 0 || step.seat == state.current_player ||
             has_sealed_bids_to_give(state, step.seat)) {
    list_outside_actions(list);
  }
  if (converts_between_rounds(state, player) ||
      (state.rules.has(kLooseConvertPhase) && state.phase != Phase::kActions &&
       state.phase >= Phase::kDwellings)) {
    list_conversions(list);
  }
}

// Bought spades may be given up when nothing else is listed. Conversions are listed in a record,
// but not in the game with auto payment that it may come from.
bool gives_up_stranded(const Board& board, const State& state, Step step) {
  if (step.action != id::kGiveUp + kSpades || step.seat != state.current_player) return false;
  Moves moves;
  legal_moves(board, state, Payment::kAuto, moves);
  return moves.contains(board, step.action);
}

std::string dig(Play& play, Seat seat) {
  State& state = play.state;
  Player& player = state.players[seat];
  Digging& digging = state.turn.digging;
  if (!has_turn(state, seat)) return "dig: it is not their turn";
  const bool volcano = player.home == kVolcano;
  if (never_transforms(player)) return "dig: they never transform";
  const bool continues = digging.may_buy != 0 && player.owed.spades != 0;
  if (!continues && !may_begin_action<Mode::kRecorded>(state, player)) {
    return "dig: no more spades can be bought for this action";
  }
  if (player.owed.spades >= kMaxSpades) return "dig: no hex takes more than 6 spades";
  const Goods price = spade_price(player);
  if (!can_pay<false>(purse_of<false>(player), price)) {
    if (price.coins + price.power != 0) {
      return "dig: a spade costs " + std::to_string(price.coins + price.power) +
             (price.coins != 0
                  ? " coins and they have " + std::to_string(player.coins)
                  : " power and they have " + std::to_string(player.bowls[2]) + " in bowl III");
    }
    return price.priests != 0 ? "dig: a spade costs a priest and they have none left"
                              : "dig: a spade costs " + std::to_string(price.workers) +
                                    " workers and they have " + std::to_string(player.workers);
  }
  spend(play, player, price);
  if (!continues) begin_action(play, seat);
  if (volcano) {
    state.turn.choices.volcano = 1;
    return {};
  }
  buy_spades(play, player, 1);
  const bool loose = state.rules.has(kLooseDig);
  digging.hexes_left = loose ? player.owed.spades : 1;
  digging.bought = loose ? 0 : 1;
  digging.may_buy = 1;
  return {};
}

std::string drop_spade(State& state, Player& player) {
  if (player.owed.spades == 0) return "give up a spade: they have none";
  if (state.turn.digging.bought != 0) return "give up a spade: bought spades must all be used";
  if (--player.owed.spades == 0) give_up(state, player, kSpades);
  return {};
}

std::string resign(const Play& play, Seat seat, bool forfeits) {
  State& state = play.state;
  Player& player = state.players[seat];
  const bool had_turn = has_turn(state, seat);
  set_bits(state.dropped, bit(seat));
  if (forfeits) set_bits(state.forfeited, bit(seat));
  set_bits(state.passed, bit(seat));
  player.owed = {};
  player.ordination = 0;
  return_bonus(state, player);
  refresh_reach(play.board, state, seat);
  for (int i = state.offer_count - 1; i >= 0; --i) {
    if (state.offers[i].to != seat) continue;
    // The others can no longer all decline, since this receiver never will.
    if ((state.offers[i].flags & kOfferCounts) != 0) {
      const auto [first, last] = same_build(state, i);
      for (int j = first; j < last; ++j) clear_bits(state.offers[j].flags, kOfferRefused);
    }
    remove_offer(state, i);
  }
  if (had_turn) end_turn(play, state);
  return {};
}

std::string step_down(const Play& play, Seat seat, int cult) {
  const State& state = play.state;
  const int position = state.players[seat].cults[cult];
  const bool allowed = state.rules.has(kLooseCultLoss)
                           ? position > 0
                           : position > kLowestStepDown && position < kCultTop;
  if (!allowed || state.turn.choices.cult_due != 0) {
    return "step down on " + std::string(kCultNames[cult]) +
           ": that is allowed only from 8 or 9, to keep a marker off 10";
  }
  descend_cult(play, seat, cult, 1);
  return {};
}

// It comes by itself as the turn ends. A command may fetch it sooner, to convert it in that turn.
bool is_due_power(const State& state, const Player& player) {
  return (state.turn.digging.extras & kPowerDue) != 0 &&
         &player == &state.players[state.turn_player];
}

std::string adjust(const Play& play, Player& player, int resource, int amount) {
  if (resource == 3 && amount == player.board().stronghold.power &&
      is_due_power(play.state, player)) {
    close_extras(play);
    return {};
  }
  if (amount > 0 && !play.state.rules.has(kLooseAdjustResource)) return "gain goods by hand";
  const std::array<int, 5> held{player.coins, player.workers, player.priests, player.bowls[2],
                                player.vp};
  if (held[resource] + amount < 0) return "give up more than they have";
  if (held[resource] + amount > kMostByHand) return "hold that much";
  if (resource == 0) gain(play, player, Goods{.coins = 1} * amount);
  if (resource == 1) gain(play, player, Goods{.workers = 1} * amount);
  if (resource == 2) take_priests(play, player, amount);
  if (resource == 3 && amount > 0) gain_power(play, player, amount);
  if (resource == 3 && amount < 0) spend(play, player, Goods{.power = -1} * amount);
  if (resource == 4) score(play, player, kVpFaction, amount);
  return {};
}

// Once a faction has chosen one of two rewards, a ledger may go on to the income before the other.
std::string move_on_early(const Play& play, Seat seat) {
  State& state = play.state;
  Owed& owed = state.players[seat].owed;
  if (!state.has_passed(seat)) return "leave a reward for later: they have not passed";
  const int steps = std::exchange(owed.cult_steps, 0);
  const int tokens = std::exchange(owed.tokens, 0);
  const Seat next = state.phase == Phase::kActions ? next_in_actions(state) : next_in_phase(state);
  if (steps != 0 && next == kNobody) {
    leave_phase(play);  // the next phase waits for a cult step again
  } else {
    move_on(play, play.state);
  }
  if (state.is_over()) return {};
  add(owed.cult_steps, steps);
  add(owed.tokens, tokens);
  return {};
}

// Returns what the seat cannot do, and why.
std::string take_private_step(Play& play, Step step) {
  State& state = play.state;
  Player& player = state.players[step.seat];
  if (step.action == id::kResign) return resign(play, step.seat, step.argument != 0);
  if (state.round == 0) return "do that during set-up";
  if (step.action == id::kDig) return dig(play, step.seat);
  if (step.action == id::kDropSpade) return drop_spade(state, player);
  if (step.action == id::kMoveOn) return move_on_early(play, step.seat);
  if (step.action >= id::kAdjust) {
    return adjust(play, player, step.action - id::kAdjust, step.argument);
  }
  if (step.action >= id::kStepDown) return step_down(play, step.seat, step.action - id::kStepDown);
  if (state.rules.has(kStrictLeech) || step.argument < 0) return "leech: there is no such offer";
  leech(play, player, step.argument);
  return {};
}

// What a ledger leaves unsaid at the end of a turn.
void let_lapse(Play& play, Seat seat) {
  State& state = play.state;
  if (state.rules.has(kStrictDarklings)) state.players[seat].ordination = 0;
  while (state.turn.choices.ravens != 0) take_rare_step(play, seat, kDecoded[id::kRavenVp]);
}

std::string take_public_step(Play& play, Step step) {
  State& state = play.state;
  Player& player = state.players[step.seat];
  Moves moves;
  list_recorded(play.board, state, step, moves);
  if (!moves.contains(play.board, step.action) && !gives_up_stranded(play.board, state, step)) {
    return explain(play.board, state, Payment::kExact, step.seat, step.action);
  }
  if (step.action >= id::kOnHex && step.argument != 0) {
    const Price due = price(play.board, state, step.seat, step.action);
    if (due.spades_bought != 0) {
      return name_of(state, step.seat) + " cannot transform " +
             play.board.name(play.board.hex_of[kDecoded[step.action].cell]) + ": it needs " +
             std::to_string(std::max(due.spades, 1)) + " spades and they have dug " +
             std::to_string(player.owed.spades);
    }
  }
  if (step.action == id::kDone) let_lapse(play, step.seat);
  take_step(play, step.seat, step.action, is_answer(step.action) ? step.argument : 0);
  // An ordination that a lone player has carried from turn to turn ends with their round.
  if (step.action < id::kSpace && state.rules.has(kStrictDarklings)) player.ordination = 0;
  move_on(play, play.state);
  return {};
}

// In a ledger, the last player in the round may settle a turn's choices in any later turn.
std::string end_lone_turn(Play& play, Step step) {
  State& state = play.state;
  Player& player = state.players[step.seat];
  Choices& choices = state.turn.choices;
  Choices kept{.favors = std::exchange(choices.favors, 0),
               .towns = std::exchange(choices.towns, 0)};
  if (choices.grant == Grant::kTwoSteps) std::swap(kept.grant, choices.grant);
  const Owed owed = std::exchange(player.owed, {.spades = player.owed.spades});
  const std::uint8_t ordination = player.ordination;
  std::string refusal = take_public_step(play, step);
  choices = kept;
  player.owed = owed;
  player.ordination = ordination;
  state.turn.started = kept.any() ? 1 : 0;
  move_on(play, play.state);
  return refusal;
}

// A track that such a step holds back on 9 may yet get its key from the action that follows.
std::string take_step_before_action(Play& play, Step step) {
  Turn& turn = play.state.turn;
  turn.started = 1;
  std::string refusal = take_public_step(play, step);
  turn.started = turn.held_back != 0 ? 1 : 0;
  move_on(play, play.state);
  return refusal;
}

std::string take_ledger_step(Play& play, Step step) {
  const State& state = play.state;
  const bool own = has_turn(state, step.seat) && !state.has_passed(step.seat);
  const bool alone = (state.passed | bit(step.seat)) == all_seats(state);
  const bool is_cult_step = step.action >= id::kCultSteps && step.action < id::kUseKey;
  std::string refusal;
  if (own && alone && step.action == id::kDone) {
    refusal = end_lone_turn(play, step);
  } else if (own && is_cult_step && state.turn.started == 0) {
    refusal = take_step_before_action(play, step);
  } else {
    return take_public_step(play, step);
  }
  if (refusal.empty() && play.log != nullptr) play.log->steps.back().argument = 1;
  return refusal;
}

// `play` holds a copy of `before`, which a refused step may leave half changed.
std::string take_any_step(Play& play, const State& before, Step step) {
  const State& next = play.state;
  if (step.action >= id::kDig && step.action < id::kPrivateEnd) {
    const std::string refusal = take_private_step(play, step);
    if (!refusal.empty()) return name_of(before, step.seat) + " cannot " + refusal;
    finish_step(play, step.seat);
    if (play.log != nullptr) play.log->steps.push_back(step);
    move_on(play, play.state);
  } else {
    std::string refusal = (step.argument != 0 ? take_ledger_step : take_public_step)(play, step);
    if (!refusal.empty()) return refusal;
  }
  for (int cult = 0; cult < kCults; ++cult) {
    if (next.players[step.seat].cults[cult] == kCultTop &&
        before.players[step.seat].cults[cult] != kCultTop &&
        !next.rules.has(kLooseCultistOrdering) && cultists::could_be_first(next, step.seat, cult)) {
      return name_of(before, step.seat) + " cannot move to 10 on " + std::string(kCultNames[cult]) +
             " yet: the cultists have steps to choose that could take them there first";
    }
  }
  return {};
}

}  // namespace

std::string apply_recorded(const Board& board, State& state, Step step, Log* log) {
  if (step.seat >= state.player_count) return "there is no seat " + std::to_string(step.seat);
  if (state.is_over()) return "the game is over";
  if (state.has_dropped(step.seat)) return name_of(state, step.seat) + " have dropped out";

  State next = state;
  Play play{board, next, log};
  const Log::Size logged = log != nullptr ? log->size() : Log::Size{};
  std::string refusal = take_any_step(play, state, step);
  if (refusal.empty()) {
    state = next;
  } else if (log != nullptr) {
    log->cut_to(logged);
  }
  return refusal;
}

}  // namespace terra
