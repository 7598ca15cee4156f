// All that the engine's headers use from outside their folder; see rules/isa.hpp for why.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "rules/auction.hpp"
#include "rules/game.hpp"
#include "rules/isa.hpp"
#include "rules/queries.hpp"
#include "rules/spaces.hpp"

namespace terra {

// Where the effects on players are reported, if anywhere.
struct Trace {
  Log* log = nullptr;
  const Player* players = nullptr;
};

// A game while an action is applied to it.
struct Play {
  const Board& board;
  State& state;
  Log* log = nullptr;
  bool auto_pay = false;
  std::uint32_t turns = 0;  // main actions begun

  void note(Seat seat, int action, int argument = 0) const {
    log->steps.push_back({seat, static_cast<std::int8_t>(argument), static_cast<Action>(action)});
  }
  // NOLINTNEXTLINE(google-explicit-constructor)
  TM_INLINE operator Trace() const noexcept { return {log, state.players.data()}; }
};

// The hot entry points of one build of the engine.
struct Kernel {
  void (*legal_moves)(const Board&, const State&, Payment, Moves&) noexcept;
  void (*apply)(const Board&, State&, Payment, Action, Log*);
  Action (*random_action)(const Board&, const Moves&, Rng&) noexcept;
  void (*play_random)(const Board&, State&, Payment, Rng&, Tally&) noexcept;
  int (*largest_network)(const Board&, const State&, const Player&) noexcept;
};
extern const Kernel kPortableKernel;
extern const Kernel kAvx2Kernel;
extern const Kernel kClassicKernel;  // AVX2, for the base game

// All that a game may have on and still be played by that kernel.
inline constexpr std::uint32_t kClassicOptions = kLeagueOptions | kExtraFinalTile | kStartingVp2017;

void settle_traced(const Board& board, State& state, Payment payment, Log& log);

[[nodiscard]] constexpr unsigned bit(int index) noexcept { return 1U << index; }
[[nodiscard]] constexpr std::uint64_t bit64(int index) noexcept {
  return std::uint64_t{1} << index;
}

// Left alone, GCC works an element's address out again for nearly every field, which costs a tenth
// of all instructions.
template <typename Element>
TM_INLINE Element* held_in_register(Element* address) noexcept {
#if defined(__GNUC__) && !defined(__clang__)
  __asm__("" : "+r"(address));
#endif
  return address;
}

template <typename SomeState>
TM_INLINE auto& player_at(SomeState& state, int seat) noexcept {
  return *held_in_register(&state.players[seat]);
}

// Arithmetic on a narrow field, in one place instead of a cast at each.
template <typename Field>
constexpr void add(Field& field, int amount) noexcept {
  field = static_cast<Field>(field + amount);
}
template <typename Field>
constexpr void set_bits(Field& field, unsigned bits) noexcept {
  field = static_cast<Field>(field | bits);
}
template <typename Field>
constexpr void clear_bits(Field& field, unsigned bits) noexcept {
  field = static_cast<Field>(field & ~bits);
}

}  // namespace terra
