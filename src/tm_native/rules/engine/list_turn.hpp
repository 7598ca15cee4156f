// The legal actions of a position.
#pragma once

#include "rules/engine/list_choices.hpp"

namespace terra::TM_ISA {

// The power actions within a budget, a bit each. It covers all that two bowls can hold.
inline constexpr auto kPowerActionsWithin = [] {
  std::array<std::uint8_t, 512> table{};
  for (int power = 0; power < std::ssize(table); ++power) {
    for (int space = 0; space < kPowerActions; ++space) {
      if (kPowerActionTable[space].power <= power) set_bits(table[power], bit(space));
    }
  }
  return table;
}();

TM_INLINE unsigned power_actions_within(int power) noexcept { return kPowerActionsWithin[power]; }

TM_INLINE unsigned usual_spaces(const State& state, const Player& player, int power) noexcept {
  static_assert(kBon1 == 0 && kBon2 == 1 && kActBon2 == kActBon1 + 1);
  unsigned own = ((bit(player.bonus) | bit(second_bonus(player))) & 3U) << kActBon1;
  own |= (player.favors & bit(kFav6)) << (int{kActFav6} - kFav6);
  if (player.built[kStronghold] != 0)
    own |= bit64(player.board().stronghold.action) % bit(kFirstFanSpace);
  return (own & ~player.used) | (power_actions_within(power) & ~state.power_used);
}

template <bool kConverts>
TM_INLINE unsigned open_spaces(const State& state, const Player& player,
                               const Purse& purse) noexcept {
  const unsigned usual = usual_spaces(state, player, purse.power);
  return ask<&Abilities::spaces>(player.faction, usual, state, player, purse, kConverts, usual);
}

TM_INLINE bool may_upgrade(const Player& player, unsigned lanes, Lane lane,
                           Building building) noexcept {
  return (lanes & bit(lane)) != 0 && player.built[building] < kPieces[building];
}

// A special action of a fan faction, if it is theirs to take and they can pay.
inline void list_own_space(const Listing& list, bool converts, Space space) noexcept {
  const Player& player = list.player;
  const SpecialAction& action = kSpaceTable[space];
  if (action.once && (player.built[kStronghold] == 0 || (player.used & used_bit(space)) != 0))
    return;
  if (can_pay(purse_of(player, converts), action.price, converts))
    list_id(list, space_action(space));
}

// Kind by kind, for those who cannot upgrade every building, or pay less beside a neighbour.
TM_OUTLINE void list_own_upgrades(const Listing& list, bool converts) noexcept {
  const auto& [board, state, player, moves] = list;
  const Purse purse = purse_of(player, converts);
  const Bitboard near =
      ask<&Abilities::neighbored>(player.faction, state.neighbored, board, state, player);
  for (const Building to : {kTradingPost, kTemple, kStronghold, kSanctuary}) {
    const Goods price = player.board().cost(to);
    if (player.built[to] == kPieces[to] || !can_pay(purse, price, converts)) continue;
    Bitboard hexes = player.buildings & state.buildings[kUpgradedFrom[to]];
    hexes &= ask<&Abilities::upgradable>(player.faction, hexes, board, state, player, to);
    const bool is_dearer_alone =
        to == kTradingPost || bends<&Abilities::neighbored>(player.faction);
    if (is_dearer_alone && !can_pay(purse, without_neighbor(price), converts)) hexes &= near;
    list_hexes(list, hexes, bit(to));
  }
}

// `lanes` is what the player can pay for.
template <typename Writer>
TM_INLINE void list_upgrades(Writer& groups, const State& state, const Player& player,
                             unsigned lanes) noexcept {
  const Bitboard own = player.buildings;
  if (may_upgrade(player, lanes, kNearPostLane, kTradingPost)) {
    const Bitboard dwellings = own & state.buildings[kDwelling];
    const bool anywhere = (lanes & bit(kLonePostLane)) != 0;
    groups.add(anywhere ? dwellings : dwellings & state.neighbored, bit(kTradingPost));
  }
  if (player.built[kTradingPost] != 0) {
    groups.add(
        own & state.buildings[kTradingPost],
        (may_upgrade(player, lanes, kTempleLane, kTemple) ? bit(kTemple) : 0) |
            (may_upgrade(player, lanes, kStrongholdLane, kStronghold) ? bit(kStronghold) : 0));
  }
  if (may_upgrade(player, lanes, kSanctuaryLane, kSanctuary)) {
    groups.add(own & state.buildings[kTemple], bit(kSanctuary));
  }
}

template <bool kConverts, bool kPlayout>
TM_INLINE void list_main_inline(const Board& board, const State& state, const Player& player,
                                Moves& __restrict moves) noexcept {
  const FactionBoard& faction = player.board();
  const Purse purse = purse_of<kConverts>(player);
  std::uint64_t ids = state.round == kRounds ? bit(kNoBonus) : state.bonus_supply;
  if (can_pay_priest<kConverts>(purse)) ids |= std::uint64_t{state.open_slots} << id::kSend;
  ids |= std::uint64_t{open_spaces<kConverts>(state, player, purse)} << id::kSpace;
  const unsigned lanes = lanes_of<kConverts>(purse, player);
  if (lanes >= bit(kShippingLane) && (!kFans || packed(faction.shipping_cost) != 0)) {
    const unsigned below_top = (player.shipping < faction.top_shipping ? 1U : 0U) |
                               (player.digging < faction.top_digging ? 2U : 0U);
    ids |= std::uint64_t{(lanes >> kShippingLane) & below_top} << id::kAdvance;
  }
  moves.common[0] |= ids;

  const bool digs_as_usual = !bends<&Abilities::list_terraform>(player.faction) &&
                             !plays_with(state, kLandscapes | kLooseDig) && !is_icy(player);
  const bool upgrades_as_usual = !bends<&Abilities::upgradable>(player.faction) &&
                                 !bends<&Abilities::neighbored>(player.faction);
  if (kFans && player.faction >= kFirstFanFaction) {
    tell<&Abilities::list_actions>(player.faction, Listing{board, state, player, moves}, kConverts);
    if (!upgrades_as_usual) list_own_upgrades({board, state, player, moves}, kConverts);
  }
  if (lanes != 0) {
    GroupWriter<!kPlayout> groups(moves);
    if (upgrades_as_usual) list_upgrades(groups, state, player, lanes);
    if (digs_as_usual) {
      const SpadeBudget budget = budget_of(player, lanes, true);
      const Bitboard open = player.reach - state.occupied;
      if (budget.spades != 0) {
        list_by_table(groups, state, player, open, budget, true);
      } else if (budget.with_dwelling == 0) {
        groups.add(open & state.terrain[player.home], kBuildBit);
      }
    }
  }
  // A landscape may bring what makes a dwelling payable.
  if (!digs_as_usual &&
      (lanes != 0 || (kExpansions && (player.has_landscape() || !faction.buys_spades())))) {
    list_digging<kConverts>({board, state, player, moves}, true);
  }
}

template <bool kConverts>
TM_OUTLINE void list_main_actions(const Board& board, const State& state, const Player& player,
                                  Moves& __restrict moves) noexcept {
  list_main_inline<kConverts, false>(board, state, player, moves);
}

// What a player may do at any point of their own turn.
template <Mode kMode>
TM_INLINE void list_free_actions(const Listing& list) noexcept {
  if constexpr (kMode != Mode::kAuto) {
    list_conversions(list);
  } else {
    list_deliberate_conversions(list);
  }
  tell<&Abilities::list_free_actions>(list.player.faction, list);
}

// Whether nothing that is open stands in the way of a main action.
template <Mode kMode>
inline bool may_begin_action(const State& state, const Player& player) noexcept {
  Choices choices = state.turn.choices;
  Owed owed = player.owed;
  if constexpr (kMode == Mode::kRecorded) {
    // Ledgers settle rewards late, and the tiles of a double action after both its halves.
    choices.favors = choices.towns = 0;
    if (choices.grant == Grant::kTwoSteps) choices.grant = Grant::kNone;
    owed = {.spades = owed.spades};
  }
  return state.turn.actions_left != 0 && !choices.any() && !owed.any();
}

template <Mode kMode>
inline bool may_end_turn(const State& state, const Player& player) noexcept {
  Choices choices = state.turn.choices;
  Owed owed = player.owed;
  bool waits = state.turn.actions_left != 0;
  if constexpr (kMode == Mode::kRecorded) {
    if (player.faction < kFirstFanFaction) choices.ravens = owed.tokens = 0;
    waits = waits && !plays_with(state, kLooseDone);
  } else {
    waits = waits || (player.ordination != 0 && state.rules.has(kStrictDarklings));
  }
  return !waits && !choices.any() && !owed.any();
}

// A turn that has begun.
template <Mode kMode>
TM_OUTLINE void list_rest_of_turn(const Listing& __restrict list) noexcept {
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
  if (begins) list_main_actions<kConverts>(list.board, state, player, list.moves);
  // The second half of a double action lists the same dwellings already.
  list_follow_ups<kConverts>(list, !begins);
  if (!state.has_passed(state.turn_player)) {
    list_free_actions<kMode>(list);
  } else if (!kConverts) {
    list_conversions(list);
  }
  if (may_end_turn<kMode>(state, player)) list.ids(id::kDone, 1);
  // Spades bought apart may turn out to fit no hex. Losing them beats a dead end.
  if ((turn.digging.bought | turn.choices.volcano) != 0 && list.moves.size() == 0) {
    list.ids(id::kGiveUp, bit(kSpades));
  }
}

TM_INLINE bool converts_between_rounds(const State& state, const Player& player) noexcept {
  return plays_with(state, kBga) && state.phase == Phase::kCultBonus && player.owed.spades != 0;
}

TM_INLINE void clear_moves(Moves& moves) noexcept {
  moves.common = {};
  moves.group_count = moves.on_hexes = moves.rare_count = 0;
}

// A playout gains by having the commonest case inline.
template <Mode kMode, bool kPlayout = false>
TM_INLINE void list_moves(const Board& board, const State& state, Moves& moves) noexcept {
  clear_moves(moves);
  if (state.is_over()) return;
  const Player& player = player_at(state, state.current_player);
  // A Listing for each case: one that is handed to a call must be written to memory.
  if (state.phase != Phase::kActions) {
    list_outside_actions({board, state, player, moves});
    if (kMode != Mode::kAuto && converts_between_rounds(state, player))
      list_conversions({board, state, player, moves});
  } else if (state.turn.started != 0) {
    list_rest_of_turn<kMode>({board, state, player, moves});
  } else if (state.offer_count != 0) {
    list_answers({board, state, player, moves}, state.offers[0]);
  } else if (player.owed.any()) {
    list_owed<false>({board, state, player, moves});
  } else {
    if constexpr (kPlayout) {
      list_main_inline<kMode == Mode::kAuto, true>(board, state, player, moves);
    } else {
      list_main_actions<kMode == Mode::kAuto>(board, state, player, moves);
    }
    list_free_actions<kMode>({board, state, player, moves});
  }
}

}  // namespace terra::TM_ISA
