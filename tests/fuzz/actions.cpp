// Fuzzes games: any set-up on any board, then listed actions mixed with arbitrary recorded steps.
#include <fuzzer/FuzzedDataProvider.h>

#include <optional>
#include <stdexcept>

#include "checks.hpp"

namespace terra::fuzz {
namespace {

Board custom_board(FuzzedDataProvider& input) {
  const int columns = input.ConsumeIntegralInRange(1, kColumns);
  const int parity = input.ConsumeIntegralInRange(0, 1);
  const int letters = input.ConsumeIntegralInRange(8, 14);
  Rng rng(input.ConsumeIntegral<std::uint16_t>());
  std::vector<std::string> rows(input.ConsumeIntegralInRange(1, kRows));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row].resize(columns - (row + parity) % 2);
    for (char& cell : rows[row]) cell = "YUKBGSRIIINIII"[rng.below(letters)];
  }
  return Board(rows);
}

Setup any_setup(FuzzedDataProvider& input) {
  Setup setup;
  setup.players = input.ConsumeIntegralInRange(kMinPlayers, kMaxPlayers);
  setup.rules.options = input.ConsumeIntegral<std::uint32_t>();
  if (!setup.rules.has(kLandscapes)) setup.rules.options &= ~kFirstLandscapeRules;
  if (input.ConsumeBool()) setup.rules.options &= kLooseAdjustResource - 1;
  if (!setup.rules.has(kLandscapes))
    setup.rules.more = input.ConsumeIntegralInRange<std::uint16_t>(0, kMoreOptions);
  setup.rules.auction = static_cast<Auction>(input.ConsumeIntegralInRange(0, 2));
  setup.rules.variable_version = input.ConsumeIntegralInRange<std::uint8_t>(1, 5);
  setup.seed = input.ConsumeIntegral<std::uint16_t>();
  return setup;
}

// Drawn by kind, since few of all the ids are ever accepted.
Action any_action(const std::vector<Action>& actions, FuzzedDataProvider& input) {
  switch (input.ConsumeIntegralInRange(0, 3)) {
    case 0: return actions[input.ConsumeIntegralInRange<std::size_t>(0, actions.size() - 1)];
    case 1: return input.ConsumeIntegralInRange<Action>(id::kDig, id::kPrivateEnd);
    case 2: return input.ConsumeIntegral<std::uint8_t>();
    default: return input.ConsumeIntegralInRange<Action>(0, id::kPrivateEnd);
  }
}

void record_any_step(const Board& board, State& state, Payment payment, Action action,
                     FuzzedDataProvider& input) {
  Step step{state.current_player, 0, action};
  if (input.ConsumeBool()) step.seat = input.ConsumeIntegralInRange<Seat>(0, kMaxPlayers);
  if (input.ConsumeBool()) step.argument = input.ConsumeIntegral<std::int8_t>();
  const State before = state;
  Log log;
  if (apply_recorded(board, state, step, &log).empty()) {
    check_loadable(board, state);
    settle(board, state, payment, &log);
  } else {
    require(same_bytes(state, before) && log.steps.empty(), "a refused step changed the game");
  }
}

// The steps that an action logs must repeat it.
void play_and_replay(const Board& board, State& state, Payment payment, Action action) {
  State replayed = state;
  Log log;
  (void)price(board, state, state.current_player, action);
  apply_unchecked(board, state, payment, action, &log);
  for (const Step step : log.steps) {
    const std::string refusal = apply_recorded(board, replayed, step);
    require(refusal.empty(), "a logged step was refused: " + refusal);
  }
  require(same_position(state, replayed), "the log leads elsewhere");
}

void play(const Board& board, State state, FuzzedDataProvider& input) {
  Payment payment = Payment::kExact;
  Rng rng(input.ConsumeIntegral<std::uint16_t>());
  while (input.remaining_bytes() > 0 && !state.is_over()) {
    const std::vector<Action> actions = listed(board, state, payment);
    const auto byte = input.ConsumeIntegral<std::uint8_t>();
    if (byte < 192) {
      play_and_replay(board, state, payment, actions[byte % actions.size()]);
    } else if (byte < 224) {  // a leap, so that short inputs reach late rounds
      for (int i = 192; i <= byte && !state.is_over(); ++i) {
        Moves moves;
        legal_moves(board, state, payment, moves);
        apply_unchecked(board, state, payment, random_action(board, moves, rng));
      }
    } else if (byte < 244) {
      record_any_step(board, state, payment, any_action(actions, input), input);
    } else if (byte < 250) {
      (void)explain(board, state, payment, state.current_player, input.ConsumeIntegral<short>());
    } else if (byte < 253) {
      ask_everything(board, state, input.ConsumeIntegralInRange<Hex>(0, kNoHex));
    } else {
      payment = payment == Payment::kAuto ? Payment::kExact : Payment::kAuto;
      settle(board, state, payment);
    }
    check_loadable(board, state);
  }
}

}  // namespace
}  // namespace terra::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace terra::fuzz;
  FuzzedDataProvider input(data, size);
  const auto map = input.ConsumeIntegral<std::uint8_t>();
  std::optional<terra::Board> custom;
  terra::State state;
  try {
    if (map >= 192) custom = custom_board(input);
    state = terra::new_game(custom ? *custom : built_in(map), any_setup(input));
  } catch (const std::invalid_argument&) {
    return 0;
  }
  play(custom ? *custom : built_in(map), state, input);
  return 0;
}
