// The legal actions of a position.
#pragma once

#include "rules/engine/list_choices.hpp"

namespace terra::TM_ISA {

// The power actions within a budget of 0 to 6 power, a bit each.
inline constexpr auto kPowerActionsWithin = [] {
  std::array<std::uint8_t, 7> table{};
  for (int power = 0; power < 7; ++power) {
    for (int space = 0; space < kPowerActions; ++space) {
      if (kPowerActionTable[space].power <= power) set_bits(table[power], bit(space));
    }
  }
  return table;
}();

// The spaces of a faction that bends their rules; `spaces` is what any other would have.
template <bool kConverts>
TM_OUTLINE unsigned unusual_spaces(const State& state, const Player& player,
                                   unsigned spaces) noexcept {
  const Purse purse = purse_of<kConverts>(player);
  const bool stronghold = player.built[kStronghold] != 0;
  if (player.has(kUnlocksTerrain)) spaces &= ~(bit(kAct5) | bit(kAct6) | bit(kActBon1));
  if (player.has(kBuildsBridges) && can_pay<kConverts>(purse, kEngineersBridgeCost)) {
    spaces |= bit(kActE);
  }
  for (int space = 0; player.has(kMastersPower) && space < kPowerActions; ++space) {
    if ((stronghold || (state.power_used & bit(space)) == 0) &&
        can_pay<kConverts>(purse, space_price(state, player, space).goods)) {
      spaces |= bit(space);
    }
  }
  const VariableVersion& version = variable_version(state);
  if (player.has(kShiftsShape) && stronghold &&
      player.shifts < state.player_count + version.shifts_beyond_players) {
    if (purse.power >= version.shift_price) spaces |= bit(version.shift_action);
    if (player.tokens() >= version.shift_price) spaces |= bit(version.shift_action + 1);
  }
  return spaces;
}

template <bool kConverts>
TM_INLINE unsigned open_spaces(const State& state, const Player& player, int power) noexcept {
  static_assert(kBon1 == 0 && kBon2 == 1 && kActBon2 == kActBon1 + 1);
  unsigned own = (bit(player.bonus) & 3U) << kActBon1;
  if (player.has(kFav6)) own |= bit(kActFav6);
  const unsigned granted = unsigned{player.built[kStronghold]} << player.board().stronghold.action;
  own |= granted & ~bit(kNoSpace);
  const unsigned spaces =
      (own & ~player.used) | (kPowerActionsWithin[std::min(power, 6)] & ~state.power_used);
  constexpr std::uint32_t kUnusual =
      kUnlocksTerrain | kBuildsBridges | kMastersPower | kShiftsShape;
  if ((player.board().abilities & kUnusual) == 0) return spaces;
  return unusual_spaces<kConverts>(state, player, spaces);
}

// The plane of an upgrade if it is payable and its piece is free.
TM_INLINE std::uint32_t upgrade_bit(const Player& player, unsigned lanes, Lane lane,
                                    Building building) noexcept {
  return ((lanes >> lane) & (player.built[building] < kPieces[building] ? 1U : 0U)) << building;
}

template <bool kConverts>
TM_INLINE void list_main_actions(const Listing& list) noexcept {
  const State& state = list.state;
  const Player& player = list.player;
  const FactionBoard& faction = player.board();
  const Purse purse = purse_of<kConverts>(player);
  const unsigned lanes =
      payable_lanes<kConverts>(purse, kPriceLists[player.faction][player.digging]);

  std::uint64_t ids = state.round == kRounds ? bit(kNoBonus) : state.bonus_supply;
  ids |= std::uint64_t{open_spaces<kConverts>(state, player, purse.power)} << id::kSpace;
  if (can_pay<kConverts>(purse, kSendPrice)) ids |= std::uint64_t{state.open_slots} << id::kSend;
  if (lanes >= bit(kShippingLane)) {
    const unsigned below_top = (player.shipping < faction.top_shipping ? 1U : 0U) |
                               (player.digging < faction.top_digging ? 2U : 0U);
    ids |= std::uint64_t{(lanes >> kShippingLane) & below_top} << id::kAdvance;
  }
  list.ids(id::kPass, ids);

  const bool ordinary = faction.buys_spades() && !faction.has(kJumps) && player.home != kIce &&
                        (state.rules.options & (kLandscapes | kLooseDig)) == 0;
  if (lanes != 0) {
    GroupWriter groups(list.moves);
    if (const std::uint32_t post = upgrade_bit(player, lanes, kNearPostLane, kTradingPost)) {
      const Bitboard dwellings = player.buildings & state.buildings[kDwelling];
      groups.add((lanes & bit(kLonePostLane)) != 0 ? dwellings : dwellings & state.neighbored,
                 post);
    }
    if ((lanes & bit(kTempleLane)) != 0 || (lanes & bit(kStrongholdLane)) != 0) {
      groups.add(player.buildings & state.buildings[kTradingPost],
                 upgrade_bit(player, lanes, kTempleLane, kTemple) |
                     upgrade_bit(player, lanes, kStrongholdLane, kStronghold));
      groups.add(player.buildings & state.buildings[kTemple],
                 upgrade_bit(player, lanes, kSanctuaryLane, kSanctuary));
    }
    if (ordinary) {
      const SpadeBudget budget = budget_of(player, lanes, true);
      const Bitboard open = player.reach - state.occupied;
      if (budget.spades != 0) {
        list_by_table(groups, state, player, open, budget, bit(player.home));
      } else if (budget.with_dwelling == 0) {
        groups.add(open & state.terrain[player.home], kBuildBit);
      }
    }
  }
  if (ordinary) return;
  if (faction.buys_spades()) {
    list_digging<kConverts>(list, true);
  } else {
    list_spadeless<kConverts>(list);
  }
}

// What a player may do at any point of their own turn.
template <Mode kMode>
TM_INLINE void list_free_actions(const Listing& list) noexcept {
  const Player& player = list.player;
  if constexpr (kMode != Mode::kAuto) list_conversions(list);
  if (player.ordination != 0) {
    list.ids(id::kOrdain, bit(std::min<int>(player.workers, 3)) - 1);
    list.ids(id::kGiveUp, bit(kOrdination));
  }
  if (player.has(kRiverTowns)) {
    list_hexes(list, river_town_sites(list.board, list.state, player), bit(kConnectPlane));
  }
}

// Whether nothing that is open stands in the way of a main action.
template <Mode kMode>
inline bool may_begin_action(const State& state, const Player& player) noexcept {
  Choices choices = state.turn.choices;
  Owed owed = player.owed;
  if constexpr (kMode == Mode::kRecorded) {
    // Ledgers settle rewards late, and the tiles of a double action after both its halves.
    choices.favors = choices.towns = 0;
    owed.cult_steps = owed.tokens = 0;
  }
  return state.turn.actions_left != 0 && !choices.any() && !owed.any();
}

template <Mode kMode>
inline bool may_end_turn(const State& state, const Player& player) noexcept {
  Choices choices = state.turn.choices;
  Owed owed = player.owed;
  bool waits = state.turn.actions_left != 0;
  if constexpr (kMode == Mode::kRecorded) {
    choices.ravens = owed.tokens = 0;
    waits = waits && !state.rules.has(kLooseDone);
  } else {
    waits = waits || (player.ordination != 0 && state.rules.has(kStrictDarklings));
  }
  return !waits && !choices.any() && !owed.any();
}

// A turn that has begun.
template <Mode kMode>
TM_OUTLINE void list_rest_of_turn(const Listing& list) noexcept {
  constexpr bool kConverts = kMode == Mode::kAuto;
  const State& state = list.state;
  const Player& player = list.player;
  const Turn& turn = state.turn;
  if (turn.choices.any() || turn.held_back != 0) {
    if (list_urgent<kMode>(list)) return;
    list_choices<kConverts>(list);
  }
  if (player.owed.spades != 0) {
    if (turn.digging.hexes_left != 0) list_digging<kConverts>(list, false);
    if (turn.digging.bought == 0) list.ids(id::kGiveUp, bit(kSpades));
  }
  if (player.owed.any()) list_owed<kConverts>(list);
  const bool begins = may_begin_action<kMode>(state, player);
  if (begins) list_main_actions<kConverts>(list);
  // The second half of a double action lists the same dwellings already.
  list_follow_ups<kConverts>(list, !begins);
  list_free_actions<kMode>(list);
  if (may_end_turn<kMode>(state, player)) list.ids(id::kDone, 1);
  // Spades bought apart may turn out to fit no hex. Losing them beats a dead end.
  if ((turn.digging.bought | turn.choices.volcano) != 0 && list.moves.size() == 0) {
    list.ids(id::kGiveUp, bit(kSpades));
  }
}

TM_INLINE void clear_moves(Moves& moves) noexcept {
  moves.common = {};
  moves.group_count = moves.on_hexes = moves.rare_count = 0;
}

template <Mode kMode>
TM_INLINE void list_moves(const Board& board, const State& state, Moves& moves) noexcept {
  clear_moves(moves);
  if (state.phase != Phase::kActions) {
    if (!state.is_over()) {
      list_outside_actions({board, state, state.players[state.current_player], moves});
    }
    return;
  }
  const Listing list{board, state, state.players[state.current_player], moves};
  if (state.turn.started != 0) {
    list_rest_of_turn<kMode>(list);
  } else if (state.offer_count != 0) {
    list_answers(list, state.offers[0]);
  } else if (list.player.owed.any()) {
    list_owed<false>(list);
  } else {
    list_main_actions<kMode == Mode::kAuto>(list);
    list_free_actions<kMode>(list);
  }
}

}  // namespace terra::TM_ISA
