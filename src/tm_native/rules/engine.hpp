// The engine and the factions' abilities, joined. Include this, never a part of either.
#pragma once

#define TM_WHOLE_ENGINE

#include "rules/engine/list_turn.hpp"
#include "rules/engine/stand_in.hpp"
#include "rules/engine/step.hpp"
#include "rules/factions/alchemists.hpp"
#include "rules/factions/auren.hpp"
#include "rules/factions/chaos_magicians.hpp"
#include "rules/factions/cultists.hpp"
#include "rules/factions/darklings.hpp"
#include "rules/factions/dwarves.hpp"
#include "rules/factions/engineers.hpp"
#include "rules/factions/fakirs.hpp"
#include "rules/factions/giants.hpp"
#include "rules/factions/halflings.hpp"
#include "rules/factions/mermaids.hpp"
#include "rules/factions/nomads.hpp"
#include "rules/factions/swarmlings.hpp"
#include "rules/factions/witches.hpp"

#ifndef TM_CLASSIC
#include "rules/factions/acolytes.hpp"
#include "rules/factions/architects.hpp"
#include "rules/factions/archivists.hpp"
#include "rules/factions/atlanteans.hpp"
#include "rules/factions/changelings.hpp"
#include "rules/factions/chash_dallah.hpp"
#include "rules/factions/children_of_the_wyrm.hpp"
#include "rules/factions/conspirators.hpp"
#include "rules/factions/djinn.hpp"
#include "rules/factions/dragonlords.hpp"
#include "rules/factions/dynion_geifr.hpp"
#include "rules/factions/enlightened.hpp"
#include "rules/factions/firewalkers.hpp"
#include "rules/factions/geologists.hpp"
#include "rules/factions/goblins.hpp"
#include "rules/factions/ice_maidens.hpp"
#include "rules/factions/kingdom_of_ember.hpp"
#include "rules/factions/prospectors.hpp"
#include "rules/factions/riverwalkers.hpp"
#include "rules/factions/selkies.hpp"
#include "rules/factions/shapeshifters.hpp"
#include "rules/factions/snow_shamans.hpp"
#include "rules/factions/time_travellers.hpp"
#include "rules/factions/treasurers.hpp"
#include "rules/factions/wisps.hpp"
#include "rules/factions/yetis.hpp"
#endif

namespace terra::TM_ISA {

// Compared as types: under sanitizers GCC will not compare an inline function's address.
template <auto kFunction>
inline constexpr bool kIsSet =
    !std::is_same_v<std::integral_constant<decltype(kFunction), kFunction>,
                    std::integral_constant<decltype(kFunction), nullptr>>;

template <auto kHook, int kFaction>
inline constexpr auto kHookOf = kAbilities<static_cast<Faction>(kFaction)>.*kHook;

template <auto kHook, int... kEach>
constexpr std::uint64_t holders_of(std::integer_sequence<int, kEach...> /*factions*/) noexcept {
  return ((kIsSet<kHookOf<kHook, kEach>> ? bit64(kEach) : 0) | ...);
}

// The factions that have the hook, a bit each.
template <auto kHook>
inline constexpr std::uint64_t kHolders =
    holders_of<kHook>(std::make_integer_sequence<int, kFactions>{});

// Through a template argument, so that the call is direct.
template <auto kFunction, typename... Arguments>
TM_INLINE auto call(Arguments&... arguments) {
  return kFunction(arguments...);
}

// `faction` is one of `kAmong`.
template <auto kHook, std::uint64_t kAmong, typename... Arguments>
TM_INLINE auto call_holder(Faction faction, Arguments&... arguments) {
  constexpr int kFirst = std::countr_zero(kAmong);
  if constexpr (!std::has_single_bit(kAmong)) {
    if (faction != kFirst) return call_holder<kHook, kAmong - bit64(kFirst)>(faction, arguments...);
  }
  return call<kHookOf<kHook, kFirst>>(arguments...);
}

template <auto kHook>
TM_INLINE bool bends(Faction faction) noexcept {
  static_assert(kFactions < 63, "kNoFaction is looked up as 63");
  constexpr std::uint64_t kAll = kHolders<kHook>;
  if constexpr (kAll == 0) return false;
  if constexpr (std::has_single_bit(kAll)) return faction == std::countr_zero(kAll);
  if constexpr (std::popcount(kAll) == 2) {
    return faction == std::countr_zero(kAll) || faction == std::bit_width(kAll) - 1;
  }
  return ((kAll >> (faction & 63U)) & 1U) != 0;
}

template <auto kHook, typename Result, typename... Arguments>
TM_INLINE Result ask(Faction faction, Result usual, Arguments&&... arguments) {
  if constexpr (kHolders<kHook> != 0) {
    if (bends<kHook>(faction)) return call_holder<kHook, kHolders<kHook>>(faction, arguments...);
  }
  return usual;
}

template <auto kHook, typename... Arguments>
TM_INLINE bool tell(Faction faction, Arguments&&... arguments) {
  if constexpr (kHolders<kHook> != 0) {
    if (bends<kHook>(faction)) {
      call_holder<kHook, kHolders<kHook>>(faction, arguments...);
      return true;
    }
  }
  return false;
}

}  // namespace terra::TM_ISA
