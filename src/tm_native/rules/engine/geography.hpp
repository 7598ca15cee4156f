// Who is next to what: adjacency, reach, groups and networks.
#pragma once

#include "rules/engine/abilities.hpp"

namespace terra::TM_ISA {

// The far ends of all bridges that start on `hexes`.
TM_OUTLINE Bitboard across_bridges(const State& state, Bitboard hexes) noexcept {
  Bitboard ends;
  for (int seat = 0; seat < state.player_count; ++seat) {
    for (const Bridge& bridge : state.players[seat].bridges) {
      if (bridge.upper == kNoHex) break;
      if (hexes.has(bridge.upper)) ends |= Bitboard::of(bridge.lower);
      if (hexes.has(bridge.lower)) ends |= Bitboard::of(bridge.upper);
    }
  }
  return ends;
}

TM_INLINE Bitboard adjacent(const Board& board, const State& state, Hex hex) noexcept {
  if (!state.bridge_ends.has(hex)) [[likely]]
    return board.neighbors[hex];
  return board.neighbors[hex] | across_bridges(state, Bitboard::of(hex));
}

// Not masked by the board's cells.
TM_INLINE Bitboard adjacent(const State& state, Bitboard hexes) noexcept {
  if ((hexes & state.bridge_ends).none()) return around(hexes);
  return around(hexes) | across_bridges(state, hexes);
}

TM_INLINE Terrain terrain_of(const State& state, Hex hex) noexcept {
  int terrain = 0;
  if (hex < 64) {
    while (terrain < kLandTerrains && (state.terrain[terrain].low & bit64(hex)) == 0) ++terrain;
  } else {
    while (terrain < kLandTerrains && (state.terrain[terrain].high & bit64(hex % 64)) == 0)
      ++terrain;
  }
  return static_cast<Terrain>(terrain);
}

TM_INLINE Bonus second_bonus(const Player& player) noexcept {
  return ask<&Abilities::second_bonus>(player.faction, kNoBonus, player);
}

TM_INLINE bool holds_bonus(const Player& player, Bonus bonus) noexcept {
  return player.bonus == bonus || second_bonus(player) == bonus;
}

// BON4 counts until its holder passes, and only for a faction with a shipping track.
TM_INLINE int shipping_range(const State& state, Seat seat) noexcept {
  const Player& player = player_at(state, seat);
  const bool boosted =
      holds_bonus(player, kBon4) && !state.has_passed(seat) && player.board().top_shipping > 0;
  return player.shipping + (boosted ? 1 : 0);
}

// What a building on `hex` adds to its owner's reach.
TM_INLINE Bitboard reach_from(const Board& board, const State& state, const Player& player,
                              int shipping, Hex hex) noexcept {
  if (bends<&Abilities::reach_from>(player.faction)) {
    return ask<&Abilities::reach_from>(player.faction, Bitboard{}, board, state, player, shipping,
                                       hex);
  }
  return board.shipping[shipping][hex] | adjacent(board, state, hex);
}

TM_OUTLINE void refresh_reach(const Board& board, State& state, Seat seat) noexcept {
  Player& player = player_at(state, seat);
  const int shipping = shipping_range(state, seat);
  Bitboard reach;
  for (const Hex hex : player.buildings) reach |= reach_from(board, state, player, shipping, hex);
  player.reach = reach;
}

// Works out all that follows from where the buildings and bridges are.
inline void refresh_map(const Board& board, State& state) noexcept {
  state.occupied = state.neighbored = state.bridge_ends = {};
  for (const Player& player : state.players) {
    state.occupied |= player.buildings;
    for (const Bridge& bridge : player.bridges) {
      if (bridge.upper == kNoHex) continue;
      state.bridge_ends |= Bitboard::of(bridge.upper) | Bitboard::of(bridge.lower);
    }
  }
  for (Seat seat = 0; seat < kMaxPlayers; ++seat) {
    const Bitboard own = state.players[seat].buildings;
    state.neighbored |= (adjacent(state, own) & state.occupied) - own;
    refresh_reach(board, state, seat);
  }
}

// The buildings that the action under way reaches from: a landscape that it placed is not yet one.
TM_INLINE Bitboard footholds(const State& state, const Player& player) noexcept {
  if ((extras_of(state) & kNewLandscape) == 0) return player.buildings;
  return player.buildings - Bitboard::of(player.landscape);
}

// The reach of the player in turn as it was before their landscape, and any level that it brought.
TM_OUTLINE Bitboard reach_before_landscape(const Board& board, const State& state) noexcept {
  const Player& player = state.players[state.turn_player];
  const unsigned taken = bounds_of(state, player).extras & ~state.turn.digging.extras;
  const int shipping =
      shipping_range(state, state.turn_player) - ((taken & kExtraShipping) != 0 ? 1 : 0);
  Bitboard reach;
  for (const Hex hex : footholds(state, player))
    reach |= reach_from(board, state, player, std::max(shipping, 0), hex);
  return reach;
}

// The empty hexes that the spades of the player, who holds the turn if anyone does, can reach.
TM_INLINE Bitboard spade_targets(const Board& board, const State& state,
                                 const Player& player) noexcept {
  const bool as_usual = (extras_of(state) & kNewLandscape) == 0;
  const Bitboard further =
      ask<&Abilities::further_reach>(player.faction, Bitboard{}, board, state, player);
  return ((as_usual ? player.reach : reach_before_landscape(board, state)) | further) -
         state.occupied;
}

// The river hexes that the player's towns span.
TM_INLINE Bitboard river_links(const Board& board, const State& state,
                               const Player& player) noexcept {
  return ask<&Abilities::river_links>(player.faction, Bitboard{}, board, state, player);
}

TM_INLINE Bitboard town_pieces(const Board& board, const Player& player) noexcept {
  return ask<&Abilities::town_pieces>(player.faction, player.buildings, board, player);
}

// Where a bridge from a tower may start, for one of the three spans.
inline Bitboard tower_sites(const Board& board, const State& state, int span) noexcept {
  return board.tower_sites[span] |
         (plays_with(state, kFirstLandscapeRules) ? board.rim_sites[span] : Bitboard{});
}

// The members of `own` that direct adjacency, or a hex of `links`, joins to `seed`.
TM_INLINE Bitboard group_of(const State& state, Bitboard own, Bitboard links,
                            Bitboard seed) noexcept {
  Bitboard group = seed;
  while (seed.any()) {
    Bitboard beside = adjacent(state, seed);
    if ((beside & links).any()) beside |= around(beside & links);
    seed = (beside & own) - group;
    group |= seed;
  }
  return group;
}

// The same, as the player's own adjacency has it.
TM_INLINE Bitboard own_group_of(const State& state, const Player& player, Bitboard own,
                                Bitboard links, Bitboard seed) noexcept {
  const Bitboard conduits = ask<&Abilities::conduits>(player.faction, Bitboard{}, state);
  return group_of(state, own | conduits, links, seed) - conduits;
}

// The network that holds the first of the player's `buildings`, as final scoring links it.
inline Bitboard first_network(const Board& board, const State& state, const Player& player,
                              Bitboard buildings) noexcept {
  Bitboard apart = buildings.without_first();
  Bitboard frontier = buildings - apart;
  do {
    const Hex hex = frontier.first();
    Bitboard linked = adjacent(board, state, hex) | board.shipping[player.shipping][hex];
    linked |= ask<&Abilities::network_links>(player.faction, Bitboard{}, board, state, player, hex);
    linked &= apart;
    apart -= linked;
    frontier = frontier.without_first() | linked;
  } while (frontier.any());
  return buildings - apart;
}

inline int largest_network_of(const Board& board, const State& state,
                              const Player& player) noexcept {
  int largest = 0;
  for (Bitboard rest = player.buildings; rest.count() > largest;) {
    const Bitboard network = first_network(board, state, player, rest);
    largest = std::max(largest, network.count());
    rest -= network;
  }
  return largest;
}

// The total strength of some of the player's buildings.
TM_INLINE int strength_of(const State& state, const Player& player, Bitboard hexes) noexcept {
  if (bends<&Abilities::strength>(player.faction))
    return ask<&Abilities::strength>(player.faction, 0, hexes);
  const Bitboard middling = state.buildings[kTradingPost] | state.buildings[kTemple];
  const Bitboard great = state.buildings[kStronghold] | state.buildings[kSanctuary];
  return hexes.count() + (hexes & middling).count() +
         (hexes & great).count() * (player.board().great_strength - 1);
}

// The colours that raise the price of a volcano or of unlocking, a bit each.
inline unsigned home_colors(const State& state) noexcept {
  unsigned colors = 0;
  for (int seat = 0; seat < state.player_count; ++seat) {
    const Player& player = player_at(state, seat);
    const Terrain home = ask<&Abilities::home_color>(player.faction, player.home, player);
    if (home < kColors) colors |= bit(home);
  }
  return colors;
}

}  // namespace terra::TM_ISA
