// The faction boards. A row omits whatever has the standard value. What is not a number on the
// board is in the faction's file in rules/factions/.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "board/terrain.hpp"
#include "rules/tiles.hpp"

namespace terra {

// Action ids and stored states hold these numbers: new factions go at the end.
enum Faction : std::uint8_t {
  kAlchemists,
  kAuren,
  kChaosMagicians,
  kCultists,
  kDarklings,
  kDwarves,
  kEngineers,
  kFakirs,
  kGiants,
  kHalflings,
  kMermaids,
  kNomads,
  kSwarmlings,
  kWitches,
  kAcolytes,
  kDragonlords,
  kIceMaidens,
  kRiverwalkers,
  kShapeshifters,
  kYetis,
  kArchitects,
  kArchivists,
  kAtlanteans,
  kChashDallah,
  kChildrenOfTheWyrm,
  kConspirators,
  kDjinn,
  kDynionGeifr,
  kEnlightened,
  kGoblins,
  kProspectors,
  kTimeTravellers,
  kTreasurers,
  kWisps,
  kChangelings,
  kFirewalkers,
  kGeologists,
  kKingdomOfEmber,
  kSelkies,
  kSnowShamans,
  kNoFaction = 255
};
inline constexpr int kFactions = 40;
inline constexpr int kFirstFanFaction = kArchitects;
inline constexpr int kStartingVp = 20;

// At most one faction of each Fire & Ice family plays.
enum class Family : std::uint8_t { kBase, kIce, kVolcano, kVariable };

// Labels that describe a faction to users and bots. No rule reads them.
enum Ability : std::uint32_t {
  kTradesVp = 1U << 0U,        // buys coins with VP and back
  kStepOnLeech = 1U << 1U,     // a cult step when a neighbour takes power
  kTokenOnLeech = 1U << 2U,    // a power token when a neighbour takes power
  kJumps = 1U << 3U,           // tunnels or flies in place of shipping
  kBuildsBridges = 1U << 4U,   // ACTE; with the stronghold, VP for bridges on passing
  kTwoSpades = 1U << 5U,       // every transformation takes two spades and ends at home
  kRiverTowns = 1U << 6U,      // a town may span a river hex
  kPaysCultSteps = 1U << 7U,   // for volcanoes; spades become cult steps
  kPaysTokens = 1U << 8U,      // for volcanoes; spades become power tokens
  kUnlocksTerrain = 1U << 9U,  // builds along rivers on unlocked colours and never digs
  kShiftsShape = 1U << 10U,    // with the stronghold, changes home colour
  kMastersPower = 1U << 11U,   // cheaper power actions, reusable with the stronghold
  kStartsWithFavor = 1U << 12U,
  kRangeFromTowns = 1U << 13U,  // TW7 lengthens the jump
};

enum class Landscape : std::uint8_t {
  kNone,
  kGloomyWorkshop,
  kTreeOfSerenity,
  kChaosPortal,
  kCultPalace,
  kCamp,
  kGreatTunnel,
  kBridgeTower,
  kFlightSchool,
  kCaveOfWisdom,
  kDriller,
  kCoralReef,
  kTradingCamp,
  kBreedingGround,
  kRavensBlunder,
  kAltarOfSacrifice,
  kLavaPond,
  kWinterfall,
  kFloatingPalace,
  kSpectralPolestar,
  kFrozenPeak
};

// What the stronghold gives: at once, then for the rest of the game.
struct Stronghold {
  std::uint8_t vp = 0;
  std::uint8_t power = 0;
  std::uint8_t favors = 0;
  std::uint8_t spades = 0;
  std::uint8_t bridges = 0;
  std::uint8_t shipping = 0;
  std::uint8_t range = 0;
  bool ordination = false;
  bool tokens = false;  // one for each player in the game

  Space action = kNoSpace;
  std::uint8_t spade_power = 0;
  std::uint8_t priest_steps = 0;
  std::uint8_t temple_pass_vp = 0;
  std::uint8_t jump_discount = 0;  // in workers
};

struct Prerequisite {
  Building building = kDwelling;
  std::uint8_t count = 0;
};

inline constexpr Goods kShippingCost{.coins = 4, .priests = 1};

struct alignas(128) FactionBoard {  // a power of two, so that indexing is a shift
  std::string_view name;
  Terrain home = kNoTerrain;  // none for those who choose it
  Family family = Family::kBase;
  std::uint32_t abilities = 0;

  Goods start{15, 3};
  std::array<std::uint8_t, 3> bowls{5, 7, 0};
  std::array<std::uint8_t, kCults> cults{};
  std::uint8_t dwellings = 2;
  std::uint8_t colors = 1;  // that they take in set-up
  std::uint8_t vp_2017 = 20;

  // The trading post's coins double without a neighbour.
  Goods dwelling_cost{2, 1}, post_cost{3, 2}, temple_cost{5, 2};
  Goods stronghold_cost{6, 4}, sanctuary_cost{6, 4};

  // Totals by the number of such buildings on the map.
  std::array<std::int8_t, 9> dwelling_workers{1, 2, 3, 4, 5, 6, 7, 8, 8};
  std::array<std::int8_t, 9> dwelling_power{};
  std::array<std::int8_t, 5> post_coins{0, 2, 4, 6, 8};
  std::array<std::int8_t, 5> post_power{0, 1, 2, 4, 6};
  std::array<std::int8_t, 4> temple_priests{0, 1, 2, 3};
  std::array<std::int8_t, 4> temple_power{};
  std::array<std::int8_t, 4> temple_coins{};
  Goods stronghold_income{.power = 2};
  Goods sanctuary_income{.priests = 1};

  std::uint8_t shipping = 0;
  std::uint8_t top_shipping = 3;
  std::uint8_t top_digging = 2;
  Goods shipping_cost = kShippingCost;  // nothing, if levels cannot be bought
  Goods digging_cost{5, 2, 1};
  std::uint8_t digging_vp = 6;
  Goods spade_cost{.workers = 3};  // at level 0; each level saves a worker, or else a power
  Goods jump_cost{};

  std::uint8_t bought_spade_vp = 0;
  std::uint8_t spade_vp = 0;
  std::uint8_t town_vp = 0;
  std::uint8_t town_workers = 0;
  std::uint8_t favors_per_temple = 1;
  std::uint8_t great_strength = 3;  // of the stronghold and the sanctuary
  std::uint8_t coins_per_vp = 3;    // in final scoring
  Stronghold stronghold{};
  Landscape landscape = Landscape::kNone;
  Prerequisite prerequisite{};

  [[nodiscard]] constexpr bool has(Ability ability) const noexcept {
    return (abilities & ability) != 0;
  }
  [[nodiscard]] constexpr bool buys_spades() const noexcept {
    return std::bit_cast<std::uint32_t>(spade_cost) != 0;
  }
  [[nodiscard]] constexpr Goods cost(Building building) const noexcept {
    switch (building) {
      case kDwelling: return dwelling_cost;
      case kTradingPost: return post_cost;
      case kTemple: return temple_cost;
      case kStronghold: return stronghold_cost;
      case kSanctuary: return sanctuary_cost;
      default: return {};
    }
  }
  [[nodiscard]] constexpr Goods spade_price(int level) const noexcept {
    return spade_cost + (spade_cost.power != 0 ? Goods{.power = -1} : Goods{.workers = -1}) * level;
  }
  [[nodiscard]] constexpr Goods dwelling_income(int built) const noexcept {
    return {.workers = dwelling_workers[built], .power = dwelling_power[built]};
  }
  [[nodiscard]] constexpr Goods temple_income(int built) const noexcept {
    return {temple_coins[built], 0, temple_priests[built], temple_power[built]};
  }
  // The first advance is worth 2 VP and each later one 1 more.
  [[nodiscard]] constexpr int shipping_vp(int level) const noexcept { return level - shipping + 1; }
};

inline constexpr Goods kEngineersBridgeCost{.workers = 2};
inline constexpr int kJumpVp = 4;

// clang-format off
inline constexpr std::array<FactionBoard, kFactions> kFactionTable{{
    {.name = "alchemists", .home = kBlack, .abilities = kTradesVp,
     .cults = {1, 1, 0, 0}, .vp_2017 = 27,
     .post_coins = {0, 2, 4, 7, 11}, .post_power = {0, 1, 2, 3, 4},
     .stronghold_income = {.coins = 6}, .coins_per_vp = 2,
     .stronghold = {.power = 12, .spade_power = 2},
     .landscape = Landscape::kGloomyWorkshop, .prerequisite = {kStronghold, 1}},
    {.name = "auren", .home = kGreen,
     .cults = {0, 1, 0, 1}, .vp_2017 = 27, .sanctuary_cost = {8, 4},
     .stronghold = {.favors = 1, .action = kActA},
     .landscape = Landscape::kTreeOfSerenity},
    {.name = "chaosmagicians", .home = kRed,
     .start = {15, 4}, .cults = {2, 0, 0, 0}, .dwellings = 1, .vp_2017 = 19,
     .stronghold_cost = {4, 4}, .sanctuary_cost = {8, 4},
     .stronghold_income = {.workers = 2}, .favors_per_temple = 2,
     .stronghold = {.action = kActC},
     .landscape = Landscape::kChaosPortal},
    {.name = "cultists", .home = kBrown, .abilities = kStepOnLeech,
     .cults = {1, 0, 1, 0}, .vp_2017 = 16, .stronghold_cost = {8, 4}, .sanctuary_cost = {8, 4},
     .stronghold = {.vp = 7},
     .landscape = Landscape::kCultPalace},
    {.name = "darklings", .home = kBlack,
     .start = {15, 1, 1}, .cults = {0, 1, 1, 0}, .vp_2017 = 15, .sanctuary_cost = {10, 4},
     .sanctuary_income = {.priests = 2},
     .top_digging = 0, .spade_cost = {.priests = 1}, .bought_spade_vp = 2,
     .stronghold = {.ordination = true},
     .landscape = Landscape::kCamp, .prerequisite = {kStronghold, 1}},
    {.name = "dwarves", .home = kGray, .abilities = kJumps,
     .cults = {0, 0, 2, 0}, .post_coins = {0, 3, 5, 7, 10},
     .top_shipping = 0, .jump_cost = {.workers = 2},
     .stronghold = {.jump_discount = 1},
     .landscape = Landscape::kGreatTunnel},
    {.name = "engineers", .home = kGray, .abilities = kBuildsBridges,
     .start = {10, 2}, .bowls = {3, 9, 0}, .vp_2017 = 16,
     .dwelling_cost = {1, 1}, .post_cost = {2, 1}, .temple_cost = {4, 1},
     .stronghold_cost = {6, 3}, .sanctuary_cost = {6, 3},
     .dwelling_workers = {0, 1, 2, 2, 3, 4, 4, 5, 6},
     .temple_priests = {0, 1, 1, 2}, .temple_power = {0, 0, 5, 5},
     .landscape = Landscape::kBridgeTower},
    {.name = "fakirs", .home = kYellow, .abilities = kJumps | kRangeFromTowns,
     .bowls = {7, 5, 0}, .cults = {1, 0, 0, 1}, .vp_2017 = 33, .stronghold_cost = {10, 4},
     .stronghold_income = {.priests = 1},
     .top_shipping = 0, .top_digging = 1, .jump_cost = {.priests = 1},
     .stronghold = {.range = 1},
     .landscape = Landscape::kFlightSchool},
    {.name = "giants", .home = kRed, .abilities = kTwoSpades,
     .cults = {1, 0, 0, 1}, .vp_2017 = 25, .stronghold_income = {.power = 4},
     .stronghold = {.action = kActG},
     .landscape = Landscape::kCaveOfWisdom, .prerequisite = {kTemple, 1}},
    {.name = "halflings", .home = kBrown,
     .bowls = {3, 9, 0}, .cults = {0, 0, 1, 1}, .stronghold_cost = {8, 4},
     .digging_cost = {1, 2, 1}, .spade_vp = 1,
     .stronghold = {.spades = 3},
     .landscape = Landscape::kDriller, .prerequisite = {kStronghold, 1}},
    {.name = "mermaids", .home = kBlue, .abilities = kRiverTowns,
     .bowls = {3, 9, 0}, .cults = {0, 2, 0, 0}, .vp_2017 = 19, .sanctuary_cost = {8, 4},
     .stronghold_income = {.power = 4}, .shipping = 1, .top_shipping = 5,
     .stronghold = {.shipping = 1},
     .landscape = Landscape::kCoralReef},
    {.name = "nomads", .home = kYellow,
     .start = {15, 2}, .cults = {1, 0, 1, 0}, .dwellings = 3, .vp_2017 = 19,
     .stronghold_cost = {8, 4}, .post_coins = {0, 2, 4, 7, 11}, .post_power = {0, 1, 2, 3, 4},
     .stronghold = {.action = kActN},
     .landscape = Landscape::kTradingCamp, .prerequisite = {kTradingPost, 1}},
    {.name = "swarmlings", .home = kBlue,
     .start = {20, 8}, .bowls = {3, 9, 0}, .cults = {1, 1, 1, 1}, .vp_2017 = 22,
     .dwelling_cost = {3, 2}, .post_cost = {4, 3}, .temple_cost = {6, 3},
     .stronghold_cost = {8, 5}, .sanctuary_cost = {8, 5},
     .dwelling_workers = {2, 3, 4, 5, 6, 7, 8, 9, 9},
     .post_coins = {0, 2, 4, 6, 9}, .post_power = {0, 2, 4, 6, 8},
     .stronghold_income = {.power = 4}, .sanctuary_income = {.priests = 2}, .town_workers = 3,
     .stronghold = {.action = kActS},
     .landscape = Landscape::kBreedingGround, .prerequisite = {kSanctuary, 1}},
    {.name = "witches", .home = kGreen,
     .cults = {0, 0, 0, 2}, .vp_2017 = 19, .town_vp = 5,
     .stronghold = {.action = kActW},
     .landscape = Landscape::kRavensBlunder, .prerequisite = {kTemple, 2}},

    {.name = "acolytes", .home = kVolcano, .family = Family::kVolcano, .abilities = kPaysCultSteps,
     .bowls = {6, 6, 0}, .cults = {3, 3, 3, 3}, .vp_2017 = 23,
     .stronghold_cost = {8, 4}, .sanctuary_cost = {8, 4},
     .dwelling_workers = {0, 1, 2, 3, 3, 4, 5, 6, 6}, .top_digging = 0, .spade_cost = {},
     .stronghold = {.priest_steps = 1},
     .landscape = Landscape::kAltarOfSacrifice},
    {.name = "dragonlords", .home = kVolcano, .family = Family::kVolcano, .abilities = kPaysTokens,
     .bowls = {4, 4, 0}, .cults = {2, 0, 0, 0}, .vp_2017 = 24,
     .stronghold_cost = {8, 4}, .sanctuary_cost = {8, 4},
     .dwelling_workers = {0, 1, 2, 3, 3, 4, 5, 6, 6}, .top_digging = 0, .spade_cost = {},
     .stronghold = {.tokens = true},
     .landscape = Landscape::kLavaPond, .prerequisite = {kSanctuary, 1}},
    {.name = "icemaidens", .home = kIce, .family = Family::kIce, .abilities = kStartsWithFavor,
     .bowls = {6, 6, 0}, .cults = {0, 1, 0, 1},
     .dwelling_workers = {1, 2, 3, 4, 5, 6, 7, 8, 9},
     .stronghold_income = {.power = 4}, .digging_cost = {5, 1, 1},
     .stronghold = {.temple_pass_vp = 3},
     .landscape = Landscape::kWinterfall},
    {.name = "riverwalkers", .family = Family::kVariable, .abilities = kUnlocksTerrain,
     .bowls = {10, 2, 0}, .cults = {1, 0, 0, 1}, .vp_2017 = 21,
     .dwelling_workers = {1, 2, 3, 3, 4, 5, 5, 6, 7},
     .temple_priests = {0, 1, 1, 2}, .temple_power = {0, 0, 5, 5},
     .shipping = 1, .top_shipping = 1, .top_digging = 0, .spade_cost = {},
     .stronghold = {.bridges = 2},
     .landscape = Landscape::kFloatingPalace},
    {.name = "shapeshifters", .family = Family::kVariable,
     .abilities = kTokenOnLeech | kShiftsShape,
     .bowls = {4, 4, 0}, .cults = {1, 1, 0, 0}, .vp_2017 = 22, .stronghold_cost = {6, 3},
     .stronghold_income = {.power = 4}, .top_digging = 0,
     .landscape = Landscape::kSpectralPolestar},
    {.name = "yetis", .home = kIce, .family = Family::kIce, .abilities = kMastersPower,
     .bowls = {0, 12, 0}, .cults = {0, 0, 1, 1}, .vp_2017 = 22,
     .dwelling_workers = {1, 2, 3, 4, 5, 6, 7, 8, 9}, .post_power = {0, 2, 4, 6, 8},
     .stronghold_income = {.power = 4}, .digging_cost = {5, 1, 1}, .great_strength = 4,
     .landscape = Landscape::kFrozenPeak},

    {.name = "architects", .home = kRed,
     .bowls = {3, 9, 0}, .cults = {1, 0, 0, 1}, .vp_2017 = 27, .stronghold_income = {.power = 4},
     .stronghold = {.action = kActM}},
    {.name = "archivists", .home = kYellow,
     .vp_2017 = 27, .dwelling_workers = {2, 3, 4, 5, 5, 6, 7, 8, 8}},
    {.name = "atlanteans", .home = kBlue,
     .bowls = {11, 1, 0}, .cults = {1, 1, 0, 0}, .dwellings = 0, .vp_2017 = 27,
     .stronghold_cost = {}, .sanctuary_cost = {8, 4}, .stronghold_income = {.power = 6},
     .digging_cost = {4, 1, 1}, .digging_vp = 4},
    {.name = "chashdallah", .home = kGreen,
     .cults = {0, 0, 1, 1}, .vp_2017 = 27,
     .post_coins = {0, 2, 4, 7, 11}, .post_power = {0, 1, 2, 3, 4},
     .stronghold_income = {.coins = 4}, .top_digging = 0},
    {.name = "childrenofthewyrm", .home = kBlack,
     .start = {12, 3}, .cults = {0, 1, 1, 0}, .vp_2017 = 27,
     .dwelling_cost = {1, 1}, .temple_cost = {4, 2},
     .stronghold_cost = {5, 4}, .sanctuary_cost = {5, 4}, .stronghold_income = {.power = 4},
     .stronghold = {.action = kActR}},
    {.name = "conspirators", .home = kGray,
     .vp_2017 = 27, .post_coins = {0, 3, 5, 7, 10}, .stronghold_income = {},
     .stronghold = {.favors = 1, .action = kActF}},
    {.name = "djinn", .home = kYellow,
     .vp_2017 = 27, .stronghold_cost = {6, 3}, .stronghold_income = {.power = 4}},
    {.name = "dyniongeifr", .home = kGray,
     .start = {15, 2}, .cults = {0, 0, 1, 1}, .vp_2017 = 27, .dwelling_cost = {2, 2},
     .dwelling_workers = {2, 3, 4, 5, 6, 7, 8, 9, 9},
     .temple_priests = {0, 1, 1, 2}, .temple_power = {0, 0, 5, 5},
     .stronghold_income = {.power = 4}, .great_strength = 2},
    {.name = "enlightened", .home = kGreen,
     .cults = {0, 0, 0, 2}, .vp_2017 = 27,
     .temple_cost = {5, 0, 1}, .stronghold_cost = {4, 0, 1}, .sanctuary_cost = {6, 0, 2},
     .dwelling_workers = {}, .dwelling_power = {3, 5, 8, 10, 13, 15, 18, 20, 23},
     .post_coins = {0, 2, 4, 7, 11}, .post_power = {0, 1, 2, 3, 4},
     .stronghold_income = {}, .spade_cost = {.power = 3},
     .stronghold = {.action = kActL}},
    {.name = "goblins", .home = kBlack,
     .cults = {0, 0, 1, 1}, .vp_2017 = 27, .temple_cost = {6, 2},
     .stronghold_income = {.power = 4}},
    {.name = "prospectors", .home = kBrown,
     .start = {15, 2}, .bowls = {7, 5, 0}, .cults = {0, 0, 3, 0}, .vp_2017 = 27,
     .stronghold_cost = {11, 4}, .sanctuary_cost = {8, 4},
     .dwelling_workers = {1, 2, 3, 4, 4, 5, 5, 6, 6}, .post_coins = {0, 4, 7, 9, 10},
     .temple_priests = {0, 0, 1, 1}, .temple_coins = {0, 3, 3, 7},
     .stronghold_income = {.power = 3}, .top_digging = 0, .spade_cost = {.coins = 4},
     .bought_spade_vp = 1,
     .stronghold = {.action = kActP}},
    {.name = "timetravellers", .home = kBrown,
     .cults = {2, 0, 0, 0}, .vp_2017 = 27, .stronghold_cost = {8, 4}, .sanctuary_cost = {8, 4},
     .top_digging = 0,
     .stronghold = {.action = kActT}},
    {.name = "treasurers", .home = kRed,
     .start = {15, 4}, .bowls = {4, 8, 0}, .cults = {2, 0, 0, 0}, .vp_2017 = 27,
     .dwelling_workers = {0, 1, 2, 2, 3, 3, 4, 5, 5},
     .post_coins = {0, 2, 2, 4, 6}, .post_power = {0, 1, 1, 3, 5},
     .temple_priests = {0, 1, 1, 2}, .temple_power = {0, 0, 4, 4},
     .stronghold_income = {.power = 4}},
    {.name = "wisps", .home = kBlue,
     .bowls = {7, 5, 0}, .cults = {0, 1, 0, 1}, .vp_2017 = 27, .stronghold_cost = {4, 4},
     .stronghold_income = {.power = 3},
     .stronghold = {.vp = 7}},

    {.name = "changelings", .family = Family::kVariable,
     .bowls = {7, 5, 0}, .cults = {1, 1, 0, 1}, .colors = 3, .vp_2017 = 27,
     .stronghold_cost = {8, 5}, .dwelling_workers = {1, 2, 3, 4, 5, 6, 6, 7, 7},
     .post_coins = {0, 1, 3, 5, 8}, .post_power = {0, 1, 3, 5, 7},
     .stronghold_income = {.power = 4}, .shipping_cost = {6, 0, 1}},
    {.name = "firewalkers", .home = kVolcano, .family = Family::kVolcano,
     .cults = {1, 0, 0, 1}, .vp_2017 = 27, .stronghold_cost = {8, 4},
     .dwelling_workers = {0, 1, 2, 3, 3, 4, 5, 6, 6}, .temple_priests = {0, 1, 1, 2},
     .top_digging = 0, .spade_cost = {}},
    {.name = "geologists", .family = Family::kVariable,
     .bowls = {7, 5, 0}, .vp_2017 = 27, .dwelling_workers = {0, 1, 2, 3, 3, 4, 5, 6, 6},
     .stronghold_income = {.power = 4},
     .top_digging = 0, .shipping_cost = {6, 0, 2}, .spade_cost = {},
     .stronghold = {.action = kActJ}},
    {.name = "kingdomofember", .home = kVolcano, .family = Family::kVolcano,
     .cults = {1, 0, 1, 0}, .vp_2017 = 27, .stronghold_cost = {5, 3}, .sanctuary_cost = {8, 4},
     .dwelling_workers = {0, 1, 2, 3, 3, 4, 5, 6, 6},
     .temple_priests = {0, 1, 1, 2}, .temple_power = {0, 0, 5, 5},
     .stronghold_income = {.workers = 1, .power = 1},
     .top_shipping = 0, .top_digging = 0, .spade_cost = {}},
    {.name = "selkies", .home = kIce, .family = Family::kIce,
     .cults = {0, 2, 0, 0}, .vp_2017 = 27, .dwelling_workers = {1, 2, 3, 4, 5, 6, 7, 8, 9},
     .stronghold_income = {.power = 4}, .digging_cost = {5, 1, 1},
     .stronghold = {.action = kActK}},
    {.name = "snowshamans", .home = kIce, .family = Family::kIce,
     .cults = {0, 1, 1, 0}, .vp_2017 = 27, .dwelling_workers = {1, 2, 3, 4, 5, 6, 7, 8, 9},
     .temple_priests = {0, 0, 1, 1}, .temple_power = {0, 4, 4, 8},
     .stronghold_income = {.power = 4}, .shipping_cost = {}, .digging_cost = {}, .digging_vp = 0},
}};
// clang-format on

// The five versions of the Riverwalkers and Shapeshifters; index with version - 1.
struct VariableVersion {
  Space shift_action = kActH5;  // spends power; the next id removes tokens
  std::int8_t shift_price = 0;
  std::uint8_t shift_vp = 0;
  std::int8_t shifts_beyond_players = 100;  // the limit is the number of players plus this
  std::int8_t unlock_coins = 0;
  std::int8_t home_unlock_coins = 0;
  bool free_token = false;
};
inline constexpr std::array<VariableVersion, 5> kVariableVersions{{
    {.shift_action = kActH1, .shift_price = 3, .shift_vp = 2, .free_token = true},
    {.shift_action = kActH1, .shift_price = 3, .shift_vp = 2, .shifts_beyond_players = 0},
    {.shift_action = kActH1, .shift_price = 3, .shift_vp = 2, .shifts_beyond_players = -1},
    {.shift_action = kActH3, .shift_price = 4, .unlock_coins = 2, .home_unlock_coins = 3},
    {.shift_action = kActH5, .shift_price = 5, .unlock_coins = 1, .home_unlock_coins = 2},
}};

}  // namespace terra
