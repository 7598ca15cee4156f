// The Architects build a bridge for a priest (ACTB). Each of their bridges adds to the strength of
// a group at its end, and saves a spade on a hex at its end if they build there in that action.
// With their stronghold they move a bridge (ACTM), so their towns can come apart.
// While they move one, the errand holds its index.
#pragma once

#include "rules/factions/fans.hpp"

namespace terra::TM_ISA {
namespace architects {

inline constexpr int kMoveVp = 3;

inline int town_strength_bonus(const Player& player, Bitboard group) noexcept {
  int bridges = 0;
  for (const Bridge bridge : player.bridges) bridges += (ends_of(bridge) & group).any() ? 1 : 0;
  return bridges;
}

inline Bitboard town_sites(const State& /*state*/, Bitboard group) noexcept { return group; }

inline int spades_saved(const Player& player, Hex hex) noexcept {
  return town_strength_bonus(player, Bitboard::of(hex));
}

inline void list_terraform(const Listing& list, bool converts, bool plain) noexcept {
  const auto& [board, state, player, moves] = list;
  const SpadeBudget budget = spade_budget(list, purse_of(player, converts), converts, plain);
  const Bitboard open = spade_targets(board, state, player);
  Bitboard ends;
  for (const Bridge bridge : player.bridges) ends |= ends_of(bridge);
  ends &= (open & fans::wheel_land(state)) - state.terrain[player.home];
  list_spade_work(list, open - ends, budget, plain);
  if (ends.none()) return;
  list_spade_work(list, ends, {budget.spades, -1}, false);

  const int least = state.turn.digging.bought != 0 ? player.owed.spades : 0;
  Bitboard sites;
  for (const Hex hex : ends) {
    const int path = path_spades(state, player, terrain_of(state, hex), player.home, false);
    const int spades = std::max(path - spades_saved(player, hex), 0);
    if (spades >= least && spades <= budget.with_dwelling) sites |= Bitboard::of(hex);
  }
  list_hexes(list, sites, kBuildBit);
}

inline void move_bridge(Player& player, std::uint32_t index, Bridge to) noexcept {
  std::shift_left(player.bridges.begin() + index, player.bridges.end(), 1);
  player.bridges.back() = {};
  insert_bridge(player, to);
}

// Whether each group at an end of either site could then support all the town tiles on it.
inline bool keeps_towns(const Board& board, State state, Seat seat, std::uint32_t index,
                        Bridge to) noexcept {
  Player& player = state.players[seat];
  const Bitboard ends = ends_of(player.bridges[index]) | ends_of(to);
  move_bridge(player, index, to);
  state.bridge_ends |= ends;
  for (const Hex hex : ends& player.buildings) {
    const Bitboard group = town_group(board, state, player, Bitboard::of(hex));
    const int tiles = (group & state.town_marks).count();
    if (town_size(state, player, group) < kTownSize * tiles ||
        group_strength(state, player, group) < town_strength(player) * tiles) {
      return false;
    }
  }
  return true;
}

// The upper ends of the sites, of one span, to which one of their bridges may go.
inline Bitboard new_sites(const Board& board, const State& state, const Player& player,
                          std::uint32_t index, int span) noexcept {
  if (index >= kBridgePieces || player.bridges[index].upper == kNoHex) return {};
  const Bitboard own = player.buildings;
  Bitboard sites = free_bridge_sites(
      state, board.bridge_sites[span] & (own | (own >> kBridgeSpans[span])), span);
  if ((own & state.town_marks).none() || state.rules.has(kLooseBridgeMove)) return sites;
  for (const Hex upper : Bitboard{sites}) {
    if (!keeps_towns(board, state, fans::seat_of(state, player), index, bridge_at(upper, span)))
      sites -= Bitboard::of(upper);
  }
  return sites;
}

inline bool may_move(const Board& board, const State& state, const Player& player,
                     std::uint32_t index) noexcept {
  for (int span = 0; span < 3; ++span) {
    if (new_sites(board, state, player, index, span).any()) return true;
  }
  return false;
}

inline bool may_move_any(const Board& board, const State& state, const Player& player) noexcept {
  for (int index = 0; index < kBridgePieces; ++index) {
    if (may_move(board, state, player, index)) return true;
  }
  return false;
}

inline void list_actions(const Listing& list, bool converts) noexcept {
  const Player& player = list.player;
  list_own_space(list, converts, kActB);
  const bool is_ready = player.built[kStronghold] != 0 && (player.used & used_bit(kActM)) == 0;
  if (is_ready && may_move_any(list.board, list.state, player))
    list_own_space(list, converts, kActM);
}

inline void list_choices(const Listing& list, bool /*converts*/) noexcept {
  const auto& [board, state, player, moves] = list;
  const Grant open = state.turn.choices.grant;
  for (int span = 0; span < 3; ++span) {
    Bitboard sites;
    if (open == Grant::kMoveBridge)
      sites = new_sites(board, state, player, state.errand.memo(), span);
    for (int index = 0; open == Grant::kLiftBridge && index < kBridgePieces; ++index) {
      const auto [upper, lower] = player.bridges[index];
      if (upper + kBridgeSpans[span] == lower && may_move(board, state, player, index))
        sites |= Bitboard::of(upper);
    }
    list_hexes(list, sites, bit(kBridgePlane + span));
  }
}

inline bool own_step(Play& play, Seat seat, Decoded move) {
  State& state = play.state;
  Player& player = state.players[seat];
  const Grant open = state.turn.choices.grant;
  if (move.kind != Kind::kBridge || open == Grant::kNone) return false;
  const Bridge named = bridge_at(fans::hex_of(play, move), move.index);
  if (open == Grant::kLiftBridge) {
    const auto* lifted = std::ranges::find(
        player.bridges.data(), player.bridges.data() + kBridgePieces, ends_of(named), ends_of);
    state.errand.remember(static_cast<std::uint32_t>(lifted - player.bridges.data()));
    grant(play, player, Grant::kMoveBridge);
    return true;
  }
  move_bridge(player, state.errand.memo(), named);
  fans::close_grant(state);
  refresh_map(play.board, state);
  score(play, player, kVpFaction, kMoveVp);
  check_all_towns(play, player);
  return true;
}

inline Bounds bounds(const State& /*state*/, const Player& /*player*/) noexcept {
  return {.grants = fans::grant_bit(Grant::kMoveBridge)};
}

inline const char* fault(const Board& board, const State& state, const Player& player) noexcept {
  const Grant open = fans::open_grant(state, player);
  const bool is_stuck =
      open == Grant::kLiftBridge
          ? !may_move_any(board, state, player)
          : open == Grant::kMoveBridge && !may_move(board, state, player, state.errand.memo());
  return is_stuck ? "no bridge of theirs can be moved" : nullptr;
}

inline void errand_hexes(const State& state, std::vector<Hex>& hexes) {
  if (state.turn.choices.grant != Grant::kMoveBridge) return;
  const Bridge lifted = state.players[state.turn_player].bridges[state.errand.memo()];
  hexes = {lifted.upper, lifted.lower};
}

}  // namespace architects

template <>
inline constexpr Abilities kAbilities<kArchitects>{
    .town_strength_bonus = architects::town_strength_bonus,
    .town_sites = architects::town_sites,
    .spades_saved = architects::spades_saved,
    .list_terraform = architects::list_terraform,
    .list_choices = architects::list_choices,
    .list_actions = architects::list_actions,
    .own_step = architects::own_step,
    .bounds = architects::bounds,
    .fault = architects::fault,
    .errand_hexes = architects::errand_hexes,
};

}  // namespace terra::TM_ISA
