// The actions worth a thought. Most legal ones are digs that help nobody and hurt nobody.
#pragma once

#include "search/net/scene.hpp"

namespace terra::TM_ISA {

inline constexpr std::uint32_t kDigPlanes = ((1U << kLandTerrains) - 1) << kTransformPlane;

// Digging for its own sake is rare, but for the VP of a round's tile or of the last round.
TM_INLINE bool has_cause_to_dig(const State& state) noexcept {
  return state.phase != Phase::kActions || state.turn.started != 0 || state.round == kRounds ||
         state.round_tile().spade_vp != 0;
}

TM_INLINE int spades_in_hand(const State& state) noexcept {
  if (state.turn.choices.grant == Grant::kSpade) return 1;
  return state.players[state.current_player].owed.spades;
}

// Digs that bring a hex as near home as the spades go, or that take a `contested` one from a rival.
// With no spade in hand, home terrain is for those who cannot build there at once.
TM_INLINE void list_digs(const Scene& scene, const MoveGroup& group, Hex hex, Bitboard contested,
                         std::vector<Promise>& actions) {
  const State& state = *scene.state;
  const Player& player = state.players[state.current_player];
  const auto& costs = scene.standings[state.current_player].estate->costs;
  const int spades = spades_in_hand(state);
  unsigned targets = (group.planes >> kTransformPlane) & (bit(kLandTerrains) - 1);
  const auto add_dig = [&](int to) {
    actions.push_back({hex_action(*scene.board, kTransformPlane + to, hex)});
  };
  const Terrain home = next_color(player);
  if ((targets & bit(home)) != 0 && (spades != 0 || (group.planes & kBuildBit) == 0)) add_dig(home);
  // The Changelings have use for their other colours too.
  const unsigned others = ask<&Abilities::start_colors>(player.faction, 0U, player) & ~bit(home);
  for (unsigned left = others & targets; left != 0; left &= left - 1) {
    const int to = std::countr_zero(left);
    if (spades != 0 || builds_on(player, static_cast<Terrain>(to))) add_dig(to);
  }
  const int from = spades != 0 || contested.has(hex) ? terrain_of(state, hex) : kNoTerrain;
  if (from >= kColors) return;
  for (targets &= kAllColors & ~(bit(home) | others); targets != 0; targets &= targets - 1) {
    const int to = std::countr_zero(targets);
    const int steps = wheel_distance(from, to);
    const bool nears_home = steps == spades && costs[to] + steps == costs[from];
    if (nears_home || (steps == 1 && contested.has(hex))) add_dig(to);
  }
}

// Power is converted for its own sake only when the bowls are nearly full.
inline void list_useful_conversions(const State& state, std::vector<Promise>& actions) {
  constexpr int kUsualOffer = 3;
  const Player& player = state.players[state.current_player];
  const Turn& turn = state.turn;
  if (state.phase != Phase::kActions || state.current_player != state.turn_player ||
      state.has_passed(state.turn_player) || turn.actions_left != 1 || turn.choices.any() ||
      turn.digging.made_home[0] != kNoHex || player.owed.any() || player.ordination != 0 ||
      state.offer_count != 0) {
    return;
  }
  const int coming = state.round == kRounds ? 0 : income_of(player).power;
  if (player.capacity() > std::max(coming, kUsualOffer - 1)) return;
  const Rates rates = rates_of(player);
  const unsigned listed = ask<&Abilities::own_conversions>(player.faction, 0U, state, player, true);
  for (const Conversion conversion : {rates.coins, rates.workers, rates.priests}) {
    if (player.bowls[2] >= kConversionTable[conversion].price.power &&
        (listed & bit(conversion)) == 0) {
      actions.push_back({conversion_action(conversion)});
    }
  }
}

// The actions that are on no hex. They need no scene.
inline void list_plain_actions(const Board& board, const State& state, Breadth breadth,
                               Moves& moves, std::vector<Promise>& actions) {
  // A priest goes for two steps only where three are not to be had.
  constexpr std::uint64_t kTwoSteps = std::uint64_t{02222} << id::kSend;
  std::uint64_t& ids = moves.common[0];
  const std::uint64_t with_slot = ((ids >> 1U) | ids) & kTwoSteps;
  ids &= ~((ids >> 1U) & kTwoSteps);
  if (breadth == Breadth::kNarrow) ids &= ~(with_slot >> 1U);
  // One power costs nothing, unless the builder gains by it or the token is wanted in bowl I.
  if ((ids & bit64(id::kLeech)) != 0 && (state.offers[0].flags & kOfferCounts) == 0 &&
      state.offers[0].power == 1 &&
      state.players[state.current_player].board().stronghold.action != kActT) {
    ids &= ~bit64(id::kDecline);
  }
  // Before the last rounds, two are nearly always worth their VP.
  if ((ids & bit64(id::kLeech)) != 0 && breadth == Breadth::kNarrow && state.round <= kRounds - 2 &&
      state.offers[0].power <= 2 && state.players[state.current_player].capacity() >= 2) {
    ids &= ~bit64(id::kDecline);
  }
  const std::uint32_t groups = std::exchange(moves.group_count, 0);
  moves.for_each(board, [&](Action action) { actions.push_back({action}); });
  moves.group_count = groups;
}

inline void list_hex_actions(const Scene& scene, Breadth breadth, const Moves& moves,
                             std::vector<Promise>& actions) {
  const State& state = *scene.state;
  const bool is_narrow = breadth == Breadth::kNarrow;
  const Bitboard contested = is_narrow ? Bitboard{} : scene.wanted.first;
  const bool digs = !is_narrow || has_cause_to_dig(state);
  for (const MoveGroup& group : std::span(moves.groups).first(moves.group_count)) {
    for (const Hex hex : group.hexes()) {
      for (std::uint32_t planes = group.planes & ~kDigPlanes; planes != 0; planes &= planes - 1) {
        actions.push_back({hex_action(*scene.board, std::countr_zero(planes), hex)});
      }
      if (digs && (group.planes & kDigPlanes) != 0)
        list_digs(scene, group, hex, contested, actions);
    }
  }
}

}  // namespace terra::TM_ISA
