// The Djinn start with two steps on a cult of their choice. For a lamp they swap their positions on
// two cults (ACTD). With their stronghold, passing scores their priests on the cult tracks.
// Their `counter` holds the lamps.
#pragma once

#include "rules/factions/fans.hpp"

namespace terra::TM_ISA {
namespace djinn {

inline constexpr int kLamps = 3;
inline constexpr int kStartSteps = 2;

inline void on_start(const Rules& /*rules*/, Player& player) noexcept { player.counter = kLamps; }

inline bool has_start_choice(const Player& player) noexcept {
  return std::ranges::max(player.cults) == 0;
}

inline Decision decision(const State& state, const Player& player) noexcept {
  return state.phase == Phase::kColors && has_start_choice(player) ? Decision::kCult
                                                                   : Decision::kNone;
}

inline bool list_start(const Listing& list) noexcept {
  if (decision(list.state, list.player) != Decision::kCult) return false;
  list.ids(id::kCultSteps + kCults * (kStartSteps - 1), kAllCults);
  return true;
}

// A bit for each of kCultPairs. A marker on 10 moves only to a track whose 10 is free.
inline unsigned swaps(const State& state, const Player& player) noexcept {
  const auto is_blocked = [&](Cult from, Cult to) {
    return player.cults[from] == kCultTop && top_is_taken(state, to);
  };
  unsigned pairs = 0;
  for (int index = 0; const auto& [a, b] : kCultPairs) {
    if (player.cults[a] != player.cults[b] && !is_blocked(a, b) && !is_blocked(b, a))
      pairs |= bit(index);
    ++index;
  }
  return pairs;
}

inline void list_actions(const Listing& list, bool converts) noexcept {
  if (list.player.counter != 0 && swaps(list.state, list.player) != 0)
    list_own_space(list, converts, kActD);
}

inline void list_choices(const Listing& list, bool /*converts*/) noexcept {
  if (list.state.turn.choices.grant == Grant::kSwap)
    list.rare_ids(id::kSwap, swaps(list.state, list.player));
}

inline void on_space(const Play& /*play*/, Player& player, int space) noexcept {
  if (space == kActD) --player.counter;
}

inline void take_step(Play& play, Seat seat, Decoded move) {
  Player& player = play.state.players[seat];
  const auto [a, b] = kCultPairs[move.index];
  note_change(play, player, Asset::kSteps, player.cults[b] - player.cults[a], a);
  note_change(play, player, Asset::kSteps, player.cults[a] - player.cults[b], b);
  std::swap(player.cults[a], player.cults[b]);
  clear_bits(play.state.turn.held_back, bit(a) | bit(b));
  fans::close_grant(play.state);
}

inline int pass_vp(const Player& player) noexcept {
  return player.built[kStronghold] * player.cult_priests;
}

inline Bounds bounds(const State& /*state*/, const Player& /*player*/) noexcept {
  return {.counter = kLamps, .counter_name = "lamps"};
}

inline const char* fault(const Board& /*board*/, const State& state,
                         const Player& player) noexcept {
  const bool is_stuck =
      fans::open_grant(state, player) == Grant::kSwap && swaps(state, player) == 0;
  return is_stuck ? "no two of their cults can be swapped" : nullptr;
}

inline void show(const Player& player, Holdings& holdings) noexcept {
  holdings.lamps = player.counter;
}

inline void restore(const State& /*state*/, Player& player, const Holdings& given) noexcept {
  fans::restore_counter(player, given.lamps);
}

}  // namespace djinn

template <>
inline constexpr Abilities kAbilities<kDjinn>{
    .on_start = djinn::on_start,
    .has_start_choice = djinn::has_start_choice,
    .list_start = djinn::list_start,
    .list_choices = djinn::list_choices,
    .list_actions = djinn::list_actions,
    .decision = djinn::decision,
    .take_step = djinn::take_step,
    .on_space = djinn::on_space,
    .pass_vp = djinn::pass_vp,
    .bounds = djinn::bounds,
    .fault = djinn::fault,
    .show = djinn::show,
    .restore = djinn::restore,
};

}  // namespace terra::TM_ISA
