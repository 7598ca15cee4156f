// Which rules a game is played under.
#pragma once

#include <cstdint>

namespace terra {

// Stored in state bytes: a bit keeps its meaning for good.
enum Option : std::uint32_t {
  kExtraTowns = 1U << 0U,  // TW6 to TW8
  kShippingBonus = 1U << 1U,
  kTempleRoundTile = 1U << 2U,
  kVariableTurnOrder = 1U << 3U,
  kCultistErratum = 1U << 4U,
  kStrictDarklings = 1U << 5U,
  kStrictChaosMagicians = 1U << 6U,
  kStrictLeech = 1U << 7U,
  kIceFactions = 1U << 8U,
  kVolcanoFactions = 1U << 9U,
  kVariableFactions = 1U << 10U,
  kExtraFinalTile = 1U << 11U,
  kLandscapes = 1U << 12U,
  kLandscapePrerequisites = 1U << 13U,
  kKeylessTw8 = 1U << 14U,
  kSpadeRewardsOnUse = 1U << 15U,
  kAnyBowlTokens = 1U << 16U,
  kStartingVp2017 = 1U << 17U,
  kBga = 1U << 18U,  // where Board Game Arena is known to play otherwise

  // Leniencies, which only the replay of an old record turns on.
  kFirstLandscapeRules = 1U << 19U,  // as 0.1.0 played them; state bytes store it inverted
  kLooseAdjustResource = 1U << 20U,
  kManualFav5 = 1U << 21U,
  kLooseMultiSpade = 1U << 22U,
  kLooseDig = 1U << 23U,  // covers loose-build-after-dig too
  kLooseConvertPhase = 1U << 24U,
  kLooseBridgeAdjacency = 1U << 25U,
  kLooseCultLoss = 1U << 26U,
  kMergeIncomePhases = 1U << 27U,
  kLooseLoseCult = 1U << 28U,
  kLooseCultistOrdering = 1U << 29U,
  kLooseDone = 1U << 30U,
  kLooseOrdination = 1U << 31U,  // another conversion does not end the Darklings' right
};

inline constexpr std::uint32_t kLeagueOptions =
    kExtraTowns | kShippingBonus | kTempleRoundTile | kVariableTurnOrder | kCultistErratum |
    kStrictDarklings | kStrictChaosMagicians | kStrictLeech;

enum class Auction : std::uint8_t { kNone, kOpen, kFast };

struct Rules {
  std::uint32_t options = kLeagueOptions;
  Auction auction = Auction::kNone;
  std::uint8_t variable_version = 5;  // 1 to 5: the Riverwalkers' and Shapeshifters' prices
  std::uint16_t spare = 0;

  [[nodiscard]] constexpr bool has(Option option) const noexcept { return (options & option) != 0; }
};

// With auto payment the engine converts for the player and ends the turn.
enum class Payment : std::uint8_t { kExact, kAuto };

}  // namespace terra
