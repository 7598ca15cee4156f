// Reasons of timing: whose turn it is, and what is still open.
#include "rules/engine.hpp"
#include "rules/explain/refusal.hpp"

namespace terra::refusal {
namespace {

using namespace portable;

// Answers and rewards reach a player between turns too.
bool needs_own_turn(const Refusal& r) {
  switch (r.kind) {
    case Kind::kLeech:
    case Kind::kDecline:
    case Kind::kCampCoin:
    case Kind::kUnlock:
    case Kind::kDeposit:
    case Kind::kStop:
    case Kind::kMark:
    case Kind::kUnmark:
    case Kind::kChoose:
    case Kind::kGainToken: return false;
    case Kind::kCultSteps: return r.index >= kCults;
    case Kind::kGiveUp: return r.index != kToken && r.index != kSpades && r.index != kCultStep;
    case Kind::kBurn:
    case Kind::kConvert: return !converts_between_rounds(r.state, r.player);
    case Kind::kTransform: return r.state.phase != Phase::kCultBonus;
    default: return true;
  }
}

std::string owed_text(const State& state, const Player& player) {
  const Owed& owed = player.owed;
  if (owed.spades != 0) return "use or give up " + count_of(owed.spades, "spade");
  if (owed.cult_steps != 0) return "choose " + count_of(owed.cult_steps, "cult step");
  if (player.faction >= kFirstFanFaction) return fan_task(state, player);
  if (owed.unlocks != 0) return "take a priest or unlock a colour";
  return owed.tokens != 0 ? "buy or refuse a power token" : "";
}

std::string grant_text(Grant grant) {
  switch (grant) {
    case Grant::kDwelling: return "build or give up the free dwelling";
    case Grant::kTradingPost: return "take or give up the free trading house";
    case Grant::kSandstorm: return "use or give up the sandstorm";
    case Grant::kTwoSteps: return "choose a cult for their 2 steps";
    case Grant::kColor: return "pick their new colour";
    default: return {};
  }
}

// A price that has fallen due, or a key to place.
std::string urgent_text(const Refusal& r) {
  const Turn& turn = r.state.turn;
  if (turn.choices.tokens_due != 0)
    return "remove " + count_of(turn.choices.tokens_due, "power token");
  if (r.state.errand.town_sites != 0) return fan_task(r.state, r.player);
  if (turn.choices.cult_due != 0) {
    return "pay " + count_of(turn.choices.cult_due, "cult step") + " for the volcano";
  }
  return turn.held_back != 0 && r.player.keys != 0 ? "choose the cult that their key opens" : "";
}

// What the turn's action has left to be settled.
std::string choice_text(const Refusal& r) {
  const Choices& choices = r.state.turn.choices;
  if (choices.tokens_due != 0 || choices.cult_due != 0) return urgent_text(r);
  if (choices.grant > Grant::kColor || r.state.errand.town_sites != 0)
    return fan_task(r.state, r.player);
  if (choices.favors != 0) return "take " + count_of(choices.favors, "favor tile");
  if (choices.towns != 0) return "take " + count_of(choices.towns, "town tile");
  if (choices.bridges != 0) return "place or give up " + count_of(choices.bridges, "bridge");
  if (choices.ravens != 0) return "choose between VP and cult steps for their town";
  if (choices.volcano != 0) return "make their volcano";
  if (r.state.turn.digging.bought != 0) {
    return "use " + count_of(r.player.owed.spades, "spade") +
           ", since bought ones cannot be given up";
  }
  return r.player.owed.spades != 0 ? owed_text(r.state, r.player) : grant_text(choices.grant);
}

std::string must_first(const std::string& task) {
  return task.empty() ? task : "they must first " + task;
}

}  // namespace

std::string why_not_now(const Refusal& r) {
  const State& state = r.state;
  if (r.kind == Kind::kFaction || r.kind == Kind::kBid) return "the factions are settled";
  if (!needs_own_turn(r)) return {};
  if (state.phase == Phase::kCultBonus && r.kind == Kind::kBuild) {
    return "the spades of a cult bonus bring no dwelling";
  }
  if (state.phase != Phase::kActions) {
    const Seat seat = state.current_player;
    return "the action phase has not begun: " + name_of(state, seat) + " must first " +
           owed_text(state, state.players[seat]);
  }
  const bool is_theirs = r.seat == state.turn_player;
  if (is_theirs && (state.turn.started != 0 || !state.has_passed(r.seat))) return {};
  if (r.seat == state.current_player) return what_comes_first(r);
  if (state.has_passed(r.seat)) return "they have passed";
  return "it is the turn of " + name_of(state, state.turn_player);
}

std::string why_no_action(const Refusal& r) {
  if (const std::string task = choice_text(r); !task.empty()) return must_first(task);
  if (r.state.turn.actions_left == 0 && r.state.has_passed(r.seat)) return "they have passed";
  return r.state.turn.actions_left == 0 ? "they have taken this turn's action" : "";
}

std::string why_turn_is_open(const Refusal& r) {
  if (const std::string task = choice_text(r); !task.empty()) return must_first(task);
  if (r.state.turn.actions_left != 0) return "they have yet to act or pass";
  if (r.player.owed.any()) return must_first(owed_text(r.state, r.player));
  return r.player.ordination != 0 ? must_first("use or give up the ordination") : "";
}

std::string what_comes_first(const Refusal& r) {
  const State& state = r.state;
  const Seat seat = state.current_player;
  std::string task = owed_text(state, state.players[seat]);
  if (state.turn.started != 0) {
    if (seat != r.seat) return "it is the turn of " + name_of(state, seat);
    if (const std::string urgent = urgent_text(r); !urgent.empty()) task = urgent;
  } else if (state.offer_count != 0) {
    task = "answer the offer of " + std::to_string(state.offers[0].power) + " power from " +
           name_of(state, state.offers[0].from);
  }
  if (task.empty()) return task;
  return (seat == r.seat ? "they" : name_of(state, seat)) + " must first " + task;
}

}  // namespace terra::refusal
