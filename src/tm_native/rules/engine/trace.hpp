// Reporting what happens. A source that defines TM_TRACING, and TM_ISA as `traced`, gets a build of
// the engine that reports. In every other build these calls compile to nothing.
#pragma once

#include "rules/engine/shared.hpp"

namespace terra::TM_ISA {

#ifdef TM_TRACING
inline constexpr bool kTraces = true;
#else
inline constexpr bool kTraces = false;
#endif

TM_INLINE bool is_traced(Trace trace) noexcept { return kTraces && trace.log != nullptr; }

template <typename What>
TM_INLINE void note(Trace trace, EffectKind kind, const Player& player, What what, int amount,
                    int where = 0) {
  if (!is_traced(trace)) return;
  trace.log->trace.push_back({kind, static_cast<Seat>(&player - trace.players),
                              static_cast<std::uint8_t>(what), static_cast<std::uint8_t>(where),
                              static_cast<std::int16_t>(amount),
                              static_cast<std::uint32_t>(trace.log->steps.size())});
}

// A gain, or a payment if `amount` is negative.
TM_INLINE void note_change(Trace trace, const Player& player, Asset asset, int amount,
                           int where = 0) {
  if (amount > 0) note(trace, EffectKind::kGained, player, asset, amount, where);
  if (amount < 0) note(trace, EffectKind::kPaid, player, asset, -amount, where);
}

TM_INLINE void note_choice(Trace trace, const Player& player, Decision choice, int times = 1) {
  if (times != 0) note(trace, EffectKind::kOpened, player, choice, times);
}

// Adds to `open`, which counts such choices.
TM_INLINE void open_choice(Trace trace, const Player& player, Decision choice, std::uint8_t& open,
                           int times = 1) {
  add(open, times);
  note_choice(trace, player, choice, times);
}

TM_INLINE void report(const Play& play, EventKind kind, Seat seat, int amount,
                      const Stock& before) {
  if (!is_traced(play)) return;
  play.log->events.push_back(
      {kind, seat, static_cast<std::int16_t>(amount), before, stock_of(play.state.players[seat])});
}

}  // namespace terra::TM_ISA
