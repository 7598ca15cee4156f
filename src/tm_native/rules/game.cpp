#include "rules/game.hpp"

#include <cstring>

#include "rules/engine/kernel.hpp"

namespace terra {

using namespace portable;

const Kernel kPortableKernel = portable::kKernel;

namespace {

#ifdef TM_HAS_AVX2_BUILD
// A flag, so that a caller that runs before it is set still gets a working engine.
const bool kUseAvx2 = use_avx2();
const Kernel& kernel() noexcept { return kUseAvx2 ? kAvx2Kernel : kPortableKernel; }
#else
const Kernel& kernel() noexcept { return kPortableKernel; }
#endif

State without_history(State state) noexcept {
  for (Player& player : state.players) player.vp_by_source = {};
  return state;
}

void refresh_player(const Board& board, State& state, Seat seat) noexcept {
  Player& player = state.players[seat];
  for (int kind = 0; kind < kBuildings; ++kind) {
    player.built[kind] =
        static_cast<std::uint8_t>((player.buildings & state.buildings[kind]).count());
  }
  player.cult_priests = 0;
  for (const auto& slots : state.slots) {
    add(player.cult_priests, static_cast<int>(std::ranges::count(slots, seat)));
  }
  state.neighbored |= (adjacent(state, player.buildings) & state.occupied) - player.buildings;
  refresh_reach(board, state, seat);
}

}  // namespace

void legal_moves(const Board& board, const State& state, Payment payment, Moves& moves) noexcept {
  kernel().legal_moves(board, state, payment, moves);
}

void apply_unchecked(const Board& board, State& state, Payment payment, Action action, Log* log) {
  kernel().apply(board, state, payment, action, log);
}

void settle(const Board& board, State& state, Payment payment, Log* log) {
  settle_game(Play{board, state, log, payment == Payment::kAuto});
}

Action random_action(const Board& board, const Moves& moves, Rng& rng) noexcept {
  return kernel().random_action(board, moves, rng);
}

void play_random(const Board& board, State& state, Payment payment, Rng& rng,
                 Tally& tally) noexcept {
  kernel().play_random(board, state, payment, rng, tally);
}

int largest_network(const Board& board, const State& state, Seat seat) noexcept {
  return kernel().largest_network(board, state, state.players[seat]);
}

bool starts_action(const Board& board, const State& state, Action action) noexcept {
  if (state.phase != Phase::kActions || action >= kNumActions) return false;
  const Player& player = state.players[state.turn_player];
  return begins_action(state, player, kDecoded[action], board.hex_of[kDecoded[action].cell]);
}

void refresh(const Board& board, State& state) noexcept {
  state.occupied = state.neighbored = state.bridge_ends = {};
  for (const Player& player : state.players) {
    state.occupied |= player.buildings;
    for (const Bridge& bridge : player.bridges) {
      if (bridge.upper == kNoHex) continue;
      state.bridge_ends |= Bitboard::of(bridge.upper) | Bitboard::of(bridge.lower);
    }
  }
  for (Seat seat = 0; seat < kMaxPlayers; ++seat) refresh_player(board, state, seat);
  refresh_supplies(state);
}

void resume(const Board& board, State& state) { move_through_phases(Play{board, state}); }

std::uint64_t position_key(const Board& board, const State& state) noexcept {
  // Every supported platform is little-endian, so a key is the same everywhere.
  const auto words =
      std::bit_cast<std::array<std::uint64_t, sizeof(State) / 8>>(without_history(state));
  std::array<std::uint64_t, 4> lanes{board.key, 1, 2, 3};
  for (std::size_t i = 0; i < words.size(); ++i) lanes[i % 4] = mix(lanes[i % 4] ^ words[i]) + i;
  return mix(mix(mix(lanes[0] + mix(lanes[1])) + lanes[2]) + lanes[3]);
}

bool same_position(const State& a, const State& b) noexcept {
  const State left = without_history(a);
  const State right = without_history(b);
  return std::memcmp(&left, &right, sizeof(State)) == 0;
}

void hide_bids(State& state, Seat viewer) noexcept {
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    for (std::uint8_t& maximum : state.players[seat].maxima) {
      if (seat != viewer && maximum != kNoBid) maximum = 0;
    }
  }
}

}  // namespace terra
