// The Cultists get a cult step when a neighbour takes power from one of their builds.
// Their Cult Palace wins ties in the final scoring of the cults.
#pragma once

#include "rules/engine/listing.hpp"

namespace terra::TM_ISA {
namespace cultists {

inline void on_offer_taken(const Play& play, Player& player) {
  open_choice(play, player, Decision::kCult, player.owed.cult_steps);
}

// On BGA they may decline it.
inline void list_owed(const Listing& list, bool /*converts*/) noexcept {
  if (list.state.rules.has(kBga) && list.player.owed.cult_steps != 0) list.ids(id::kGiveUpStep, 1);
}

TM_INLINE bool wins_cult_ties(const Player& player) noexcept { return player.has_landscape(); }

// Whether steps that they have yet to choose could take them to the top of `cult` before `rival`.
inline bool could_be_first(const State& state, Seat rival, int cult) noexcept {
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    const Player& player = state.players[seat];
    if (seat == rival || player.faction != kCultists || player.keys == 0 ||
        state.has_dropped(seat)) {
      continue;
    }
    int steps = player.owed.cult_steps;
    for (int i = 0; i < state.offer_count; ++i) {
      const Offer& offer = state.offers[i];
      if (offer.from == seat && (offer.flags & (kOfferSameBuild | kOfferTaken)) == 0) ++steps;
    }
    return player.cults[cult] + steps >= kCultTop;
  }
  return false;
}

}  // namespace cultists

template <>
inline constexpr Abilities kAbilities<kCultists>{
    .list_owed = cultists::list_owed,
    .on_offer_taken = cultists::on_offer_taken,
    .wins_cult_ties = cultists::wins_cult_ties,
};

}  // namespace terra::TM_ISA
