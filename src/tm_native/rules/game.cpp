#include "rules/game.hpp"

#include "rules/engine/kernel.hpp"

namespace terra {

using namespace portable;

const Kernel kPortableKernel = portable::kKernel;

namespace {

#ifdef TM_HAS_AVX2_BUILD
// A flag, so that a caller that runs before it is set still gets a working engine.
const bool kUseAvx2 = use_avx2();
const Kernel& kernel() noexcept { return kUseAvx2 ? kClassicKernel : kPortableKernel; }
const Kernel& kernel(const State& state) noexcept {
  if (!kUseAvx2) return kPortableKernel;
  return ((state.rules.options & ~kClassicOptions) | state.rules.more) == 0 ? kClassicKernel
                                                                            : kAvx2Kernel;
}
#else
const Kernel& kernel(const State& /*state*/) noexcept { return kPortableKernel; }
const Kernel& kernel() noexcept { return kPortableKernel; }
#endif

void count_pieces(State& state, Seat seat) noexcept {
  Player& player = state.players[seat];
  for (int kind = 0; kind < kBuildings; ++kind) {
    player.built[kind] =
        static_cast<std::uint8_t>((player.buildings & state.buildings[kind]).count());
  }
  player.cult_priests = 0;
  for (const auto& slots : state.slots) {
    add(player.cult_priests, static_cast<int>(std::ranges::count(slots, seat)));
  }
}

}  // namespace

void legal_moves(const Board& board, const State& state, Payment payment, Moves& moves) noexcept {
  kernel(state).legal_moves(board, state, payment, moves);
}

void apply_unchecked(const Board& board, State& state, Payment payment, Action action, Log* log) {
  kernel(state).apply(board, state, payment, action, log);
}

void settle(const Board& board, State& state, Payment payment, Log* log) {
  if (log != nullptr) return settle_traced(board, state, payment, *log);
  Play play{board, state, nullptr, payment == Payment::kAuto};
  settle_game(play);
}

Action random_action(const Board& board, const Moves& moves, Rng& rng) noexcept {
  return kernel().random_action(board, moves, rng);
}

void play_random(const Board& board, State& state, Payment payment, Rng& rng,
                 Tally& tally) noexcept {
  kernel(state).play_random(board, state, payment, rng, tally);
}

int largest_network(const Board& board, const State& state, Seat seat) noexcept {
  return kernel(state).largest_network(board, state, state.players[seat]);
}

bool starts_action(const Board& board, const State& state, Action action) noexcept {
  if (state.phase != Phase::kActions || action >= kNumActions) return false;
  const Player& player = state.players[state.turn_player];
  return begins_action(state, player, kDecoded[action], board.hex_of[kDecoded[action].cell]);
}

void refresh(const Board& board, State& state) noexcept {
  for (Seat seat = 0; seat < kMaxPlayers; ++seat) count_pieces(state, seat);
  refresh_map(board, state);
  refresh_supplies(state);
}

void resume(const Board& board, State& state) { move_through_phases(Play{board, state}); }

void hide_bids(State& state, Seat viewer) noexcept {
  for (Seat seat = 0; state.phase == Phase::kAuction && seat < state.player_count; ++seat) {
    Bids bids = state.bids(seat);
    for (std::uint8_t& maximum : bids.maxima) {
      if (seat != viewer && maximum != kNoBid) maximum = 0;
    }
    state.players[seat].keep(bids);
  }
}

}  // namespace terra
