// Running commands on a game.
#include <algorithm>

#include "notation/read.hpp"
#include "notation/words.hpp"
#include "rules/waiting.hpp"

namespace terra::notation {
namespace {

constexpr std::int8_t kAsInALedger = 1;  // see Step::argument

// Refusals are returned, not thrown, since a ledger meets one at the end of every turn.
using Outcome = std::optional<Refused>;

Outcome try_step(Game& game, Log& log, Step step) {
  log.trace.clear();
  const std::string reason = apply_recorded(*game.board, game.state, step, &log);
  if (reason.empty()) return {};
  return Refused(reason, refusal_code(game, step.seat, step.action));
}

void settle_game(Game& game, Log& log) {
  log.trace.clear();
  settle(*game.board, game.state, game.payment, &log);
}

// Gives one seat's commands.
struct Orders {
  Game& game;
  Log& log;
  Seat seat = 0;
  bool as_ledger = false;
  bool strict = false;

  void give(const Commands& commands) const {
    for (std::size_t index = 0; index < commands.size(); ++index) {
      const bool digs = index + 1 < commands.size() && waits_for_next(game.state, commands[index]);
      if (digs && buys_just(commands[index].back() - '0', commands[index + 1])) {
        carry_out(commands[++index], false);
        continue;
      }
      carry_out(commands[index], has_spades_in_hand());
      if (digs) carry_out(commands[++index], has_spades_in_hand());
    }
  }

 private:
  [[nodiscard]] bool has_spades_in_hand() const noexcept {
    return as_ledger || game.state.turn.digging.bought != 0;
  }

  // Whether the command stands for the `dig` before it too.
  [[nodiscard]] bool buys_just(int spades, std::string_view command) const {
    if (!has_form(command, "{BUILD|LANDSCAPE} $") && !has_form(command, "TRANSFORM $ TO $")) {
      return false;
    }
    const Action action = readings(game, seat, command).front().action;
    return price_for(*game.board, game.state, seat, action).spades_bought == spades;
  }

  // Ledgers do not say where a turn ends: a command that does not fit may open the next.
  void carry_out(std::string_view command, bool in_hand) const {
    std::size_t steps = log.steps.size();
    Outcome refusal = attempt(command, in_hand);
    if (!refusal) return;
    if (strict || log.steps.size() > steps) throw Refused(*refusal);
    for (const bool settles : {false, true}) {
      if (settles) settle_game(game, log);
      const State& state = game.state;
      if (state.turn.started != 0 && state.turn.actions_left == 0) {
        try_step(game, log, {state.turn_player, static_cast<std::int8_t>(as_ledger), id::kDone});
      }
      if (log.steps.size() == steps) continue;
      steps = log.steps.size();
      Outcome later = attempt(command, in_hand);
      if (!later) return;
      if (log.steps.size() > steps) throw Refused(*later);
      if (!state.is_over() && seat == state.turn_player) refusal = std::move(later);
    }
    throw Refused(*refusal);
  }

  // Tries the readings until one takes a step.
  [[nodiscard]] Outcome attempt(std::string_view command, bool in_hand) const {
    std::vector<Reading> all;
    try {
      all = readings(game, seat, command);
    } catch (const Refused& refusal) {
      return refusal;
    }
    Outcome refusal;
    for (const Reading& reading : all) {
      const std::size_t steps = log.steps.size();
      refusal = follow(reading, command, in_hand);
      if (!refusal || log.steps.size() > steps) break;
    }
    return refusal;
  }

  [[nodiscard]] Outcome follow(const Reading& reading, std::string_view command,
                               bool in_hand) const {
    const Action action = reading.action;
    Step step{seat, static_cast<std::int8_t>(reading.argument), action};
    if ((in_hand && action >= id::kOnHex && action < id::kDig) ||
        (as_ledger && action >= id::kCultSteps && action < id::kUseKey)) {
      step.argument = kAsInALedger;
    }
    for (int done = 0; done < reading.times; ++done) {
      Outcome refusal = strict ? check_is_asked(step) : std::nullopt;
      if (!refusal && game.payment == Payment::kAuto) refusal = raise_funds(action);
      if (!refusal) refusal = try_step(game, log, step);
      if (!refusal) continue;
      if (done == 0) return refusal;
      return Refused(say({refusal->what(), " (after ", done, " of the ", reading.times, " in ",
                          quoted(command), ")"}),
                     refusal->code);
    }
    return {};
  }

  // Refuses what a record allows only by passing over a decision.
  [[nodiscard]] Outcome check_is_asked(Step step) const {
    const State& state = game.state;
    if (state.turn.started == 0) settle_game(game, log);
    if (state.is_over()) return Refused("the game is over", "game_over");
    const std::string name = speaker(state, seat);
    if (seat != state.current_player) {
      return Refused(say({name, " must wait for ", speaker(state, state.current_player)}),
                     "not_waiting");
    }
    if (decision(state) == Decision::kLeech &&
        (step.argument != 0 || !is_legal(game, step.action))) {
      const Offer offer = state.offers.front();
      return Refused(say({name, " must first answer the offer of ", offer.power, " power from ",
                          speaker(state, offer.from), ": leech or decline"}));
    }
    if (step.action == id::kDone && !is_legal(game, id::kDone)) {
      return Refused(explain_for(game, seat, id::kDone), refusal_code(game, seat, id::kDone));
    }
    return {};
  }

  // Makes the conversions that auto payment would make for the action.
  [[nodiscard]] Outcome raise_funds(Action action) const {
    if (seat != game.state.current_player || !is_legal(game, action)) return {};
    State trial = game.state;
    Log paid;
    apply_unchecked(*game.board, trial, Payment::kAuto, action, &paid);
    for (const Step step : paid.steps) {
      if (step.action == action) break;
      if (Outcome refusal = try_step(game, log, step)) return refusal;
    }
    return {};
  }
};

// Where the commands of `witches: build E6` begin, or 0 if the line names no player.
std::size_t after_speaker(std::string_view line) {
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos || has_form(line.substr(0, 7), "{BRIDGE|CONNECT|SWAP}*"))
    return 0;
  std::string_view name = trimmed(line.substr(0, colon));
  if (!name.empty() && is_digit(name.back())) name = trimmed(name.substr(0, name.size() - 1));
  return has_form(name, "@[ @][ @][ @]") ? colon + 1 : 0;
}

// Whether the turn has more to offer than conversions.
bool leaves_a_choice(const Game& game) noexcept {
  Moves moves;
  legal_moves(*game.board, game.state, Payment::kAuto, moves);
  bool found = false;
  moves.for_each(*game.board, [&](Action action) { found = found || action != id::kDone; });
  return found;
}

void play_line(Game& game, Log& log, std::string_view line, bool strict) {
  if (game.state.is_over()) {
    throw Refused(say({quoted(line), " comes too late: the game is over"}), "game_over");
  }
  const std::size_t start = after_speaker(line);
  const Seat seat = start == 0 ? game.state.current_player
                               : seat_of(game.state, trimmed(line.substr(0, start - 1)));
  const Commands commands = split(line.substr(start));
  if (commands.empty()) throw Refused(say({quoted(line), " is not a command"}), "unreadable");
  for (const std::string_view command : commands) {  // a string would call std::quoted()
    if (is_no_move(command))
      throw Refused(say({quoted(command), " is no move: only a record may hold it"}));
  }
  Orders{game, log, seat, false, strict}.give(commands);
  settle_game(game, log);
  const bool is_open =
      strict ? leaves_a_choice(game) : (game.state.turn.digging.extras & kOptionalSteps) != 0;
  if (!is_open) end_turn(game, log);
  settle_game(game, log);
}

}  // namespace

void play(Game& game, Log& log, std::string_view lines, bool strict) {
  bool is_empty = true;
  for (const std::string_view whole : pieces_of(lines, '\n')) {
    const std::string_view line = trimmed(whole.substr(0, whole.find('#')));
    if (line.empty()) continue;
    play_line(game, log, line, strict);
    is_empty = false;
  }
  if (is_empty) throw Refused("there is no command to play", "unreadable");
}

void run(Game& game, Log& log, Seat seat, const Commands& commands, bool as_ledger) {
  Orders{game, log, seat, as_ledger}.give(commands);
}

bool waits_for_next(const State& state, std::string_view command) {
  return state.round != 0 && has_form(command, "DIG {1|2|3|4|5|6|7|8|9}");
}

void end_turn(Game& game, Log& log) {
  if (!is_legal(game, id::kDone)) return;
  if (const Outcome refusal = try_step(game, log, {game.state.turn_player, 0, id::kDone})) {
    throw Refused(*refusal);
  }
}

}  // namespace terra::notation
