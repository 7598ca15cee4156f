// The Children of the Wyrm pay half the coins for any building with a neighbour, take an offer for
// a VP less, and move two tokens with each burn. Their stronghold brings the burnt tokens back, and
// lets them put tokens on the river (ACTR). For them alone, all land that touches one chain of such
// tokens is directly adjacent. While they place tokens, the errand counts those placed.
#pragma once

#include "rules/factions/fans.hpp"

namespace terra::TM_ISA {
namespace children_of_the_wyrm {

inline constexpr int kTokens = 12;
inline constexpr std::uint32_t kTokensPerAction = 2;

inline int free_leech() noexcept { return 2; }

inline void burn(Trace trace, Player& player, int times) {
  for (; times > 0 && player.bowls[1] >= 2; --times) {
    burn_as_usual(trace, player, 1);
    lift_tokens(trace, player, 1, 2, std::min<int>(player.bowls[1], 1));
  }
}

TM_INLINE int burnable(const Player& player) noexcept { return 2 * player.bowls[1] / 3; }

TM_INLINE Bitboard conduits(const State& state) noexcept { return state.river_tokens; }

// The land that touches a chain which the land among `hexes` touches.
inline Bitboard along_chains(const Board& board, const State& state, Bitboard hexes) noexcept {
  Bitboard chains;
  for (Bitboard added = around(hexes & board.land) & state.river_tokens; added.any();) {
    chains |= added;
    added = (around(added) & state.river_tokens) - chains;
  }
  return around(chains) & board.land;
}

inline Bitboard offered_afar(const Board& board, const State& state, Hex hex) noexcept {
  return along_chains(board, state, Bitboard::of(hex));
}

inline Bitboard network_links(const Board& board, const State& state, const Player& /*player*/,
                              Hex hex) noexcept {
  return offered_afar(board, state, hex);
}

inline Bitboard reach_from(const Board& board, const State& state, const Player& /*player*/,
                           int shipping, Hex hex) noexcept {
  return board.shipping[shipping][hex] | adjacent(board, state, hex) |
         offered_afar(board, state, hex);
}

inline Bitboard neighbored(const Board& board, const State& state, const Player& player) noexcept {
  const Bitboard rivals = state.occupied - player.buildings;
  return adjacent(state, rivals) | along_chains(board, state, rivals);
}

inline void list_terraform(const Listing& list, bool converts, bool plain) noexcept {
  const Board& board = list.board;
  const State& state = list.state;
  const Player& player = list.player;  // Clang 14 cannot capture a structured binding
  const Purse purse = purse_of(player, converts);
  const Bitboard open = spade_targets(board, state, player);
  const Bitboard near = open & neighbored(board, state, player);
  SpadeBudget budget = spade_budget(list, purse, converts, plain);
  list_spade_work(list, near, budget, plain);

  const auto can_build_alone = [&](int spades) {
    const Goods bought = spade_price(player) * std::max(spades - player.owed.spades, 0);
    return can_pay(purse, without_neighbor(player.board().dwelling_cost) + bought, converts);
  };
  while (budget.with_dwelling >= 0 && !can_build_alone(budget.with_dwelling))
    --budget.with_dwelling;
  list_spade_work(list, open - near, budget, plain);
}

inline void on_building(const Play& play, Player& player, Building building, Hex /*hex*/) {
  if (building == kStronghold) add_tokens(play, player, 0, std::max(kTokens - player.tokens(), 0));
}

inline Bitboard token_sites(const Board& board, const State& state, const Player& player) noexcept {
  if (player.tokens() == 0) return {};
  return (around(player.buildings | state.river_tokens) & board.river) - state.river_tokens;
}

inline void list_choices(const Listing& list, bool /*converts*/) noexcept {
  if (list.state.turn.choices.grant != Grant::kRiverTokens) return;
  fans::list_stop(list);
  list_hexes(list, token_sites(list.board, list.state, list.player), bit(kChoosePlane));
}

inline void take_step(Play& play, Seat seat, Decoded move) {
  State& state = play.state;
  Player& player = state.players[seat];
  if (move.kind == Kind::kChoose) {
    remove_lowest_tokens(play, player, 1);
    state.river_tokens |= Bitboard::of(fans::hex_of(play, move));
    refresh_reach(play.board, state, seat);
    state.errand.remember(state.errand.memo() + 1);
    if (state.errand.memo() < kTokensPerAction) return;
  }
  fans::close_grant(state);
  check_all_towns(play, player);
}

}  // namespace children_of_the_wyrm

template <>
inline constexpr Abilities kAbilities<kChildrenOfTheWyrm>{
    .free_leech = children_of_the_wyrm::free_leech,
    .burn = children_of_the_wyrm::burn,
    .burnable = children_of_the_wyrm::burnable,
    .reach_from = children_of_the_wyrm::reach_from,
    .network_links = children_of_the_wyrm::network_links,
    .conduits = children_of_the_wyrm::conduits,
    .offered_afar = children_of_the_wyrm::offered_afar,
    .neighbored = children_of_the_wyrm::neighbored,
    .list_terraform = children_of_the_wyrm::list_terraform,
    .list_choices = children_of_the_wyrm::list_choices,
    .list_actions = fans::list_stronghold_action,
    .take_step = children_of_the_wyrm::take_step,
    .on_building = children_of_the_wyrm::on_building,
};

}  // namespace terra::TM_ISA
