// The Witches' stronghold action builds a dwelling on any green hex, for nothing.
// With Raven's Blunder each town gives its VP or three steps on one track, as they choose.
#pragma once

#include "rules/engine/list_choices.hpp"

namespace terra::TM_ISA {
namespace witches {

inline void list_choices(const Listing& list, bool /*converts*/) noexcept {
  const Choices& choices = list.state.turn.choices;
  if (choices.ravens != 0) {
    list.ids(id::kRavenVp, 1);
    list.ids(id::kCultSteps + 2 * kCults, kAllCults);
  }
  if (choices.grant != Grant::kDwelling) return;
  list.ids(id::kGiveUp, bit(kFreeDwelling));
  if (has_dwelling_piece(list.player)) list_home_hexes(list, kBuildBit);
}

inline void reward_town(const Play& play, Player& player) {
  if (player.has_landscape()) {
    open_choice(play, player, Decision::kCult, play.state.turn.choices.ravens);
  } else {
    score(play, player, kVpFaction, player.board().town_vp);
  }
}

inline void take_raven_vp(Play& play, Seat seat, Decoded /*move*/) {
  Player& player = play.state.players[seat];
  --play.state.turn.choices.ravens;
  score(play, player, kVpFaction, player.board().town_vp);
}

inline Bounds bounds(const State& /*state*/, const Player& player) noexcept {
  return {.ravens = player.has_landscape() ? kMostCounters : 0};
}

}  // namespace witches

template <>
inline constexpr Abilities kAbilities<kWitches>{
    .list_choices = witches::list_choices,
    .take_step = witches::take_raven_vp,
    .reward_town = witches::reward_town,
    .bounds = witches::bounds,
};

}  // namespace terra::TM_ISA
