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

// The options of Rules::more, for which version 1 of the state bytes has no place.
enum MoreOption : std::uint16_t {
  kFanFactions = 1U << 0U,
  kOlderFanBoards = 1U << 1U,  // the Chash Dallah, Enlightened and Goblins as BGA first had them

  // Leniencies
  kLooseBridgeMove = 1U << 2U,  // ACTM may leave a town tile unsupported
  kLooseFloorCoin = 1U << 3U,   // two steps of the Firewalkers' floor may become a coin
};
inline constexpr unsigned kMoreOptions = 2 * kLooseFloorCoin - 1;

inline constexpr std::uint32_t kLeagueOptions =
    kExtraTowns | kShippingBonus | kTempleRoundTile | kVariableTurnOrder | kCultistErratum |
    kStrictDarklings | kStrictChaosMagicians | kStrictLeech;

inline constexpr const char* kNoFansWithLandscapes =
    "the fan factions have no landscapes: turn off either fan_factions or landscapes";

enum class Auction : std::uint8_t { kNone, kOpen, kFast };

struct Rules {
  std::uint32_t options = kLeagueOptions;
  Auction auction = Auction::kNone;
  std::uint8_t variable_version = 5;  // 1 to 5: the Riverwalkers' and Shapeshifters' prices
  std::uint16_t more = 0;

  [[nodiscard]] constexpr bool has(Option option) const noexcept { return (options & option) != 0; }
  [[nodiscard]] constexpr bool has(MoreOption option) const noexcept {
    return (more & option) != 0;
  }

  // Both kinds of option as one number, for the bindings.
  [[nodiscard]] constexpr std::uint64_t all_options() const noexcept {
    return options | (std::uint64_t{more} << 32U);
  }
  constexpr void set_all_options(std::uint64_t all) noexcept {
    options = static_cast<std::uint32_t>(all);
    more = static_cast<std::uint16_t>(all >> 32U);
  }
};

// With auto payment the engine converts for the player and ends the turn.
enum class Payment : std::uint8_t { kExact, kAuto };

}  // namespace terra
