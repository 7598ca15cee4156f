// The Shapeshifters get a token when a neighbour takes power from one of their builds, and with
// their stronghold change their home colour. Their `counter` holds the changes so far.
// Their Spectral Polestar offers one change at once, for nothing.
#pragma once

#include "rules/engine/list_choices.hpp"

namespace terra::TM_ISA {
namespace shapeshifters {

inline constexpr int kTokenVp = 1;

inline void on_offer_taken(const Play& play, Player& player) {
  if (variable_version(play.state).free_token) {
    add_tokens(play, player, 2, 1);
  } else {
    open_choice(play, player, Decision::kToken, player.owed.tokens);
  }
}

inline void list_owed(const Listing& list, bool /*converts*/) noexcept {
  if (list.player.owed.tokens == 0) return;
  list.ids(id::kGiveUp, bit(kToken));
  list.ids(id::kGainToken, list.player.vp >= kTokenVp ? 1 : 0);
}

inline void buy_token(Play& play, Seat seat, Decoded /*move*/) {
  Player& player = play.state.players[seat];
  --player.owed.tokens;
  add_tokens(play, player, 2, 1);
  score(play, player, kVpFaction, -kTokenVp);
}

inline bool is_shift(int space) noexcept { return kSpaceTable[space].owner == kShapeshifters; }

inline int most_shifts(const State& state) noexcept {
  return state.player_count + variable_version(state).shifts_beyond_players;
}

// Of each pair of spaces, the first spends power and the second removes tokens.
TM_INLINE void price_space(const State& state, int space, Price& price) noexcept {
  if (!is_shift(space)) return;
  if ((space - kActH1) % 2 == 0) {
    price.goods.power = variable_version(state).shift_price;
  } else {
    price.tokens = static_cast<std::uint8_t>(variable_version(state).shift_price);
  }
}

TM_INLINE unsigned spaces(const State& state, const Player& player, const Purse& purse,
                          bool /*converts*/, unsigned usual) noexcept {
  if (player.built[kStronghold] == 0 || player.counter >= most_shifts(state)) return usual;
  const VariableVersion& version = variable_version(state);
  if (purse.power >= version.shift_price) usual |= bit(version.shift_action);
  if (player.tokens() >= version.shift_price) usual |= bit(version.shift_action + 1);
  return usual;
}

inline void on_space(const Play& play, Player& player, int space) {
  if (!is_shift(space)) return;
  score(play, player, kVpFaction, variable_version(play.state).shift_vp);
  ++player.counter;
}

inline void list_colors(const Listing& list) noexcept {
  list.ids(id::kPickColor, kAllColors & ~home_colors(list.state));
}

inline void list_choices(const Listing& list, bool /*converts*/) noexcept {
  if (list.state.turn.choices.grant == Grant::kColor) list_colors(list);
}

inline void on_landscape(const Play& play, Player& /*player*/) noexcept {
  set_bits(play.state.turn.digging.extras, kExtraColor);
}

inline Bounds bounds(const State& /*state*/, const Player& player) noexcept {
  return {.counter = 2 * kMostCounters,
          .owed_tokens = kMostCounters,
          .extras = player.has_landscape() ? unsigned{kExtraColor} : 0,
          .changes_home = true};
}

}  // namespace shapeshifters

template <>
inline constexpr Abilities kAbilities<kShapeshifters>{
    .price_space = shapeshifters::price_space,
    .spaces = shapeshifters::spaces,
    .list_choices = shapeshifters::list_choices,
    .list_extras = shapeshifters::list_colors,
    .list_owed = shapeshifters::list_owed,
    .take_step = shapeshifters::buy_token,
    .on_space = shapeshifters::on_space,
    .on_landscape = shapeshifters::on_landscape,
    .on_offer_taken = shapeshifters::on_offer_taken,
    .bounds = shapeshifters::bounds,
};

}  // namespace terra::TM_ISA
