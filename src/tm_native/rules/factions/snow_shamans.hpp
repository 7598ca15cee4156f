// The Snow Shamans cannot buy a level on a track. With each pass they may go up one for nothing,
// and for no VP. Their stronghold brings a free dwelling in each ice field.
//
// After a pass the errand holds what their old bonus tile pays for a level of shipping. After the
// stronghold it holds a bit for each field that has had its dwelling, in reading order.
#pragma once

#include "rules/factions/fans.hpp"

namespace terra::TM_ISA {
namespace snow_shamans {

inline constexpr int kMostFields = 32;

// Shipping is bit 0, and digging bit 1.
inline unsigned open_tracks(const Player& player) noexcept {
  return (player.shipping < player.board().top_shipping ? 1U : 0U) |
         (player.digging < player.board().top_digging ? 2U : 0U);
}

inline void gain_shipping(const Play& play, Seat seat) noexcept {
  Player& player = play.state.players[seat];
  add(player.shipping, static_cast<int>(open_tracks(player) & 1U));
  refresh_reach(play.board, play.state, seat);
}

// Calls visit(field, its bit).
template <typename Visit>
inline void each_field(const State& state, Visit visit) noexcept {
  Bitboard rest = state.terrain[kIce];
  for (int index = 0; index < kMostFields && rest.any(); ++index) {
    Bitboard field;
    for (Bitboard added = Bitboard::of(rest.first()); added.any(); added = around(added) & rest) {
      field |= added;
      rest -= added;
    }
    visit(field, bit(index));
  }
}

inline Bitboard free_sites(const State& state, const Player& player) noexcept {
  Bitboard sites;
  each_field(state, [&](Bitboard field, unsigned flag) {
    if ((state.errand.memo() & flag) == 0) sites |= field;
  });
  return has_dwelling_piece(player) ? sites - state.occupied : Bitboard{};
}

inline void on_building(const Play& play, Player& player, Building building, Hex /*hex*/) {
  if (building == kStronghold && free_sites(play.state, player).any())
    grant(play, player, Grant::kDwelling);
}

inline void list_choices(const Listing& list, bool /*converts*/) noexcept {
  const Grant open = list.state.turn.choices.grant;
  if (open == Grant::kLevel) {
    fans::list_stop(list);
    list.ids(id::kAdvance, open_tracks(list.player));
  } else if (open == Grant::kDwelling) {
    list.ids(id::kGiveUp, bit(kFreeDwelling));
    list_hexes(list, free_sites(list.state, list.player), kBuildBit);
  }
}

inline void take_level(const Play& play, Seat seat, Decoded move) {
  Player& player = play.state.players[seat];
  if (move.kind == Kind::kAdvance && move.index == 0) {
    gain_shipping(play, seat);
    score(play, player, kVpBonusTile, static_cast<int>(play.state.errand.memo()));
  } else if (move.kind == Kind::kAdvance) {
    ++player.digging;
  }
  fans::close_grant(play.state);
  finish_pass(play.state);
}

inline void build_in_field(Play& play, Seat seat, Hex hex) {
  State& state = play.state;
  each_field(state, [&](Bitboard field, unsigned flag) {
    if (field.has(hex)) state.errand.remember(state.errand.memo() | flag);
  });
  terraform<kDwelling>(play, seat, hex, kIce);
  if (free_sites(state, state.players[seat]).none()) return fans::close_grant(state);
  grant(play, state.players[seat], Grant::kDwelling);
}

inline bool own_step(Play& play, Seat seat, Decoded move) {
  State& state = play.state;
  const Player& player = state.players[seat];
  if (move.kind == Kind::kPass && state.round != 0 && open_tracks(player) != 0) {
    state.errand.remember(kBonusTable[player.bonus].shipping_vp);
    grant(play, player, Grant::kLevel);
  } else if (move.kind == Kind::kAdvance || move.kind == Kind::kStop) {
    take_level(play, seat, move);
    return true;
  } else if (move.kind == Kind::kBuild && state.turn.choices.grant == Grant::kDwelling) {
    build_in_field(play, seat, fans::hex_of(play, move));
    return true;
  }
  return false;
}

inline Bounds bounds(const State& /*state*/, const Player& /*player*/) noexcept {
  return {.grants = fans::grant_bit(Grant::kLevel) | fans::grant_bit(Grant::kDwelling)};
}

inline const char* fault(const Board& /*board*/, const State& state,
                         const Player& player) noexcept {
  if (fans::open_grant(state, player) != Grant::kLevel) return nullptr;
  const bool is_due =
      state.has_passed(state.turn_player) && state.errand.memo() <= kBonusTable[kBon10].shipping_vp;
  return is_due ? nullptr : "their free level comes with a pass";
}

}  // namespace snow_shamans

template <>
inline constexpr Abilities kAbilities<kSnowShamans>{
    .gain_shipping = snow_shamans::gain_shipping,
    .list_choices = snow_shamans::list_choices,
    .own_step = snow_shamans::own_step,
    .on_building = snow_shamans::on_building,
    .bounds = snow_shamans::bounds,
    .fault = snow_shamans::fault,
};

}  // namespace terra::TM_ISA
