// The core's tables, limits, names and action ids, each group as one Python namespace.
#pragma once

#include <algorithm>

#include "bindings/options.hpp"
#include "bindings/python_values.hpp"
#include "notation/words.hpp"
#include "rules/game.hpp"
#include "rules/printed.hpp"
#include "rules/spaces.hpp"

namespace terra {

struct Tables {};
struct Ids {};
struct Limits {};
struct Codes {};
struct Constants {};

template <typename Visit>
constexpr void each_field(SpecialAction& it, Visit visit) {
  visit("price", it.price);
  visit("goods", it.goods);
  visit("spades", it.spades);
  visit("bridges", it.bridges);
  visit("cult_steps", it.cult_steps);
}

namespace notation {
template <typename Visit>
constexpr void each_field(Rate& it, Visit visit) {
  visit("price", it.price);
  visit("source", it.source);
  visit("gain", it.gain);
  visit("target", it.target);
  visit("coins", it.coins);
}
}  // namespace notation

template <typename Visit>
void each_field(Tables& /*all*/, Visit visit) {
  visit("factions", kFactionTable);
  visit("bonus_tiles", printed_bonus_tiles());
  visit("favor_tiles", printed_favor_tiles());
  visit("town_tiles", kTownTable);
  visit("round_tiles", kRoundTable);
  visit("power_actions", kPowerActionTable);
  visit("spaces", kSpaceTable);
  std::array<notation::Rate, kConversions> rates;
  std::ranges::transform(kConversionTable, rates.begin(), notation::rate_of);
  visit("rates", rates);
}

template <typename Visit>
constexpr void each_field(Ids& /*all*/, Visit visit) {
  visit("DONE", id::kDone);
  visit("LEECH", id::kLeech);
  visit("DECLINE", id::kDecline);
  visit("CAMP_COIN", id::kCampCoin);
  visit("STOP", id::kStop);
  visit("ON_HEX", id::kOnHex);
  visit("DIG", id::kDig);
  visit("DROP_SPADE", id::kDropSpade);
  visit("RESIGN", id::kResign);
  visit("ADJUST", id::kAdjust);
  visit("MOVE_ON", id::kMoveOn);
}

template <typename Visit>
void each_field(Limits& /*all*/, Visit visit) {
  visit("MIN_PLAYERS", kMinPlayers);
  visit("MAX_PLAYERS", kMaxPlayers);
  visit("USUAL_PLAYERS", Setup{}.players);
  visit("ROUNDS", kRounds);
  visit("ROWS", kRows);
  visit("COLUMNS", kColumns);
  visit("CULT_TOP", kCultTop);
  visit("COLORS", kColors);
  visit("POWER_ACTIONS", kPowerActions);
  visit("PRICE", kMaxPrice);
  visit("STARTING_VP", kMaxStartingVp);
  visit("USUAL_VP", kStartingVp);
  visit("VARIABLE_VERSIONS", kVariableVersions.size());
  visit("SLOT_STEPS", kSlotSteps);
  visit("BRIDGE_SPANS", kBridgeSpans);
}

// What stands for nothing, and the names of VpSource, Grant, OfferFlag, EffectKind, Asset and
// Extra in order.
template <typename Visit>
constexpr void each_field(Codes& /*all*/, Visit visit) {
  visit("NO_HEX", kNoHex);
  visit("NOBODY", kNobody);
  visit("NO_FACTION", kNoFaction);
  visit("NO_BID", kNoBid);
  visit("NO_TERRAIN", kNoTerrain);
  visit("NOT_GIVEN", Holdings::kNotGiven);
  visit("NO_HOLDINGS", Holdings{});
  std::array<bool, kFactions> is_expansion{};
  std::ranges::transform(kFactionTable, is_expansion.begin(),
                         [](const FactionBoard& it) { return it.family != Family::kBase; });
  visit("NEEDS_FIRE_AND_ICE", is_expansion);
  visit("VP_SOURCES",
        std::array{"start", "round_tile", "bonus_tile", "favor_tile", "town", "advance", "faction",
                   "leech", "cults", "network", "final_tile", "resources"});
  visit("GRANTS",
        std::array{"none",        "dwelling",    "trading_post", "sandstorm",   "two_steps",
                   "color",       "swap",        "treasure",     "move_tokens", "return_favor",
                   "lift_bridge", "move_bridge", "river_tokens", "spade",       "second_bonus",
                   "level",       "take_piece",  "return_piece", "flow_start",  "flow",
                   "flow_bridge"});
  visit("OFFER_FLAGS", std::array{"counts", "taken", "refused", "late", "camp", "same_build"});
  visit("EFFECTS", std::array{"paid", "gained", "burned", "scored", "opened", "forfeited", "began",
                              "transformed", "built"});
  visit("EVENTS", std::array{"offer", "accepted", "all_declined", "cult_bonus", "income", "fire",
                             "water", "earth", "air", "network", "final_tile", "resources"});
  visit("ASSETS", std::array{"coins", "workers", "priests", "power", "tokens", "steps", "spades"});
  visit("EXTRAS",
        std::array{"shipping", "digging", "portal", "color", "new_landscape", "power_due"});
  visit("GOODS", notation::kGoodNames);
  visit("BENEFITS", notation::kBenefitNames);
  visit("PIECE_PLACES", notation::kPiecePlaces);
}

template <typename Visit>
void each_field(Constants& /*all*/, Visit visit) {
  visit("ids", Ids{});
  visit("limits", Limits{});
  visit("codes", Codes{});
  visit("options", Options{});
}

inline PyObject* tables_to_python(PyObject* type) { return to_python(Tables{}, type); }
inline PyObject* constants_to_python(PyObject* type) { return to_python(Constants{}, type); }

}  // namespace terra
