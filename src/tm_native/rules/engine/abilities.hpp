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

struct Listing;
struct Purse;
struct SpadeBudget;
struct SpadeReaches;

enum class LandscapeSite : std::uint8_t {
  kTransformed,  // a hex that the action makes home terrain
  kRiver,
  kAnyHome,  // any empty hex of home terrain, once the faction has opened kExtraPortal
};

// The most that a valid position may hold of what only some factions have.
struct Bounds {
  int least_range = 0, range = 0;
  int counter = 0;
  int owed_tokens = 0, owed_unlocks = 0;
  int ravens = 0, cult_due = 0;
  unsigned extras = 0;
  bool unlocks_colors = false, changes_home = false;
};

// Hooks named on_... add to what happens. The others answer in place of the usual rule.
// `converts` says whether auto payment may convert to meet a price.
struct Abilities {
  // Set-up
  Bitboard (*start_ground)(const Board&) = nullptr;  // where the first dwellings may go
  void (*on_start)(Player&) = nullptr;               // with the starting stock
  void (*on_color)(Player&, Terrain) = nullptr;
  int (*starting_favors)() = nullptr;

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

  // The map
  Terrain (*home_color)(const Player&) = nullptr;  // as opponents' prices see it
  Bitboard (*reach_from)(const Board&, const State&, const Player&, int shipping, Hex) = nullptr;
  Bitboard (*cult_bonus_reach)(const State&, const Player&) = nullptr;
  Bitboard (*network_links)(const Board&, const Player&, Hex) = nullptr;  // besides the usual
  Bitboard (*river_links)(const Board&, const State&,
                          const Player&) = nullptr;                // that join their towns
  Bitboard (*town_pieces)(const Board&, const Player&) = nullptr;  // that a town check counts
  Bitboard (*land_bridge_ends)(const Player&) = nullptr;
  int (*towns_earned)(const State&, const Player&, Bitboard town, int usual) = nullptr;
  LandscapeSite (*landscape_site)() = nullptr;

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

  // Effects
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

  Bounds (*bounds)(const State&, const Player&) = nullptr;  // derived fields may be stale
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

}  // namespace terra::TM_ISA
