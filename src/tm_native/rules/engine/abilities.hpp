// The hooks: every place where a faction may depart from the usual rules. A faction's file in
// rules/factions/ fills in those that it needs, and the engine names no faction.
//
// A call compiles to a comparison with each faction that has the hook, and to nothing if none has.
#pragma once

#ifndef TM_WHOLE_ENGINE
#error "include rules/engine.hpp: the engine's parts need the factions' hooks, which need them"
#endif

#include "rules/engine/trace.hpp"

namespace terra::TM_ISA {

// A source that defines TM_CLASSIC gets an engine for the 14 base factions and kClassicOptions
// alone, so that most games pay nothing for the rest.
#ifdef TM_CLASSIC
inline constexpr bool kExpansions = false;
#else
inline constexpr bool kExpansions = true;
#endif
inline constexpr bool kFans = kExpansions;

// Whether any of these options is on.
TM_INLINE bool plays_with(const State& state, std::uint32_t options) noexcept {
  return (state.rules.options & options & (kExpansions ? ~0U : kClassicOptions)) != 0;
}

TM_INLINE bool is_icy(const Player& player) noexcept { return kExpansions && player.home == kIce; }

// The Extra bits of the turn.
TM_INLINE unsigned extras_of(const State& state) noexcept {
  return kExpansions ? state.turn.digging.extras : 0;
}

struct Listing;
struct Purse;
struct SpadeBudget;
struct SpadeReaches;

enum class LandscapeSite : std::uint8_t {
  kTransformed,  // a hex that the action makes home terrain
  kRiver,
  kAnyHome,  // any empty hex of home terrain, once the faction has opened kExtraPortal
};

// Which conversion a faction makes for each purpose.
struct Rates {
  Conversion coins = kPowerToCoin, workers = kPowerToWorker, priests = kPowerToPriest;
  Conversion retire = kPriestToWorker;
};

// The most that a valid position may hold of what only some factions have.
struct Bounds {
  int least_range = 0, range = 0;
  int least_counter = 0, counter = 0;
  int owed_tokens = 0, owed_unlocks = 0;
  int ravens = 0, cult_due = 0;
  unsigned extras = 0;
  bool unlocks_colors = false, changes_home = false;
  bool marks_colors = false;
  unsigned grants = 0;  // besides those of their special actions, a bit each
  int more_dwellings = 0;
  bool keeps_data = false;  // in Player::own
  bool builds_on_rivers = false;
  const char* counter_name = "holdings";  // the field of a position that gives it
};

// Hooks named on_... add to what happens. The others answer in place of the usual rule.
// `converts` says whether auto payment may convert to meet a price.
struct Abilities {
  // Set-up
  Bitboard (*start_ground)(const Board&) = nullptr;   // where the first dwellings may go
  void (*on_start)(const Rules&, Player&) = nullptr;  // with the starting stock and VP
  void (*on_color)(Player&, Terrain) = nullptr;
  int (*starting_favors)() = nullptr;
  void (*on_seated)(const Play&, Seat) = nullptr;  // once every seat has its faction
  int (*extra_bonus_tiles)() = nullptr;
  bool (*has_start_choice)(const Player&) = nullptr;  // before the first dwellings
  bool (*list_start)(const Listing&) = nullptr;       // returns whether it has listed all
  void (*on_first_dwelling)(Player&) = nullptr;

  // Gains
  int (*priest_pieces)(const Player&) = nullptr;
  void (*gain_priests)(Trace, Player&, int priests) = nullptr;
  void (*gain_spades)(Trace, Player&, int spades) = nullptr;
  void (*gain_shipping)(const Play&, Seat) = nullptr;  // a town tile's level
  void (*gain_stronghold_power)(const Play&, Player&) = nullptr;
  void (*on_income)(Trace, Player&) = nullptr;  // before it
  void (*on_cult_top)(Trace, Player&) = nullptr;
  unsigned (*conversions)(const Player&) = nullptr;  // their own that they can pay, a bit each
  int (*credit)(const Player&) = nullptr;            // coins that auto payment can get for VP
  Goods (*income)(const Player&, Goods usual) = nullptr;
  void (*on_gain)(Player&, Goods) = nullptr;  // of coins, workers and priests
  void (*on_tile_coins)(const Play&, Player&, int coins) = nullptr;  // from a bonus tile
  void (*on_favor)(const Play&, Player&) = nullptr;
  bool (*forgoes_cult_bonus)() = nullptr;
  int (*cult_power)(const State&, int usual) = nullptr;
  void (*reward_bought_spades)(const Play&, Player&, int spades) = nullptr;  // and no round tile's
  Bonus (*second_bonus)(const Player&) = nullptr;
  int (*free_leech)() = nullptr;  // the power that an offer gives for no VP

  // Paying
  int (*spare_vp)(const Player&) = nullptr;  // that they may pay
  void (*pay_vp_floor)(Player&, int steps) = nullptr;
  void (*burn)(Trace, Player&, int times) = nullptr;
  int (*burnable)(const Player&) = nullptr;  // the power that burning can give
  Rates (*rates)(const Player&) = nullptr;   // the conversions that replace the usual
  unsigned (*own_conversions)(const State&, const Player&,
                              bool converts) = nullptr;  // see list_conversions()

  // The map
  Terrain (*home_color)(const Player&) = nullptr;  // as opponents' prices see it
  Bitboard (*reach_from)(const Board&, const State&, const Player&, int shipping, Hex) = nullptr;
  Bitboard (*cult_bonus_reach)(const State&, const Player&) = nullptr;
  Bitboard (*network_links)(const Board&, const State&, const Player&,
                            Hex) = nullptr;  // besides the usual
  Bitboard (*river_links)(const Board&, const State&,
                          const Player&) = nullptr;                // that join their towns
  Bitboard (*town_pieces)(const Board&, const Player&) = nullptr;  // that a town check counts
  Bitboard (*land_bridge_ends)(const Player&) = nullptr;
  int (*towns_earned)(const State&, const Player&, Bitboard town, int usual) = nullptr;
  LandscapeSite (*landscape_site)() = nullptr;
  Bitboard (*conduits)(const State&) = nullptr;  // river hexes through which their groups hold
  Bitboard (*offered_afar)(const Board&, const State&,
                           Hex built) = nullptr;  // besides the adjacent
  Bitboard (*further_reach)(const Board&, const State&,
                            const Player&) = nullptr;  // of these spades
  int (*strength)(Bitboard hexes) = nullptr;
  int (*town_strength_bonus)(const Player&, Bitboard group) = nullptr;
  Bitboard (*double_pieces)(const State&) = nullptr;  // of which a town counts one twice
  Bitboard (*town_sites)(const State&, Bitboard group) = nullptr;  // for those who choose one
  unsigned (*start_colors)(const Player&) = nullptr;     // all that they took, and count as home
  unsigned (*dwelling_colors)(const Player&) = nullptr;  // in place of their home
  Terrain (*next_color)(const Player&) = nullptr;        // that `build` makes of any other
  bool (*has_dwelling)(const Player&) = nullptr;
  Bitboard (*upgradable)(const Board&, const State&, const Player&, Building to) = nullptr;
  Bitboard (*neighbored)(const Board&, const State&,
                         const Player&) = nullptr;  // any building is cheaper

  // Prices
  int (*spades_for)(Terrain from, Terrain to) = nullptr;  // in place of the wheel
  const SpadeReaches* (*spade_reach)() = nullptr;         // the same, as a table
  Bitboard (*spade_discount)(const Board&, const State&, const Player&) = nullptr;  // one fewer
  void (*price_jump)(const Board&, const State&, const Player&, Hex, Price&) = nullptr;
  int (*jump_coins)(const Player&) = nullptr;  // gained with a jump, in time to pay for it
  Price (*volcano_price)(bool on_home_color, Building piece) = nullptr;
  Goods (*river_landscape_price)() = nullptr;  // in place of a spade
  void (*price_space)(const State&, int space, Price&) = nullptr;
  Goods (*extra_advance_price)(Goods usual) = nullptr;  // of a level that a landscape opens
  Goods (*spade_price)(const Player&) = nullptr;
  int (*spades_saved)(const Player&, Hex) = nullptr;  // if a dwelling follows at once
  Goods (*river_dwelling_price)() = nullptr;

  // Legal actions
  unsigned (*spaces)(const State&, const Player&, const Purse&, bool converts,
                     unsigned usual) = nullptr;
  // For a new action if it is `plain`, else for the spades in hand.
  void (*list_terraform)(const Listing&, bool converts, bool plain) = nullptr;
  void (*list_landscape)(const Listing&, const SpadeBudget&) = nullptr;  // placed by spades
  void (*list_choices)(const Listing&, bool converts) = nullptr;         // for Turn::choices
  void (*list_extras)(const Listing&) = nullptr;                         // for Digging::extras
  void (*list_owed)(const Listing&, bool converts) = nullptr;            // for Player::owed
  void (*list_free_actions)(const Listing&) = nullptr;
  bool (*has_free_action)(const Board&, const State&, const Player&) = nullptr;  // of those
  int (*forced_step)(const Player&) = nullptr;  // an owed choice with one answer, else -1
  void (*list_actions)(const Listing&, bool converts) = nullptr;  // main actions of their own
  unsigned (*barred_favors)(const State&) = nullptr;
  Decision (*decision)(const State&, const Player&) = nullptr;  // of what is owed, or in set-up

  // Effects
  bool (*own_step)(Play&, Seat, Decoded) = nullptr;    // sees every step; true if it has taken it
  void (*after_step)(const Play&, Player&) = nullptr;  // their own, and each payment of a round
  void (*on_turn_end)(Player&) = nullptr;
  void (*take_step)(Play&, Seat, Decoded) = nullptr;  // any action that only they are offered
  void (*on_space)(const Play&, Player&, int space) = nullptr;
  void (*on_building)(const Play&, Player&, Building, Hex) = nullptr;  // not in set-up
  void (*on_landscape)(const Play&, Player&) = nullptr;
  void (*reward_town)(const Play&, Player&) = nullptr;     // in place of the row's VP
  void (*on_offer_taken)(const Play&, Player&) = nullptr;  // once for each of their builds
  void (*close_extras)(const Play&, Player&) = nullptr;    // those still set as the turn ends
  unsigned (*offer_flags)(const Player&, Bitboard beside_builder) = nullptr;

  // Scoring
  int (*pass_vp)(const Player&) = nullptr;          // besides the row's
  int (*extra_dwellings)(const Player&) = nullptr;  // that a bonus tile counts
  bool (*wins_cult_ties)(const Player&) = nullptr;
  std::array<int, 2> (*scored_rounds)(int round) = nullptr;  // whose tiles pay them

  Bounds (*bounds)(const State&, const Player&) = nullptr;  // derived fields may be stale
  // What is wrong with their own data, if anything. All else is valid, and derived fields are
  // fresh.
  const char* (*fault)(const Board&, const State&, const Player&) = nullptr;
  void (*show)(const Player&, Holdings&) = nullptr;
  void (*restore)(const State&, Player&, const Holdings&) = nullptr;  // over their starting data
  void (*errand_hexes)(const State&, std::vector<Hex>&) = nullptr;
};

template <Faction kFaction>
inline constexpr Abilities kAbilities{};

// These three are defined in rules/engine.hpp, after the factions' files.

// Whether the faction has the hook.
template <auto kHook>
TM_INLINE bool bends(Faction faction) noexcept;

// The hook's answer, or else `usual`.
template <auto kHook, typename Result, typename... Arguments>
TM_INLINE Result ask(Faction faction, Result usual, Arguments&&... arguments);

// Calls the hook, and returns whether the faction has it.
template <auto kHook, typename... Arguments>
TM_INLINE bool tell(Faction faction, Arguments&&... arguments);

inline Bounds bounds_of(const State& state, const Player& player) noexcept {
  return ask<&Abilities::bounds>(player.faction, Bounds{}, state, player);
}

inline Holdings holdings_of(const State& state, const Player& player) noexcept {
  Holdings holdings;
  if (state.phase == Phase::kAuction) {
    Player nomination = player;
    nomination.own = 0;  // which holds bids
    tell<&Abilities::show>(player.faction, nomination, holdings);
    return holdings;
  }
  tell<&Abilities::show>(player.faction, player, holdings);
  return holdings;
}

}  // namespace terra::TM_ISA
