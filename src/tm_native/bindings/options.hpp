// The bits of terra::Option by the names that `Rules` gives them.
#pragma once

#include "bindings/python_values.hpp"
#include "rules/options.hpp"

namespace terra {

struct MiniExpansions {};
struct FireAndIce {};
struct Switches {};
struct Leniencies {};
struct Options {};

// The bit in Rules::all_options().
constexpr std::uint64_t wide(MoreOption option) noexcept {
  return Rules{.options = 0, .more = option}.all_options();
}

template <typename Visit>
constexpr void each_field(MiniExpansions& /*all*/, Visit visit) {
  visit("town-tiles", kExtraTowns);
  visit("shipping-bonus", kShippingBonus);
  visit("temple-scoring-tile", kTempleRoundTile);
}

template <typename Visit>
constexpr void each_field(FireAndIce& /*all*/, Visit visit) {
  visit("ice", kIceFactions);
  visit("volcano", kVolcanoFactions);
  visit("variable", kVariableFactions);
}

template <typename Visit>
constexpr void each_field(Switches& /*all*/, Visit visit) {
  visit("variable_turn_order", kVariableTurnOrder);
  visit("errata_cultist_power", kCultistErratum);
  visit("strict_darkling_sh", kStrictDarklings);
  visit("strict_chaosmagician_sh", kStrictChaosMagicians);
  visit("strict_leech", kStrictLeech);
  visit("final_scoring", kExtraFinalTile);
  visit("landscapes", kLandscapes);
  visit("landscape_prerequisites", kLandscapePrerequisites);
  visit("keyless_tw8", kKeylessTw8);
  visit("spade_rewards_on_use", kSpadeRewardsOnUse);
  visit("any_bowl_tokens", kAnyBowlTokens);
  visit("starting_vp_2017", kStartingVp2017);
  visit("bga", kBga);
  visit("fan_factions", wide(kFanFactions));
  visit("older_fan_boards", wide(kOlderFanBoards));
}

template <typename Visit>
constexpr void each_field(Leniencies& /*all*/, Visit visit) {
  visit("first-landscape-rules", kFirstLandscapeRules);
  visit("loose-adjust-resource", kLooseAdjustResource);
  visit("manual-fav5", kManualFav5);
  visit("loose-multi-spade", kLooseMultiSpade);
  visit("loose-dig", kLooseDig);
  visit("loose-convert-phase", kLooseConvertPhase);
  visit("loose-bridge-adjacency", kLooseBridgeAdjacency);
  visit("loose-cult-loss", kLooseCultLoss);
  visit("merge-income-phases", kMergeIncomePhases);
  visit("loose-lose-cult", kLooseLoseCult);
  visit("loose-cultist-ordering", kLooseCultistOrdering);
  visit("loose-done", kLooseDone);
  visit("loose-ordination", kLooseOrdination);
  visit("loose-bridge-move", wide(kLooseBridgeMove));
  visit("loose-floor-coin", wide(kLooseFloorCoin));
}

template <typename Visit>
constexpr void each_field(Options& /*all*/, Visit visit) {
  visit("mini_expansions", MiniExpansions{});
  visit("fire_and_ice", FireAndIce{});
  visit("switches", Switches{});
  visit("leniencies", Leniencies{});
}

}  // namespace terra
