// Steps are grouped into moves as by records/moves.py, and a test holds the two to the same bytes.
#include "sim/scribe.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <stdexcept>

#include "rules/queries.hpp"

namespace terra {
namespace {

bool is_answer(Action action) noexcept {
  return action == id::kLeech || action == id::kDecline || action == id::kCampCoin;
}

// Whether the rules take this step by themselves.
bool is_forced(const Board& board, const State& state, Step step) {
  if (step.action != id::kDecline && step.action != id::kUnlock + kTakePriest) return false;
  State trial = state;
  Log log;
  settle(board, trial, Payment::kExact, &log);
  return !log.steps.empty() &&
         std::bit_cast<std::uint32_t>(log.steps[0]) == std::bit_cast<std::uint32_t>(step);
}

// All that `commands` in _engine/notation/write.py reads of the position.
std::array<int, 4> circumstances(const Board& board, const State& state, Step step) noexcept {
  if (step.action >= kNumActions) return {};
  const Player& player = state.players[step.seat];
  switch (kDecoded[step.action].kind) {
    case Kind::kLeech:
    case Kind::kDecline:
    case Kind::kCampCoin: {
      const Offer offer = state.offers[static_cast<std::uint8_t>(step.argument) % kMaxOffers];
      return {offer.power, state.players[offer.from].faction};
    }
    case Kind::kPayCult: return {state.turn.choices.cult_due};
    case Kind::kUseKey: return {player.owed.cult_steps};
    case Kind::kGiveUp: return {player.owed.spades};
    case Kind::kBuild:
    case Kind::kTransform:
    case Kind::kLandscape: {
      const Price due = price(board, state, step.seat, step.action);
      if (due.spades_lost == 0) return {due.spades_bought};
      return {due.spades_bought, due.spades_lost, due.transforms ? 1 : 0, player.home};
    }
    default: return {};
  }
}

void append(std::string& out, int number) {
  std::array<char, 12> digits;
  out.append(digits.data(), std::to_chars(digits.data(), digits.data() + 12, number).ptr);
}

void write_steps(std::span<const Step> steps, std::string& out) {
  for (const Step& step : steps) {
    out += &step == steps.data() ? "[" : ", [";
    append(out, step.seat);
    out += ", ";
    append(out, step.action);
    out += ", ";
    append(out, step.argument);
    out += ']';
  }
}

}  // namespace

std::string Scribe::moves(const Board& board, State state, std::span<const Step> steps,
                          const Spell& spell, const Repeat& repeat) {
  std::string out;
  std::vector<Command> commands;
  int line = 0;
  for (std::size_t index = 0; index < steps.size();) {
    const std::size_t first = index;
    Seat seat = steps[index].seat;
    commands.clear();
    for (bool closed = false; index < steps.size(); ++index) {
      const Step step = steps[index];
      if (step.seat >= state.player_count) throw std::invalid_argument("there is no such seat");
      if (step.action != id::kDone && !is_forced(board, state, step)) {
        if (!commands.empty() && (closed || step.seat != seat || is_answer(step.action))) break;
        seat = step.seat;
        const std::vector<Command>& more = spelled(board, state, step, spell);
        commands.insert(commands.end(), more.begin(), more.end());
      }
      const Phase phase = state.phase;
      const std::string refusal = apply_recorded(board, state, step);
      if (!refusal.empty()) throw std::invalid_argument(refusal);
      const bool spending = state.phase == phase && state.players[seat].owed.spades != 0;
      closed = closed || (state.turn.started == 0 && !spending);
    }
    out += line == 0 ? "\n  {\"line\": " : ",\n  {\"line\": ";
    append(out, ++line);
    out += ", \"seat\": ";
    append(out, seat);
    out += R"(, "text": ")";
    write_text(commands, repeat, out);
    out += R"(", "steps": [)";
    write_steps(steps.subspan(first, index - first), out);
    out += "]}";
  }
  return out;
}

const std::vector<Scribe::Command>& Scribe::spelled(const Board& board, const State& state,
                                                    Step step, const Spell& spell) {
  std::uint64_t key = (std::uint64_t{step.action} << 8U) | static_cast<std::uint8_t>(step.argument);
  for (const int fact : circumstances(board, state, step)) {
    key = (key << 8U) | static_cast<std::uint8_t>(fact);
  }
  if (const auto known = spellings_.find(key); known != spellings_.end()) return known->second;
  std::vector<Command> numbers;
  for (const std::string& command : spell(state, step)) {
    const auto [place, is_new] = numbers_.emplace(command, static_cast<Command>(commands_.size()));
    if (is_new) commands_.push_back(command);
    numbers.push_back(place->second);
  }
  return spellings_[key] = std::move(numbers);
}

void Scribe::write_text(std::span<const Command> commands, const Repeat& repeat, std::string& out) {
  if (commands.empty()) out += "done";
  for (auto run = commands.begin(); run != commands.end();) {
    const auto end = std::find_if(run, commands.end(), [&](Command it) { return it != *run; });
    const std::pair key{*run, static_cast<int>(end - run)};
    if (run != commands.begin()) out += ". ";
    if (key.second > 1 && !repeats_.contains(key)) {
      repeats_.emplace(key, repeat(commands_[*run], key.second));
    }
    out += key.second > 1 ? repeats_[key] : commands_[*run];
    run = end;
  }
}

}  // namespace terra
