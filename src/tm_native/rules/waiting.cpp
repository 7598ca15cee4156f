#include "rules/waiting.hpp"

#include "rules/engine.hpp"

namespace terra {
namespace {

using namespace portable;

enum class Task : std::uint8_t { kNone, kInOrder, kBid, kAnswer, kReward, kTurn };

// The seat's oldest offer that something can come of, or -1. Those of the player whose turn is
// under way wait for its end.
int offer_for(const State& state, Seat seat) noexcept {
  for (int index = 0; index < state.offer_count; ++index) {
    const Offer& offer = state.offers[index];
    if (offer.to != seat || is_void(state, offer)) continue;
    return state.turn.started != 0 && offer.from == state.turn_player ? -1 : index;
  }
  return -1;
}

// A turn must not take the top of a cult from those whose reward for an answer could get there.
bool races_a_reward(const State& state, Seat seat) noexcept {
  for (int cult = 0; cult < kCults; ++cult) {
    const auto is_on_top = [cult](const Player& player) { return player.cults[cult] == kCultTop; };
    if (std::ranges::any_of(state.players, is_on_top)) continue;
    if (cultists::could_be_first(state, seat, cult)) return true;
  }
  return false;
}

Task task_of(const State& state, Seat seat) noexcept {
  if (state.is_over() || seat >= state.player_count || state.has_dropped(seat)) return Task::kNone;
  if (seat == state.current_player) return Task::kInOrder;
  if (has_sealed_bids_to_give(state, seat)) return Task::kBid;
  if (state.phase != Phase::kActions) return Task::kNone;
  if (offer_for(state, seat) >= 0) return Task::kAnswer;
  if (races_a_reward(state, seat)) return Task::kNone;
  if (state.players[seat].owed.any()) return Task::kReward;
  return has_turn(state, seat) ? Task::kTurn : Task::kNone;
}

// The position with no offer open, as if the turn under way had ended or, short of its action, had
// not begun.
State between_turns(State state) noexcept {
  if (state.turn.started != 0) {
    state.players[state.turn_player].owed.spades = 0;
    const bool has_acted = state.turn.actions_left == 0 || state.has_passed(state.turn_player);
    state.turn = {};
    state.errand = {};
    if (has_acted) next_turn(state);
  }
  state.offers = {};
  state.offer_count = 0;
  return state;
}

// Earlier seats would be asked first, so they bid 0 on what they have yet to bid on.
State as_bidding(State state, Seat seat) noexcept {
  for (Seat other = 0; other < seat; ++other) {
    while (has_sealed_bids_to_give(state, other)) {
      bid(state, other, next_sealed_bid(state, state.players[other]), 0);
    }
  }
  state.current_player = state.turn_player = seat;
  return state;
}

State as_offered(const State& state, int offer) noexcept {
  State asked = between_turns(state);
  // The offers of one build stay together, since its builder's reward depends on all their answers.
  const auto [first, last] = same_build(state, offer);
  const auto keep = [&](int index, bool begins) {
    Offer& kept = asked.offers[asked.offer_count++] = state.offers[index];
    (begins ? clear_bits<std::uint8_t> : set_bits<std::uint8_t>)(kept.flags, kOfferSameBuild);
  };
  keep(offer, true);
  for (int index = first; index < last; ++index) {
    if (index != offer) keep(index, false);
  }
  for (int index = 0; index < state.offer_count; ++index) {
    if (index < first || index >= last) asked.offers[asked.offer_count++] = state.offers[index];
  }
  asked.current_player = asked.offers[0].to;
  return asked;
}

// With nothing owed to the others, who might be asked first.
State as_only_one_owed(State state, Seat seat) noexcept {
  for (Seat other = 0; other < state.player_count; ++other) {
    if (other != seat) state.players[other].owed = {};
  }
  state.current_player = seat;
  if (state.phase != Phase::kActions) state.turn_player = seat;
  return state;
}

// For the player whose turn it is, without the answers and rewards that a ledger leaves for later.
State as_acting(State state) noexcept {
  if (state.turn.started == 0) state = between_turns(state);
  Owed& owed = state.players[state.turn_player].owed;
  owed = {.spades = owed.spades};
  return as_only_one_owed(state, state.turn_player);
}

bool lists(const Game& game, const State& state, int action) noexcept {
  Moves moves;
  legal_moves(*game.board, state, game.payment, moves);
  return moves.contains(*game.board, action);
}

bool is_known(const Board& board, int action) noexcept {
  return action >= 0 && action < kNumActions && kDecoded[action].kind != Kind::kUnused &&
         (action < id::kOnHex || board.hex_of[kDecoded[action].cell] != kNoHex);
}

// More than any action costs.
void enrich(Player& player) noexcept {
  player.coins = player.workers = kMostCounters;
  player.priests = kMaxSpades + 1;
  if (bends<&Abilities::spare_vp>(player.faction)) add(player.vp, kMostCounters);
  player.bowls = {0, kMostCounters / 4, kMostCounters / 4};
}

}  // namespace

unsigned waiting_seats(const State& state) noexcept {
  unsigned seats = 0;
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    if (task_of(state, seat) != Task::kNone) seats |= bit(seat);
  }
  return seats;
}

std::optional<State> as_asked(const State& state, Seat seat) noexcept {
  switch (task_of(state, seat)) {
    case Task::kNone: return std::nullopt;
    case Task::kInOrder: return state;
    case Task::kBid: return as_bidding(state, seat);
    case Task::kAnswer: return as_offered(state, offer_for(state, seat));
    default: return as_only_one_owed(between_turns(state), seat);
  }
}

std::optional<State> as_decided(const Game& game, Step step) noexcept {
  const State& state = game.state;
  const Seat seat = step.seat;
  if (state.is_over() || seat >= state.player_count) return std::nullopt;
  std::optional<State> found;
  const auto fits = [&](const std::optional<State>& asked) {
    if (asked && lists(game, *asked, step.action)) found = asked;
    return found.has_value();
  };
  if (is_answer(step.action)) {
    const int offer = static_cast<std::uint8_t>(step.argument);
    if (offer < state.offer_count && state.offers[offer].to == seat) fits(as_offered(state, offer));
    return found;
  }
  if (fits(as_asked(state, seat))) return found;
  if (has_turn(state, seat) && fits(as_acting(state))) return found;
  const State rewarded = as_only_one_owed(between_turns(state), seat);
  if (rewarded.players[seat].owed.any()) fits(rewarded);
  return found;
}

std::vector<Step> steps_for(const Game& game, Seat seat, int action) {
  std::optional<State> asked = as_asked(game.state, seat);
  if (!asked || !lists(game, *asked, action)) return {};
  if (task_of(game.state, seat) == Task::kAnswer) {
    const auto offer = static_cast<std::int8_t>(offer_for(game.state, seat));
    return {{.seat = seat, .argument = offer, .action = static_cast<Action>(action)}};
  }
  Log log;
  apply_unchecked(*game.board, *asked, game.payment, static_cast<Action>(action), &log);
  log.steps.erase(std::ranges::find(log.steps, action, &Step::action) + 1, log.steps.end());
  return log.steps;
}

std::string explain_for(const Game& game, Seat seat, int action) {
  const State& state = game.state;
  const std::optional<State> asked = as_asked(state, seat);
  if (!asked && !state.has_dropped(seat) && state.phase == Phase::kAuction &&
      state.rules.auction == Auction::kFast) {
    return "seat " + std::to_string(seat) + " has given all its sealed bids";
  }
  return explain(*game.board, asked.value_or(state), game.payment, seat, action);
}

std::string_view refusal_code(const Game& game, Seat seat, int action) noexcept {
  if (game.state.is_over()) return "game_over";
  if (seat < game.state.player_count && game.state.has_dropped(seat)) return "resigned";
  if (action >= id::kDig && action < id::kPrivateEnd) return "not_allowed";
  if (!is_known(*game.board, action)) return "unknown_action";
  std::optional<State> asked = as_asked(game.state, seat);
  if (!asked) return "not_waiting";
  if (asked->round == 0 || lists(game, *asked, action)) return "not_allowed";
  enrich(asked->players[seat]);
  return lists(game, *asked, action) ? "unaffordable" : "not_allowed";
}

}  // namespace terra
