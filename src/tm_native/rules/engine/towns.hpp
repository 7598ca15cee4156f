// Founding towns, and the favor and town tiles.
#pragma once

#include "rules/engine/goods.hpp"

namespace terra::TM_ISA {

inline constexpr int kTownSize = 4;

TM_INLINE int town_strength(const Player& player) noexcept { return player.has(kFav5) ? 6 : 7; }

TM_INLINE bool town_tile_is_free(const State& state) noexcept {
  return state.towns_left > state.turn.choices.towns;
}

TM_INLINE int town_size(const State& state, const Player& player, Bitboard group) noexcept {
  const Bitboard doubles =
      ask<&Abilities::double_pieces>(player.faction, state.buildings[kSanctuary], state);
  return group.count() + ((group & doubles).any() ? 1 : 0);
}

// The strength that counts toward a town.
TM_INLINE int group_strength(const State& state, const Player& player, Bitboard group) noexcept {
  return strength_of(state, player, group) +
         ask<&Abilities::town_strength_bonus>(player.faction, 0, player, group);
}

TM_INLINE bool makes_town(const State& state, const Player& player, Bitboard group) noexcept {
  if (group.count() < kTownSize - 1) return false;
  return town_size(state, player, group) >= kTownSize &&
         group_strength(state, player, group) >= town_strength(player);
}

TM_INLINE Bitboard town_group(const Board& board, const State& state, const Player& player,
                              Bitboard seed) noexcept {
  return own_group_of(state, player, town_pieces(board, player), river_links(board, state, player),
                      seed);
}

TM_INLINE bool is_town(const Board& board, const State& state, const Player& player,
                       Bitboard group) noexcept {
  if ((group & state.town_marks).any()) return true;
  const Bitboard links = river_links(board, state, player);
  return links.any() && (around(group) & links).any();
}

inline int keys_of(const State& state, int town) noexcept {
  return town == kTw8 && plays_with(state, kKeylessTw8) ? 0 : kTownTable[town].keys;
}

// Those that a town brings as it is founded, ahead of its tile. Every tile must have that many.
inline int early_keys(const State& state) noexcept {
  return plays_with(state, kBga) && !plays_with(state, kKeylessTw8) ? 1 : 0;
}

inline void gain_keys(const Play& play, Seat seat, int keys) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  add(player.keys, keys);
  if (player.keys < std::popcount(state.turn.held_back) || plays_with(state, kManualFav5)) return;
  for (int cult = 0; cult < kCults; ++cult) {
    if ((state.turn.held_back & bit(cult)) != 0) climb_cult(play, seat, cult, 1);
  }
}

inline void found_town(const Play& play, const Player& player) {
  State& state = play.state;
  open_choice(play, player, Decision::kTown, state.turn.choices.towns);
  if (const int keys = early_keys(state); keys != 0) gain_keys(play, state.turn_player, keys);
}

// The tiles that a town is due, which has earned `tiles` by being founded.
TM_INLINE int tiles_due(const State& state, const Player& player, Bitboard town,
                        int tiles) noexcept {
  return ask<&Abilities::towns_earned>(player.faction, tiles, state, player, town, tiles);
}

// A town that can come apart gets its mark where the player then chooses, and the mark stays there.
inline void check_movable_town(const Play& play, const Player& player, Bitboard group) {
  State& state = play.state;
  if ((group & state.town_marks).any() || !makes_town(state, player, group) ||
      !town_tile_is_free(state))
    return;
  open_choice(play, player, Decision::kTownSite, state.errand.town_sites);
  found_town(play, player);
}

// Where the tile of such a new town may lie.
inline Bitboard open_town_sites(const Board& board, const State& state,
                                const Player& player) noexcept {
  Bitboard sites;
  for (Bitboard rest = player.buildings; rest.any();) {
    const Bitboard group = town_group(board, state, player, Bitboard::of(rest.first()));
    rest -= group;
    if ((group & state.town_marks).any() || !makes_town(state, player, group)) continue;
    sites |= ask<&Abilities::town_sites>(player.faction, Bitboard{}, state, group);
  }
  return sites;
}

// Checks the group that holds `hex`, and returns it.
TM_OUTLINE Bitboard check_town(const Play& __restrict play, const Player& player, Hex hex) {
  const Board& board = play.board;
  State& state = play.state;
  const Bitboard group = town_group(board, state, player, Bitboard::of(hex));
  if (bends<&Abilities::town_sites>(player.faction)) {
    check_movable_town(play, player, group);
    return group;
  }
  int tiles = (group & state.town_marks).count();
  int earned = tiles;
  if (!is_town(board, state, player, group)) {
    if (!makes_town(state, player, group)) return group;
    earned = 1;
  }
  earned = tiles_due(state, player, group, earned);
  for (; tiles < earned && town_tile_is_free(state); ++tiles) found_town(play, player);

  // Marks move to the front of the group, so the order of building leaves no trace in the state.
  state.town_marks -= group;
  for (Bitboard rest = group; tiles > 0; --tiles, ++rest) {
    state.town_marks |= rest - rest.without_first();
  }
  return group;
}

inline void check_all_towns(const Play& play, const Player& player) {
  for (Bitboard rest = town_pieces(play.board, player); rest.any();) {
    rest -= check_town(play, player, rest.first());
  }
}

TM_INLINE int favors_left(const State& state, int favor) noexcept {
  int left = kFavorTable[favor].copies;
  for (const Player& player : state.players) left -= (player.favors >> favor) & 1;
  return left;
}

inline int towns_left(const State& state, int town) noexcept {
  if (town >= kTw6 && !state.rules.has(kExtraTowns)) return 0;
  int left = kTownTable[town].copies;
  for (const Player& player : state.players) left -= player.copies(town);
  return left;
}

inline void refresh_supplies(State& state) noexcept {
  state.open_slots = state.towns_left = 0;
  state.favor_supply = bit(kFavorTiles) - 1;
  unsigned held = 0;
  for (const Player& player : state.players) held |= player.favors & state.favor_supply;
  for (; held != 0; held &= held - 1) {
    const int favor = std::countr_zero(held);
    if (favors_left(state, favor) <= 0) clear_bits(state.favor_supply, bit(favor));
  }
  for (int town = 0; town < kTownTiles; ++town) add(state.towns_left, towns_left(state, town));
  for (int cult = 0; cult < kCults; ++cult) {
    set_bits(state.open_slots, bit(3 * cult));
    if (state.slots[cult][3] == kNobody) set_bits(state.open_slots, bit(3 * cult + 1));
    if (state.slots[cult][0] == kNobody) set_bits(state.open_slots, bit(3 * cult + 2));
  }
}

// A pick is lost if no tile is eligible.
TM_INLINE void owe_favors(const Play& play, const Player& player, int favors) {
  State& state = play.state;
  const int eligible = std::popcount(static_cast<unsigned>(state.favor_supply & ~player.favors));
  const int picks = std::min(favors, eligible - state.turn.choices.favors);
  open_choice(play, player, Decision::kFavor, state.turn.choices.favors, picks);
  if (picks < favors) note(play, EffectKind::kForfeited, player, Decision::kFavor, favors - picks);
}

TM_OUTLINE void take_favor(const Play& __restrict play, Seat seat, int favor) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  if (state.turn.choices.favors != 0) --state.turn.choices.favors;
  set_bits(player.favors, bit(favor));
  if (favors_left(state, favor) == 0) clear_bits(state.favor_supply, bit(favor));
  climb_cult(play, seat, kFavorTable[favor].cult, kFavorTable[favor].steps);
  tell<&Abilities::on_favor>(player.faction, play, player);
  if (favor == kFav5) check_all_towns(play, player);
}

inline void climb_all_cults(const Play& play, Seat seat, int steps) {
  Player& player = player_at(play.state, seat);
  int due_on_top = 0;
  for (int cult = 0; cult < kCults; ++cult) {
    if (player.cults[cult] + steps >= kCultTop && !top_is_taken(play.state, cult)) ++due_on_top;
  }
  // With too few keys every such track is held back, and the player then chooses.
  const int withheld = player.keys < due_on_top ? player.keys : 0;
  add(player.keys, -withheld);
  for (int cult = 0; cult < kCults; ++cult) climb_cult(play, seat, cult, steps);
  add(player.keys, withheld);
}

TM_OUTLINE void take_town(const Play& __restrict play, Seat seat, int town) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  const FactionBoard& faction = player.board();
  const TownTile& tile = kTownTable[town];
  --state.turn.choices.towns;
  --state.towns_left;
  add(player.towns, 1 << (2 * town));
  if (const int keys = keys_of(state, town) - early_keys(state); keys != 0)
    gain_keys(play, seat, keys);
  score(play, player, kVpTown, tile.vp);
  score(play, player, kVpRoundTile,
        round_vp(state, player, [](const RoundTile& it) { return it.town_vp; }));
  gain(play, player, tile.goods + Goods{.workers = static_cast<std::int8_t>(faction.town_workers)});
  if (tile.cult_steps != 0) climb_all_cults(play, seat, tile.cult_steps);
  if (tile.shipping && !tell<&Abilities::gain_shipping>(player.faction, play, seat)) {
    raise_shipping(play, seat);
  }
  if (!tell<&Abilities::reward_town>(player.faction, play, player)) {
    score(play, player, kVpFaction, faction.town_vp);
  }
}

}  // namespace terra::TM_ISA
