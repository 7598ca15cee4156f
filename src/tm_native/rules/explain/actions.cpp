// Reasons for actions and choices that name no hex.
#include "rules/engine.hpp"
#include "rules/explain/refusal.hpp"

namespace terra::refusal {
namespace {

using namespace portable;
using std::to_string;

std::string why_not_shift(const Refusal& r) {
  const VariableVersion& version = variable_version(r.state);
  if (r.index != version.shift_action && r.index != version.shift_action + 1) {
    return "under these rules their actions are " + std::string(kSpaceNames[version.shift_action]) +
           " and " + std::string(kSpaceNames[version.shift_action + 1]);
  }
  if (r.player.built[kStronghold] == 0) return "it needs their stronghold";
  const int limit = shapeshifters::most_shifts(r.state);
  if (r.player.counter >= limit)
    return "they may change colour " + count_of(limit, "time") + " a game";
  const int tokens = price(r.board, r.state, r.seat, r.action).tokens;
  if (tokens <= r.player.tokens()) return why_too_dear(r);
  return "it costs " + count_of(tokens, "power token") + " and they have " +
         to_string(r.player.tokens());
}

std::string why_not_space(const Refusal& r) {
  const Player& player = r.player;
  const int space = r.index;
  const SpecialAction& action = kSpaceTable[space];
  const bool is_shared = space == kActE && player.faction == kAtlanteans;
  if (action.owner != kNoFaction && action.owner != player.faction && !is_shared)
    return "it belongs to another faction";
  if (action.spades != 0 && never_transforms(player) && player.faction < kFirstFanFaction)
    return "they never use spades";
  if (space < kPowerActions) {
    const Purse rich{.power = action.price.power};
    const bool taken = (open_spaces<false>(r.state, player, rich) & bit(space)) == 0;
    return taken ? "it has been taken this round" : why_too_dear(r);
  }
  if (shapeshifters::is_shift(space)) return why_not_shift(r);
  if (!action.once) return why_too_dear(r);
  if (space <= kActFav6) {
    const bool holds = space == kActFav6
                           ? player.has(kFav6)
                           : holds_bonus(player, static_cast<Bonus>(space - kActBon1));
    if (!holds) return "they do not hold " + std::string(kSpaceNames[space]);
  } else if (player.built[kStronghold] == 0) {
    return "it needs their stronghold";
  }
  return (player.used & used_bit(space)) != 0 ? "they have used it this round" : "";
}

std::string why_not_send(const Refusal& r) {
  if ((r.state.open_slots & bit(r.index)) == 0) {
    return r.index % 3 == 2 ? "the slot for 3 steps is taken" : "the slots for 2 steps are taken";
  }
  return why_too_dear(r);
}

std::string why_not_advance(const Refusal& r) {
  const FactionBoard& faction = r.player.board();
  const bool digging = r.index != 0;
  const int top = digging ? faction.top_digging : faction.top_shipping;
  if (top == (digging ? 0 : faction.shipping)) return "they have no such track";
  if ((digging ? r.player.digging : r.player.shipping) == top) {
    return "they are at the top level, " + to_string(top);
  }
  const bool by_landscape =
      (r.state.turn.digging.extras & (digging ? kExtraDigging : kExtraShipping)) != 0;
  const std::string busy = by_landscape ? "" : why_no_action(r);
  return busy.empty() ? why_too_dear(r) : busy;
}

std::string why_not_convert(const Refusal& r) {
  if (r.kind == Kind::kConvert && r.index >= kVpToCoin && r.index < kFirstFanConversion &&
      !bends<&Abilities::conversions>(r.player.faction)) {
    return "only the alchemists trade VP";
  }
  if (r.payment == Payment::kAuto)
    return "with auto payment the engine burns and converts for them";
  if (r.kind == Kind::kBurn) {
    if (r.player.bowls[1] >= 2) return {};
    return "each power takes 2 tokens from bowl II, which has " + to_string(r.player.bowls[1]) +
           " left";
  }
  return r.index == kVpToCoin && r.player.vp == 0 ? "they have 0 VP" : why_too_dear(r);
}

std::string why_not_ordain(const Refusal& r) {
  if (!r.player.board().stronghold.ordination) return "only the darklings ordain";
  if (r.player.ordination == 0) {
    return "their one ordination comes with the stronghold, before any other conversion";
  }
  return r.player.workers <= r.index ? "they have " + count_of(r.player.workers, "worker") : "";
}

std::string why_not_answer(const Refusal& r) {
  const auto* const end = r.state.offers.data() + r.state.offer_count;
  const auto* const offer =
      std::find_if(r.state.offers.data(), end, [&](const Offer& o) { return o.to == r.seat; });
  if (offer == end) return "no power is on offer to them";
  if (r.kind == Kind::kCampCoin && (offer->flags & kOfferByCamp) == 0) {
    return "the offer does not come from beside a Trading Camp of theirs";
  }
  if (r.kind == Kind::kDecline || may_accept(r.state, *offer)) return {};
  return "they have converted, or accepted a later offer, since it was made";
}

std::string why_not_favor_tile(const Refusal& r) {
  if (r.state.turn.choices.favors == 0) return "they are owed no favor tile";
  if (r.player.has(static_cast<Favor>(r.index))) return "they have it already";
  return favor_copies_left(r.state, r.index) == 0 ? "no copy of it is left" : "";
}

std::string why_not_town_tile(const Refusal& r) {
  if (r.state.turn.choices.towns == 0) return "they have founded no town that lacks a tile";
  if (r.index >= kTw6 && !r.state.rules.has(kExtraTowns)) return "these rules leave that tile out";
  return town_copies_left(r.state, r.index) == 0 ? "no copy of it is left" : "";
}

std::string why_not_cult_steps(const Refusal& r) {
  const Choices& choices = r.state.turn.choices;
  const bool own_turn = r.seat == r.state.turn_player;
  const std::array<bool, 3> owed{r.player.owed.cult_steps != 0,
                                 own_turn && choices.grant == Grant::kTwoSteps,
                                 own_turn && choices.ravens != 0};
  if (owed[r.index / kCults]) return {};
  if (owed[1]) return "their action gives 2 steps on one track";
  if (owed[2]) return "their town gives 3 steps on one track, or VP";
  return owed[0] ? "their steps are taken one at a time" : "they are owed no cult step";
}

std::string why_not_pay_cult(const Refusal& r) {
  const int due = r.state.turn.choices.cult_due;
  if (due == 0) return "they have no volcano to pay for";
  if (r.player.cults[r.index] >= due) return {};
  return "the volcano costs " + count_of(due, "step") + " on one track and they stand on " +
         to_string(r.player.cults[r.index]);
}

std::string why_not_new_color(const Refusal& r) {
  const Turn& turn = r.state.turn;
  if (turn.choices.grant != Grant::kColor && (turn.digging.extras & kExtraColor) == 0)
    return "they have no colour to pick";
  for (Seat seat = 0; seat < r.state.player_count; ++seat) {
    if (r.state.players[seat].home == r.index)
      return "it is the colour of " + name_of(r.state, seat);
  }
  return {};
}

std::string why_not_unlock(const Refusal& r) {
  if (!bends<&Abilities::gain_priests>(r.player.faction))
    return "that choice is the riverwalkers' alone";
  if (r.player.owed.unlocks == 0) return "they are not gaining a priest";
  if ((r.player.unlocked & bit(r.index)) != 0) return "it is unlocked already";
  Refusal paying = r;
  if (r.state.turn.started == 0) paying.payment = Payment::kExact;
  return why_too_dear(paying);
}

std::string why_not_give_up(const Refusal& r) {
  if (r.index == kCultStep) {
    if (r.player.owed.cult_steps == 0) return "they have none to give up";
    const bool may = r.player.faction == kCultists && r.state.rules.has(kBga);
    return may ? "" : "only the cultists may, and only under BGA's rules";
  }
  const Turn& turn = r.state.turn;
  const std::array<bool, kToken + 1> held{
      r.player.owed.spades != 0,
      turn.choices.bridges != 0,
      turn.choices.grant == Grant::kDwelling,
      turn.choices.grant == Grant::kTradingPost,
      turn.choices.grant == Grant::kSandstorm,
      r.player.ordination != 0,
      r.player.owed.tokens != 0 && r.player.faction < kFirstFanFaction};
  if (!held[r.index]) return "they have none to give up";
  return r.index == kSpades && turn.digging.bought != 0 ? "bought spades must all be used" : "";
}

std::string why_not_main_action(const Refusal& r) {
  if (std::string busy = why_no_action(r); !busy.empty()) return busy;
  if (r.kind == Kind::kPass) return why_not_bonus_tile(r);
  return r.kind == Kind::kSpace ? why_not_space(r) : why_not_send(r);
}

}  // namespace

std::string why_not_bonus_tile(const Refusal& r) {
  const State& state = r.state;
  if (state.round == kRounds)
    return r.index == kNoBonus ? "" : "no tile is taken in the last round";
  std::vector<std::string> supply;
  for (int tile = 0; tile < kBonusTiles; ++tile) {
    if ((state.bonus_supply & bit(tile)) != 0) supply.push_back("BON" + to_string(tile + 1));
  }
  if (r.index == kNoBonus) return "they must take a bonus tile; the supply has " + listed(supply);
  if ((state.bonus_supply & bit(r.index)) != 0) return {};
  std::string why = "it is not in this game";
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    if (!holds_bonus(state.players[seat], static_cast<Bonus>(r.index))) continue;
    why = seat == r.seat ? "a tile cannot be kept" : name_of(state, seat) + " hold it";
  }
  return why + "; the supply has " + listed(supply);
}

std::string why_not_in_play(const Refusal& r) {
  const Turn& turn = r.state.turn;
  switch (r.kind) {
    case Kind::kPass:
    case Kind::kSpace:
    case Kind::kSend: return why_not_main_action(r);
    case Kind::kAdvance: return why_not_advance(r);
    case Kind::kBurn:
    case Kind::kConvert: return why_not_convert(r);
    case Kind::kOrdain: return why_not_ordain(r);
    case Kind::kDone: return why_turn_is_open(r);
    case Kind::kLeech:
    case Kind::kDecline:
    case Kind::kCampCoin: return why_not_answer(r);
    case Kind::kRavenVp:
      return turn.choices.ravens == 0 ? "no town of theirs offers that choice" : "";
    case Kind::kFavor: return why_not_favor_tile(r);
    case Kind::kTown: return why_not_town_tile(r);
    case Kind::kCultSteps: return why_not_cult_steps(r);
    case Kind::kUseKey:
      if (r.player.keys == 0) return "they have no unused key";
      return (turn.held_back & bit(r.index)) == 0 ? "no move of this turn stopped on 9 there" : "";
    case Kind::kPayCult: return why_not_pay_cult(r);
    case Kind::kPickColor: return why_not_new_color(r);
    case Kind::kUnlock: return why_not_unlock(r);
    case Kind::kGiveUp: return why_not_give_up(r);
    case Kind::kGainToken:
      if (r.player.owed.tokens == 0 || r.player.faction >= kFirstFanFaction)
        return "none is on offer to them";
      return r.player.vp == 0 ? "it costs 1 VP and they have 0" : "";
    case Kind::kRemoveToken:
      return turn.choices.tokens_due == 0 ? "they have none to remove" : "that bowl is empty";
    default: return {};
  }
}

}  // namespace terra::refusal
