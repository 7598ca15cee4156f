// A town of the Mermaids may span one river hex, which they name with `connect`.
// Their Coral Reef lies on a river hex, and joins a town only as that hex.
#pragma once

#include "rules/engine/list_choices.hpp"
#include "rules/engine/step.hpp"

namespace terra::TM_ISA {
namespace mermaids {

TM_INLINE Bitboard river_links(const Board& board, const State& state,
                               const Player& player) noexcept {
  return state.town_marks & (board.river - (state.occupied - player.buildings));
}

TM_INLINE Bitboard town_pieces(const Board& board, const Player& player) noexcept {
  return player.buildings & board.land;
}

// The buildings on land that a town across `river` would have.
inline Bitboard joined_by(const Board& board, const State& state, const Player& player,
                          Hex river) noexcept {
  return town_group(board, state, player, board.neighbors[river] & player.buildings & board.land);
}

// A town whose groups the Reef joins already has the Reef for its river hex, and no other.
inline Bitboard rivals_of_reef(const Board& board, const State& state, const Player& player,
                               Bitboard sites) noexcept {
  if (!sites.has(player.landscape) || state.rules.has(kFirstLandscapeRules)) return {};
  const Bitboard joined = joined_by(board, state, player, player.landscape);
  Bitboard rivals;
  for (const Hex river : sites - player.buildings) {
    if ((joined_by(board, state, player, river) - joined).none()) rivals |= Bitboard::of(river);
  }
  return rivals;
}

// The river hexes on which `connect` founds a town.
TM_OUTLINE Bitboard find_river_towns(const Board& board, const State& state,
                                     const Player& player) noexcept {
  if (!town_tile_is_free(state)) return {};
  Bitboard once = player.buildings & board.river;  // the Reef needs only one group beside it
  Bitboard twice;
  Bitboard barred = state.occupied - player.buildings;
  for (Bitboard rest = player.buildings & board.land; rest.any();) {
    const Bitboard group = town_group(board, state, player, rest - rest.without_first());
    rest -= group;
    const Bitboard banks = around(group) & board.river;
    if (is_town(board, state, player, group)) barred |= banks;
    twice |= once & banks;
    once |= banks;
  }
  Bitboard sites;
  for (const Hex river : twice - barred) {
    const Bitboard reef = Bitboard::of(river) & player.buildings;
    if (makes_town(state, player, joined_by(board, state, player, river) | reef)) {
      sites |= Bitboard::of(river);
    }
  }
  return sites - rivals_of_reef(board, state, player, sites);
}

TM_INLINE bool may_connect(const Board& board, const State& state, const Player& player) noexcept {
  return makes_town(state, player, player.buildings) &&
         find_river_towns(board, state, player).any();
}

TM_INLINE void list_free_actions(const Listing& list) noexcept {
  if (!makes_town(list.state, list.player, list.player.buildings)) return;
  GroupWriter(list.moves)
      .add(find_river_towns(list.board, list.state, list.player), bit(kConnectPlane));
}

inline void connect(Play& play, Seat seat, Decoded move) {
  State& state = play.state;
  start_turn(state, seat);
  state.town_marks |= Bitboard::of(play.board.hex_of[move.cell]);
  found_town(play, state.players[seat]);
}

inline LandscapeSite landscape_site() noexcept { return LandscapeSite::kRiver; }

// The Reef takes one spade.
inline void list_landscape(const Listing& list, const SpadeBudget& budget) noexcept {
  const State& state = list.state;
  const Player& player = list.player;
  if (!may_place_landscape(state, player) || budget.spades == 0 ||
      (state.turn.digging.bought != 0 && player.owed.spades != 1)) {
    return;
  }
  list_river_landscape(list);
}

}  // namespace mermaids

template <>
inline constexpr Abilities kAbilities<kMermaids>{
    .river_links = mermaids::river_links,
    .town_pieces = mermaids::town_pieces,
    .landscape_site = mermaids::landscape_site,
    .list_landscape = mermaids::list_landscape,
    .list_free_actions = mermaids::list_free_actions,
    .has_free_action = mermaids::may_connect,
    .take_step = mermaids::connect,
};

}  // namespace terra::TM_ISA
