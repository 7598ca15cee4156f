// Lines of commands: where one ends, who gives it, and which single action it is.
#include <algorithm>

#include "notation/read.hpp"
#include "notation/words.hpp"

namespace terra::notation {
namespace {

// What text_of() leaves of the commands whose reading depends on the position.
std::optional<Action> short_form(const Board& board, std::string_view command) {
  const std::string wanted = upper(command);
  std::vector<int> actions{id::kLeech, id::kDecline, id::kCampCoin, id::kGiveUp + kSpades};
  for (int cult = 0; cult < kCults; ++cult) actions.push_back(id::kPayCult + cult);
  for (const int action : actions) {
    if (upper(text_of(board, action)) == wanted) return static_cast<Action>(action);
  }
  return {};
}

// The first that is legal, or else the first.
std::optional<Action> meant(const Game& game, std::string_view command) {
  std::optional<Action> found = short_form(*game.board, command);
  if (found) return found;
  const Seat seat = game.state.is_over() ? 0 : game.state.current_player;
  for (const Reading reading : readings(game, seat, command)) {
    if (reading.times != 1 || reading.action >= id::kDig) continue;
    if (is_legal(game, reading.action)) return reading.action;
    if (!found) found = reading.action;
  }
  return found;
}

}  // namespace

Commands split(std::string_view line) {
  Commands commands;
  for (const std::string_view command : pieces_of(line, '.')) {
    const bool is_gain = command.size() > 1 && command.front() == '+' &&
                         std::ranges::all_of(command.substr(1), is_letter);
    if (is_gain && !commands.empty() && upper(command) == upper(commands.back())) {
      commands.back() = say({"+2", command.substr(1)});
    } else {
      commands.emplace_back(command);
    }
  }
  return commands;
}

Seat seat_of(const State& state, std::string_view name) {
  std::string wanted = lower(name);
  std::string playing;
  try {
    wanted = kFactionTable[faction_named(name)].name;
  } catch (const Senseless&) {  // NOLINT(bugprone-empty-catch): it may be a number
  }
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    const std::string own = speaker(state, seat);
    if (wanted == own || wanted == say({"player", seat + 1})) return seat;
    playing += say({seat == 0 ? "" : ", ", own});
  }
  throw Refused(say({quoted(name), " is not in this game: it has ", playing}), "unreadable");
}

Action parse(const Game& game, std::string_view text) {
  Commands commands = split(text);
  if (commands.empty()) commands.emplace_back();
  if (const std::optional<Action> action = meant(game, commands.back())) {
    // Commands before the last must be those that the action implies.
    Commands implied = split(spelled(game, *action));
    implied.back() = commands.back();
    if (commands.size() == 1 || upper(joined(commands)) == upper(joined(implied))) return *action;
  }
  throw Refused(say({quoted(text), " is not one action here; play() takes several"}), "unreadable");
}

}  // namespace terra::notation
