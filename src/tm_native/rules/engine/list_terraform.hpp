// Legal transformations, and the dwellings and landscapes that go with them.
#pragma once

#include "rules/engine/listing.hpp"
#include "rules/engine/prices.hpp"

namespace terra::TM_ISA {

inline constexpr int kMaxSpades = 6;
inline constexpr int kMostSpadesToBuild = 3;
inline constexpr std::uint32_t kBuildBit = bit(kBuildPlane);
inline constexpr std::uint32_t kLandscapeBit = bit(kLandscapePlane);

// The spades that a player can muster for one hex: alone, and with a dwelling to pay for as well.
struct SpadeBudget {
  int spades;
  int with_dwelling;  // -1 if there can be no dwelling
};

// One way of digging, for each SpadeBudget. In a `plain` action, a dwelling may also go on home
// terrain as it is.
struct SpadeReaches {
  std::array<std::array<std::array<ColorPlanes, kMostSpadesToBuild + 2>, kMaxSpades + 1>, 2> table;

  [[nodiscard]] constexpr const ColorPlanes& at(SpadeBudget budget, bool plain) const noexcept {
    return table[plain ? 1 : 0][std::min(budget.spades, kMaxSpades)]
                [1 + std::min(budget.with_dwelling, kMostSpadesToBuild)];
  }

  constexpr void allow(int from, int to, bool is_home, int least) noexcept {
    for (int plain = from == to ? 1 : 0; plain < 2; ++plain) {
      for (int spades = least; spades <= kMaxSpades; ++spades) {
        for (int to_build = -1; to_build <= kMostSpadesToBuild; ++to_build) {
          ColorPlanes& open = table[plain][spades][1 + to_build];
          if (from != to) open.allow(from, bit(kTransformPlane + to));
          if (is_home && to_build >= least) open.allow(from, kBuildBit);
        }
      }
    }
  }
};

// A constant for each way, since Clang limits the steps that one constant may take.
template <int kWay>
inline constexpr SpadeReaches kReachRoundWheel = [] {
  SpadeReaches reaches{};
  const int home = kWay < kColors ? kWay : kIce;
  for (int from = 0; from < kColors; ++from) {
    for (int to = 0; to <= kIce; ++to) {
      if (to == kIce ? home != kIce : to == from && to != home) continue;
      reaches.allow(from, to, to == home, to == from ? 0 : plain_spades(kWay % kColors, from, to));
    }
  }
  return reaches;
}();

// By home colour, and then by an ice faction's colour.
inline constexpr auto kSpadeReach = []<int... kWays>(std::integer_sequence<int, kWays...>) {
  return std::array{kReachRoundWheel<kWays>...};
}(std::make_integer_sequence<int, 2 * kColors>{});

TM_INLINE const SpadeReaches& spade_reach(const Player& player) noexcept {
  const SpadeReaches* wheel = &kSpadeReach[is_icy(player) ? kColors + player.color : player.home];
  return *ask<&Abilities::spade_reach>(player.faction, wheel);
}

TM_INLINE LandscapeSite landscape_site(const Player& player) noexcept {
  return ask<&Abilities::landscape_site>(player.faction, LandscapeSite::kTransformed);
}

TM_INLINE bool has_dwelling_piece(const Player& player) noexcept {
  return ask<&Abilities::has_dwelling>(player.faction, player.built[kDwelling] < kPieces[kDwelling],
                                       player);
}

inline bool has_landscape_piece(const State& state, const Player& player) noexcept {
  const FactionBoard& faction = player.board();
  return plays_with(state, kLandscapes) && faction.landscape != Landscape::kNone &&
         (faction.family == Family::kBase || !plays_with(state, kFirstLandscapeRules));
}

inline bool may_place_landscape(const State& state, const Player& player) noexcept {
  const FactionBoard& faction = player.board();
  if (state.phase != Phase::kActions || player.has_landscape() ||
      !has_landscape_piece(state, player)) {
    return false;
  }
  return !state.rules.has(kLandscapePrerequisites) ||
         player.built[faction.prerequisite.building] >= faction.prerequisite.count;
}

// The landscape plane, if the landscape may go on a hex that becomes home terrain.
TM_INLINE std::uint32_t landscape_bit(const State& state, const Player& player) noexcept {
  if (!plays_with(state, kLandscapes)) return 0;
  const bool on_land = landscape_site(player) == LandscapeSite::kTransformed;
  return on_land && may_place_landscape(state, player) ? kLandscapeBit : 0;
}

TM_INLINE SpadeBudget budget_of(const Player& player, unsigned lanes, bool may_buy) noexcept {
  const int in_hand = player.owed.spades;
  const bool dwelling = (lanes & bit(kDwellingLane)) != 0 && has_dwelling_piece(player);
  if (!may_buy) lanes = 0;
  const int with_dwelling = std::countr_one((lanes >> (kDwellingLane + 1)) & 7U);
  return {in_hand + std::countr_one((lanes >> (kSpadeLane + 1)) & 31U),
          dwelling ? in_hand + with_dwelling : -1};
}

template <typename Writer>
TM_INLINE void list_by_table(Writer& groups, const State& state, const Player& player,
                             Bitboard hexes, SpadeBudget budget, bool plain) noexcept {
  groups.add_by_color(state, hexes, *held_in_register(&spade_reach(player).at(budget, plain)));
}

// The general case, colour by colour: spades bought apart, a limit on hexes left off home, the
// Driller, landscapes. `hexes` lie all beside the Driller or all away from it.
TM_OUTLINE void list_by_path(const Listing& __restrict list, Bitboard hexes, SpadeBudget budget,
                             bool drilled) noexcept {
  const State& state = list.state;
  const Player& player = list.player;
  const Digging& digging = state.turn.digging;
  const int least = digging.bought != 0 ? player.owed.spades : 0;
  const bool home_only = digging.off_home != kNoHex && !plays_with(state, kLooseMultiSpade);
  const std::uint32_t landscape = landscape_bit(state, player);
  GroupWriter groups(list.moves);
  for (int from = 0; from < kColors; ++from) {
    if ((state.terrain[from] & hexes).none()) continue;
    std::uint32_t planes = 0;
    unsigned targets =
        spade_reach(player).at({kMaxSpades, -1}, false).planes[from] >> kTransformPlane;
    for (; targets != 0; targets &= targets - 1) {
      const auto to = static_cast<Terrain>(std::countr_zero(targets));
      const int spades = path_spades(state, player, static_cast<Terrain>(from), to, drilled);
      if (spades < least || spades > budget.spades || (home_only && to != player.home)) continue;
      planes |= bit(kTransformPlane + int{to});
      if (to == player.home) planes |= landscape | (spades <= budget.with_dwelling ? kBuildBit : 0);
    }
    groups.add(state.terrain[from] & hexes, planes);
  }
}

// Transformations of `hexes`, and if the action is a `plain` one, dwellings on those that are home.
TM_OUTLINE void list_spade_work(const Listing& __restrict list, Bitboard hexes, SpadeBudget budget,
                                bool plain) noexcept {
  const State& state = list.state;
  const Player& player = list.player;
  const Digging& digging = state.turn.digging;
  if (plain && budget.with_dwelling >= 0) {
    list_hexes(list, hexes & state.terrain[player.home], kBuildBit);
  }
  if (budget.spades == 0) return;
  if (digging.bought == 0 && digging.off_home == kNoHex &&
      !plays_with(state, kLandscapes | kLooseDig)) {
    GroupWriter groups(list.moves);
    list_by_table(groups, state, player, hexes, budget, false);
    return;
  }
  const Bitboard drilled = hexes & driller_hexes(list.board, state, player);
  list_by_path(list, hexes - drilled, budget, false);
  if (drilled.any()) list_by_path(list, drilled, budget, true);
}

// With the workers and priests of `extra` to pay as well.
TM_INLINE SpadeBudget spade_budget(const Listing& list, const Purse& purse, bool converts,
                                   bool plain, Goods extra = {}) noexcept {
  const Player& player = list.player;
  if (list.state.phase != Phase::kActions) return budget_of(player, 0, false);
  const unsigned lanes =
      converts ? lanes_of<true>(purse, player, extra) : lanes_of<false>(purse, player, extra);
  return budget_of(player, lanes, plain || list.state.turn.digging.may_buy != 0);
}

// The usual transformations and dwellings, for a faction that has more besides.
inline void list_usual_digging(const Listing& list, bool converts, bool plain) noexcept {
  const SpadeBudget budget = spade_budget(list, purse_of(list.player, converts), converts, plain);
  list_spade_work(list, spade_targets(list.board, list.state, list.player), budget, plain);
}

// Every transformation, for the action under way or, if `plain`, for a new one.
template <bool kConverts>
TM_OUTLINE void list_digging(const Listing& __restrict list, bool plain) noexcept {
  const Player& player = list.player;
  if (tell<&Abilities::list_terraform>(player.faction, list, kConverts, plain)) return;
  const SpadeBudget budget = spade_budget(list, purse_of<kConverts>(player), kConverts, plain);
  list_spade_work(list, spade_targets(list.board, list.state, player), budget, plain);
  if (plays_with(list.state, kLandscapes))
    tell<&Abilities::list_landscape>(player.faction, list, budget);
}

TM_INLINE std::uint32_t dwelling_bit(const Player& player, bool converts,
                                     int kept_tokens = 0) noexcept {
  const Purse purse = purse_of(player, converts, kept_tokens);
  const bool payable = can_pay(purse, player.board().dwelling_cost, converts);
  return payable && has_dwelling_piece(player) ? kBuildBit : 0;
}

// Those of `hexes`, which this action has made home, that a dwelling of theirs suits.
inline Bitboard fit_for_dwelling(const Listing& list, Bitboard hexes, bool converts) noexcept {
  const Purse purse = purse_of(list.player, converts);
  for (const Hex hex : Bitboard{hexes}) {
    if (!builds_on(list.player, terrain_of(list.state, hex)) ||
        !can_pay(purse, dwelling_price(list.board, list.state, list.player, hex), converts)) {
      hexes -= Bitboard::of(hex);
    }
  }
  return hexes;
}

// The dwellings that need no transformation.
inline void list_fit_hexes(const Listing& list, bool converts) noexcept {
  const Player& player = list.player;
  Bitboard fit;
  for (int terrain = 0; terrain < kLandTerrains; ++terrain) {
    if (builds_on(player, static_cast<Terrain>(terrain))) fit |= list.state.terrain[terrain];
  }
  list_hexes(list, (fit & player.reach) - list.state.occupied, dwelling_bit(player, converts));
}

// The free river hexes that touch the player's buildings.
inline void list_river_landscape(const Listing& list) noexcept {
  const Bitboard rivers = around(list.player.buildings) & list.board.river;
  list_hexes(list, rivers - list.state.town_marks - list.state.occupied, kLandscapeBit);
}

// Every empty hex of home terrain, in reach or not.
inline void list_home_hexes(const Listing& list, std::uint32_t planes) noexcept {
  list_hexes(list, list.state.terrain[list.player.home] - list.state.occupied, planes);
}

}  // namespace terra::TM_ISA
