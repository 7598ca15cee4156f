// The Auren's stronghold action gives two steps on one track.
// Their Tree of Serenity scores each arrival on 10.
#pragma once

#include "rules/engine/list_choices.hpp"

namespace terra::TM_ISA {
namespace auren {

inline constexpr int kTreeVp = 4;

inline void on_cult_top(Trace trace, Player& player) {
  if (player.has_landscape()) score(trace, player, kVpFaction, kTreeVp);
}

inline void list_choices(const Listing& list, bool /*converts*/) noexcept {
  if (list.state.turn.choices.grant == Grant::kTwoSteps)
    list.ids(id::kCultSteps + kCults, kAllCults);
}

}  // namespace auren

template <>
inline constexpr Abilities kAbilities<kAuren>{
    .on_cult_top = auren::on_cult_top,
    .list_choices = auren::list_choices,
};

}  // namespace terra::TM_ISA
