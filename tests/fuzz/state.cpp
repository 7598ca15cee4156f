// Fuzzes state bytes: whatever passes validation must be safe to read and to play to the end.
// Raw noise never validates, so an input names a position of a random game and edits its bytes.
#include <fuzzer/FuzzedDataProvider.h>

#include <algorithm>

#include "checks.hpp"

namespace terra::fuzz {
namespace {

constexpr int kLongestGame = 20000;

State position(const Board& board, FuzzedDataProvider& input) {
  const auto variant = input.ConsumeIntegral<std::uint8_t>();
  Setup setup;
  setup.players = kMinPlayers + variant % 4;
  setup.rules.auction = static_cast<Auction>(variant / 32 % 3);
  if ((variant & 4) != 0) setup.rules.options |= kLandscapes;
  if ((variant & 8) != 0) {
    setup.rules.options |= kIceFactions | kVolcanoFactions | kVariableFactions | kExtraFinalTile;
  }
  if (variant >= 96) setup.rules.options |= kBga;
  if ((variant & 4) == 0 && input.ConsumeBool()) setup.rules.more |= kFanFactions;
  const Payment payment = (variant & 16) != 0 ? Payment::kAuto : Payment::kExact;
  setup.seed = input.ConsumeIntegral<std::uint8_t>();
  State state = new_game(board, setup);
  Rng rng(setup.seed);
  for (int left = input.ConsumeIntegralInRange(0, 400); left > 0 && !state.is_over(); --left) {
    Moves moves;
    legal_moves(board, state, payment, moves);
    apply_unchecked(board, state, payment, random_action(board, moves, rng));
  }
  return state;
}

// Stocks have a limit on loading and none in play, so one that starts near it may outgrow it.
bool has_modest_stocks(const State& state) {
  constexpr int kGoods = 300;
  constexpr int kCounters = 30;
  const auto is_modest = [](const Player& player) {
    return std::max({player.coins, player.workers, player.vp}) <= kGoods &&
           player.keys <= kCounters && player.tokens() + player.owed.tokens <= kCounters;
  };
  return std::ranges::all_of(state.players, is_modest) &&
         std::ranges::max(state.bonus_coins) <= kCounters;
}

void play_out(const Board& board, State state, Payment payment, Rng rng) {
  const bool is_modest = has_modest_stocks(state);
  refresh(board, state);
  resume(board, state);
  settle(board, state, payment);
  ask_everything(board, state, static_cast<Hex>(rng.below(kHexBits)));
  if (!state.is_over()) {
    const int action = static_cast<int>(rng.below(kNumActions));
    (void)explain(board, state, payment, state.current_player, action);
  }
  for (int step = 0; !state.is_over(); ++step) {
    if (step == kLongestGame) return require(!is_modest, "the game does not end");
    if (is_modest && (step < 4 || step % 32 == 0)) check_loadable(board, state);
    Moves moves;
    legal_moves(board, state, payment, moves);
    require(moves.size() > 0, "a dead end");
    apply_unchecked(board, state, payment, random_action(board, moves, rng));
  }
  if (is_modest) check_loadable(board, state);
}

}  // namespace
}  // namespace terra::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace terra;
  FuzzedDataProvider input(data, size);
  const auto choice = input.ConsumeIntegral<std::uint8_t>();
  const Board& board = fuzz::built_in(choice / 2);
  State state = fuzz::position(board, input);
  auto* bytes = reinterpret_cast<std::uint8_t*>(&state);
  while (input.remaining_bytes() >= 3) {
    const auto place = input.ConsumeIntegralInRange<std::size_t>(0, sizeof(State) - 1);
    bytes[place] = input.ConsumeIntegral<std::uint8_t>();
  }
  if (validate(board, state).empty()) {
    fuzz::play_out(board, state, choice % 2 == 0 ? Payment::kExact : Payment::kAuto, Rng(choice));
  }
  return 0;
}
