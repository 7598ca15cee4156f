// The Atlanteans start with their stronghold, which is a town at once, and build bridges as the
// Engineers do (ACTE). The stronghold's group earns three rewards as it grows.
// Their `counter` holds the rewards so far.
#pragma once

#include "rules/factions/fans.hpp"

namespace terra::TM_ISA {
namespace atlanteans {

inline constexpr std::array<int, 3> kRewardStrengths{7, 10, 16};
inline constexpr int kRewardSteps = 2;
inline constexpr int kRewardVp = 20;

inline Decision decision(const State& state, const Player& player) noexcept {
  if (state.phase != Phase::kDwellings) return Decision::kNone;
  return player.built[kStronghold] == 0 ? Decision::kUpgrade : Decision::kTown;
}

inline bool list_start(const Listing& list) noexcept {
  const Decision asked = decision(list.state, list.player);
  if (asked == Decision::kUpgrade) {
    list_hexes(list, list.board.colors[list.player.home] - list.state.occupied, bit(kStronghold));
  }
  for (int town = 0; asked == Decision::kTown && town < kTownTiles; ++town) {
    if (towns_left(list.state, town) > 0) list.ids(id::kTown, bit(town));
  }
  return asked != Decision::kNone;
}

inline Bitboard stronghold_of(const State& state, const Player& player) noexcept {
  return player.buildings & state.buildings[kStronghold];
}

inline bool own_step(Play& play, Seat seat, Decoded move) {
  State& state = play.state;
  Player& player = state.players[seat];
  if (state.phase != Phase::kDwellings) return false;
  if (move.kind == Kind::kUpgrade) {
    const Hex hex = fans::hex_of(play, move);
    occupy(play.board, state, seat, hex);
    state.buildings[kStronghold] |= Bitboard::of(hex);
    ++player.built[kStronghold];
    note(play, EffectKind::kBuilt, player, kStronghold, 1, hex);
    note_choice(play, player, Decision::kTown);
    greet_neighbors(play, seat, hex);
    return true;
  }
  if (move.kind != Kind::kTown) return false;
  state.town_marks |= stronghold_of(state, player);
  ++state.turn.choices.towns;
  add(player.keys, early_keys(state));
  take_town(play, seat, move.index);
  ++state.setup_step;
  return true;
}

TM_INLINE unsigned spaces(const State& /*state*/, const Player& /*player*/, const Purse& purse,
                          bool converts, unsigned usual) noexcept {
  return can_pay(purse, kSpaceTable[kActE].price, converts) ? usual | bit(kActE) : usual;
}

// `built` may be stale.
inline int rewards_earned(const State& state, const Player& player) noexcept {
  const Bitboard city = group_of(state, player.buildings, {}, stronghold_of(state, player));
  const int strength = strength_of(state, player, city);
  return static_cast<int>(
      std::ranges::count_if(kRewardStrengths, [&](int least) { return strength >= least; }));
}

inline void after_step(const Play& play, Player& player) {
  const State& state = play.state;
  if (!fans::is_in_turn(state, player) || state.turn.started == 0) return;
  const auto earned = static_cast<std::uint8_t>(rewards_earned(state, player));
  for (; player.counter < earned; ++player.counter) {
    if (player.counter == 0) raise_shipping(play, state.turn_player);
    if (player.counter == 1) climb_all_cults(play, state.turn_player, kRewardSteps);
    if (player.counter == 2) score(play, player, kVpFaction, kRewardVp);
  }
}

inline Bounds bounds(const State& /*state*/, const Player& /*player*/) noexcept {
  return {.counter = kRewardStrengths.size(), .counter_name = "town_rewards"};
}

inline const char* fault(const Board& /*board*/, const State& state,
                         const Player& player) noexcept {
  if (state.phase <= Phase::kDwellings)
    return state.towns_left == 0 ? "no town tile is left for them" : nullptr;
  const bool may_lack = state.has_dropped(fans::seat_of(state, player));
  return player.built[kStronghold] != 0 || may_lack ? nullptr
                                                    : "their stronghold stands from the start";
}

inline void show(const Player& player, Holdings& holdings) noexcept {
  holdings.town_rewards = player.counter;
}

inline void restore(const State& state, Player& player, const Holdings& given) noexcept {
  fans::restore_counter(player, rewards_earned(state, player));
  fans::restore_counter(player, given.town_rewards);
}

}  // namespace atlanteans

template <>
inline constexpr Abilities kAbilities<kAtlanteans>{
    .list_start = atlanteans::list_start,
    .spaces = atlanteans::spaces,
    .decision = atlanteans::decision,
    .own_step = atlanteans::own_step,
    .after_step = atlanteans::after_step,
    .bounds = atlanteans::bounds,
    .fault = atlanteans::fault,
    .show = atlanteans::show,
    .restore = atlanteans::restore,
};

}  // namespace terra::TM_ISA
