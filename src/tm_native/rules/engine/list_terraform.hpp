// Legal transformations, and the dwellings and landscapes that go with them.
#pragma once

#include "rules/engine/listing.hpp"
#include "rules/engine/prices.hpp"

namespace terra::TM_ISA {

inline constexpr int kMaxSpades = 6;
inline constexpr std::uint32_t kBuildBit = bit(kBuildPlane);
inline constexpr std::uint32_t kLandscapeBit = bit(kLandscapePlane);

// What some spades can do: the transform planes open from each colour, and the colours that they
// can turn into home terrain, a bit each.
struct SpadeReach {
  std::array<std::uint16_t, kColors> planes;
  std::uint16_t to_home;
};

// By the way of digging (a home colour; 7 + an ice faction's colour; 14 for Giants) and spades.
inline constexpr auto kSpadeReach = [] {
  std::array<std::array<SpadeReach, kMaxSpades + 1>, 2 * kColors + 1> table{};
  for (int way = 0; way <= 2 * kColors; ++way) {
    const bool giants = way == 2 * kColors;
    const int anchor = giants ? kFactionTable[kGiants].home : way % kColors;
    const int home = way / kColors == 1 ? kIce : anchor;
    for (int from = 0; from < kColors; ++from) {
      for (int to = 0; to <= kIce; ++to) {
        if (to == from || (to != home && (giants || to == kIce))) continue;
        for (int spades = plain_spades(giants, anchor, from, to); spades <= kMaxSpades; ++spades) {
          set_bits(table[way][spades].planes[from], bit(kTransformPlane + to));
          if (to == home) set_bits(table[way][spades].to_home, bit(from));
        }
      }
    }
  }
  return table;
}();

TM_INLINE const auto& spade_reach(const Player& player) noexcept {
  if (player.has(kTwoSpades)) return kSpadeReach.back();
  return kSpadeReach[player.home == kIce ? kColors + player.color : player.home];
}

TM_INLINE bool has_dwelling_piece(const Player& player) noexcept {
  return player.built[kDwelling] < kPieces[kDwelling];
}

inline bool may_place_landscape(const State& state, const Player& player) noexcept {
  const FactionBoard& faction = player.board();
  if (!state.rules.has(kLandscapes) || state.phase != Phase::kActions ||
      player.landscape != kNoHex || faction.landscape == Landscape::kNone) {
    return false;
  }
  return !state.rules.has(kLandscapePrerequisites) ||
         player.built[faction.prerequisite.building] >= faction.prerequisite.count;
}

// The landscape plane, if the landscape may go on a hex that becomes home terrain.
TM_INLINE std::uint32_t landscape_bit(const State& state, const Player& player) noexcept {
  if (!state.rules.has(kLandscapes)) return 0;
  const Landscape kind = player.board().landscape;
  const bool on_land = kind != Landscape::kChaosPortal && kind != Landscape::kCoralReef;
  return on_land && may_place_landscape(state, player) ? kLandscapeBit : 0;
}

// The spades that a player can muster for one hex: alone, and with a dwelling to pay for as well.
struct SpadeBudget {
  int spades;
  int with_dwelling;  // -1 if there can be no dwelling
};

TM_INLINE SpadeBudget budget_of(const Player& player, unsigned lanes, bool may_buy) noexcept {
  const int in_hand = player.owed.spades;
  const bool dwelling = (lanes & bit(kDwellingLane)) != 0 && has_dwelling_piece(player);
  if (!may_buy) lanes = 0;
  const int with_dwelling = std::countr_one((lanes >> (kDwellingLane + 1)) & 7U);
  return {in_hand + std::countr_one((lanes >> (kSpadeLane + 1)) & 31U),
          dwelling ? in_hand + with_dwelling : -1};
}

// If the action is a `plain` one, a dwelling may also go on home terrain as it is.
TM_INLINE void list_by_table(GroupWriter& groups, const State& state, const Player& player,
                             Bitboard hexes, SpadeBudget budget, bool plain) noexcept {
  const auto& table = spade_reach(player);
  const SpadeReach& reach = table[std::min(budget.spades, kMaxSpades)];
  unsigned builds = 0;
  if (budget.with_dwelling >= 0) {
    builds = table[std::min(budget.with_dwelling, 3)].to_home | (plain ? bit(player.home) : 0);
  }

  for (int from = 0; from < kColors; ++from, builds >>= 1U) {
    groups.add(state.terrain[from] & hexes, reach.planes[from] | (builds & kBuildBit));
  }
}

// The general case, colour by colour: spades bought apart, a limit on hexes left off home, the
// Driller, landscapes. `hexes` lie all beside the Driller or all away from it.
TM_OUTLINE void list_by_path(const Listing& __restrict list, Bitboard hexes, SpadeBudget budget,
                             bool drilled) noexcept {
  const State& state = list.state;
  const Player& player = list.player;
  const Digging& digging = state.turn.digging;
  const int least = digging.bought != 0 ? player.owed.spades : 0;
  const bool home_only = digging.off_home != kNoHex && !state.rules.has(kLooseMultiSpade);
  const std::uint32_t landscape = landscape_bit(state, player);
  GroupWriter groups(list.moves);
  for (int from = 0; from < kColors; ++from) {
    if ((state.terrain[from] & hexes).none()) continue;
    std::uint32_t planes = 0;
    unsigned targets = spade_reach(player)[kMaxSpades].planes[from] >> kTransformPlane;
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
      (state.rules.options & (kLandscapes | kLooseDig)) == 0) {
    GroupWriter groups(list.moves);
    list_by_table(groups, state, player, hexes, budget, false);
    return;
  }
  const Bitboard drilled = hexes & driller_hexes(list.board, state, player);
  list_by_path(list, hexes - drilled, budget, false);
  if (drilled.any()) list_by_path(list, drilled, budget, true);
}

// Every transformation by spades, for the action under way or, if `plain`, for a new one.
template <bool kConverts>
TM_OUTLINE void list_digging(const Listing& __restrict list, bool plain) noexcept {
  const State& state = list.state;
  const Player& player = list.player;
  const Digging& digging = state.turn.digging;
  const bool acting = state.phase == Phase::kActions;
  const bool may_buy = plain || (acting && digging.may_buy != 0);
  const PriceList& prices = price_list(player);
  Purse purse = purse_of<kConverts>(player);
  const SpadeBudget budget =
      budget_of(player, acting ? payable_lanes<kConverts>(purse, prices) : 0, may_buy);
  const Bitboard open = player.reach - state.occupied;
  if (!player.has(kJumps)) {
    list_spade_work(list, open, budget, plain);
    if (state.rules.has(kLandscapes) && player.board().landscape == Landscape::kCoralReef &&
        may_place_landscape(state, player) && budget.spades > 0 &&
        (digging.bought == 0 || player.owed.spades == 1)) {
      const Bitboard rivers = (around(player.buildings) & list.board.river) - state.town_marks;
      list_hexes(list, rivers, kLandscapeBit);
    }
    return;
  }
  const Bitboard near = open & (adjacent(state, player.buildings) | Bitboard::of(digging.jump));
  list_spade_work(list, near, budget, plain);
  const Goods jump = jump_price(state, player);
  if (digging.jump != kNoHex || (!acting && !player.placed(Landscape::kGreatTunnel)) ||
      !can_pay<kConverts>(purse, jump)) {
    return;
  }
  if (player.placed(Landscape::kFlightSchool)) purse.coins += kFlightSchoolCoins;
  const unsigned lanes = acting ? payable_lanes<kConverts>(purse, prices, jump) : 0;
  list_spade_work(list, open - near, budget_of(player, lanes, may_buy), plain);
}

template <bool kConverts>
TM_INLINE std::uint32_t dwelling_bit(const Player& player, int kept_tokens = 0) noexcept {
  const Purse purse = purse_of<kConverts>(player, kept_tokens);
  const bool payable = can_pay<kConverts>(purse, player.board().dwelling_cost);
  return payable && has_dwelling_piece(player) ? kBuildBit : 0;
}

template <bool kConverts>
TM_OUTLINE void list_volcanoes(const Listing& __restrict list) noexcept {
  const Player& player = list.player;
  const bool by_steps = player.has(kPaysCultSteps);
  const int means = by_steps ? std::ranges::max(player.cults) : player.tokens();
  const unsigned homes = home_colors(list.state);
  const Bitboard open = player.reach - list.state.occupied;
  std::array<Bitboard, 2> hexes;  // plain, and on an opponent's home colour
  for (int color = 0; color < kColors; ++color) {
    hexes[(homes >> color) & 1U] |= list.state.terrain[color] & open;
  }
  for (const bool on_home : {false, true}) {
    const int price = volcano_price(player, on_home);
    if (means < price) return;
    list_hexes(list, hexes[on_home ? 1 : 0],
               bit(kTransformPlane + int{kVolcano}) |
                   dwelling_bit<kConverts>(player, by_steps ? 0 : price));
  }
}

// The plain action of a faction that has no spades.
template <bool kConverts>
TM_OUTLINE void list_spadeless(const Listing& __restrict list) noexcept {
  const Player& player = list.player;
  Bitboard fit;
  for (int terrain = 0; terrain < kLandTerrains; ++terrain) {
    if (builds_on(player, static_cast<Terrain>(terrain))) fit |= list.state.terrain[terrain];
  }
  list_hexes(list, (fit & player.reach) - list.state.occupied, dwelling_bit<kConverts>(player));
  if (player.home == kVolcano) list_volcanoes<kConverts>(list);
}

template <bool kConverts>
TM_OUTLINE void list_sandstorm(const Listing& __restrict list) noexcept {
  const State& state = list.state;
  const Player& player = list.player;
  const Bitboard fixed = state.terrain[player.home] | state.terrain[kIce] | state.terrain[kVolcano];
  const Bitboard hexes = (around(player.buildings) & list.board.land) - state.occupied - fixed;
  list_hexes(list, hexes,
             bit(kTransformPlane + int{player.home}) | dwelling_bit<kConverts>(player) |
                 landscape_bit(state, player));
}

}  // namespace terra::TM_ISA
