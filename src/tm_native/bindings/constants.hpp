// The core's tables and action ids, each group as one Python namespace.
#pragma once

#include "bindings/python_values.hpp"
#include "rules/action.hpp"

namespace terra {

struct Tables {};
struct Ids {};

template <typename Visit>
constexpr void each_field(Tables& /*all*/, Visit visit) {
  visit("factions", kFactionTable);
  visit("bonus_tiles", kBonusTable);
  visit("favor_tiles", kFavorTable);
  visit("town_tiles", kTownTable);
  visit("round_tiles", kRoundTable);
  visit("power_actions", kPowerActionTable);
  visit("conversions", kConversionTable);
  visit("pieces", kPieces);
  visit("starting_vp", kStartingVp);
  visit("cult_top", kCultTop);
  visit("shipping_cost", kShippingCost);
  visit("digging_vp", kDiggingVp);
  visit("jump_vp", kJumpVp);
  visit("fav10_vp", kFav10Vp);
  visit("fav11_vp", kFav11Vp);
  visit("fav12_vp", kFav12Vp);
}

template <typename Visit>
constexpr void each_field(Ids& /*all*/, Visit visit) {
  visit("PASS", id::kPass);
  visit("SPACE", id::kSpace);
  visit("SEND", id::kSend);
  visit("ADVANCE", id::kAdvance);
  visit("BURN", id::kBurn);
  visit("CONVERT", id::kConvert);
  visit("ORDAIN", id::kOrdain);
  visit("DONE", id::kDone);
  visit("LEECH", id::kLeech);
  visit("DECLINE", id::kDecline);
  visit("CAMP_COIN", id::kCampCoin);
  visit("RAVEN_VP", id::kRavenVp);
  visit("FAVOR", id::kFavor);
  visit("TOWN", id::kTown);
  visit("CULT_STEPS", id::kCultSteps);
  visit("USE_KEY", id::kUseKey);
  visit("PAY_CULT", id::kPayCult);
  visit("PICK_COLOR", id::kPickColor);
  visit("UNLOCK", id::kUnlock);
  visit("GIVE_UP", id::kGiveUp);
  visit("GAIN_TOKEN", id::kGainToken);
  visit("REMOVE_TOKEN", id::kRemoveToken);
  visit("FACTION", id::kFaction);
  visit("BID", id::kBid);
  visit("ON_HEX", id::kOnHex);
  visit("DIG", id::kDig);
  visit("DROP_SPADE", id::kDropSpade);
  visit("RESIGN", id::kResign);
  visit("LOOSE_LEECH", id::kLooseLeech);
  visit("STEP_DOWN", id::kStepDown);
  visit("ADJUST", id::kAdjust);
  visit("MOVE_ON", id::kMoveOn);
  visit("PRIVATE_END", id::kPrivateEnd);
}

inline PyObject* tables_to_python(PyObject* type) { return to_python(Tables{}, type); }
inline PyObject* ids_to_python(PyObject* type) { return to_python(Ids{}, type); }

}  // namespace terra
