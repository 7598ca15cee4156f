// Goods, buildings, cults and the printed tiles. Tiles count from 0: BON1 is 0.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace terra {

// A gain or a price.
struct Goods {
  std::int8_t coins = 0;
  std::int8_t workers = 0;
  std::int8_t priests = 0;
  std::int8_t power = 0;

  friend constexpr Goods operator+(Goods a, Goods b) noexcept {
    return {static_cast<std::int8_t>(a.coins + b.coins),
            static_cast<std::int8_t>(a.workers + b.workers),
            static_cast<std::int8_t>(a.priests + b.priests),
            static_cast<std::int8_t>(a.power + b.power)};
  }
  friend constexpr Goods operator*(Goods a, int times) noexcept {
    return {static_cast<std::int8_t>(a.coins * times), static_cast<std::int8_t>(a.workers * times),
            static_cast<std::int8_t>(a.priests * times), static_cast<std::int8_t>(a.power * times)};
  }
};

enum Building : std::uint8_t {
  kDwelling,
  kTradingPost,
  kTemple,
  kStronghold,
  kSanctuary,
  kLandscape,
  kNoBuilding
};
inline constexpr int kBuildings = 5;  // a landscape is none of the five kinds
inline constexpr std::array<std::string_view, 6> kBuildingNames{"D",  "TP", "TE",
                                                                "SH", "SA", "landscape"};
inline constexpr std::array<std::uint8_t, kBuildings> kPieces{8, 4, 3, 1, 1};
inline constexpr std::array<Building, kBuildings> kUpgradedFrom{
    kNoBuilding, kDwelling, kTradingPost, kTradingPost, kTemple};
inline constexpr int kBridgePieces = 3;
inline constexpr int kPriestPieces = 7;

enum Cult : std::uint8_t { kFire, kWater, kEarth, kAir, kCultPriests };
inline constexpr int kCults = 4;
inline constexpr int kCultTop = 10;
inline constexpr std::array<std::string_view, kCults> kCultNames{"FIRE", "WATER", "EARTH", "AIR"};
// Power earned on the way from 0 to each position.
inline constexpr std::array<std::uint8_t, 11> kCultPower{0, 0, 0, 1, 1, 3, 3, 5, 5, 5, 8};

inline constexpr std::array<int, 3> kCultPrizes{8, 4, 2};
inline constexpr std::array<int, 3> kNetworkPrizes{18, 12, 6};

enum Bonus : std::uint8_t {
  kBon1,
  kBon2,
  kBon3,
  kBon4,
  kBon5,
  kBon6,
  kBon7,
  kBon8,
  kBon9,
  kBon10,
  kNoBonus
};
inline constexpr int kBonusTiles = 10;
struct alignas(16) BonusTile {
  Goods income{};
  std::array<std::uint8_t, kBuildings> pass_vp{};  // for each building of a kind
  std::uint8_t shipping_vp = 0;                    // on passing, for each level
};
inline constexpr std::array<BonusTile, kBonusTiles + 1> kBonusTable{{
    {.income = {.coins = 2}},
    {.income = {.coins = 4}},
    {.income = {.coins = 6}},
    {.income = {.power = 3}},
    {.income = {.workers = 1, .power = 3}},
    {.income = {.workers = 2}, .pass_vp = {0, 0, 0, 4, 4}},
    {.income = {.workers = 1}, .pass_vp = {0, 2, 0, 0, 0}},
    {.income = {.priests = 1}},
    {.income = {.coins = 2}, .pass_vp = {1, 0, 0, 0, 0}},
    {.income = {.power = 3}, .shipping_vp = 3},
    {},
}};

enum Favor : std::uint8_t {
  kFav1,
  kFav2,
  kFav3,
  kFav4,
  kFav5,
  kFav6,
  kFav7,
  kFav8,
  kFav9,
  kFav10,
  kFav11,
  kFav12
};
inline constexpr int kFavorTiles = 12;
struct FavorTile {
  std::uint8_t copies = 0;
  Cult cult = kFire;
  std::uint8_t steps = 0;
  Goods income{};
};
inline constexpr std::array<FavorTile, kFavorTiles> kFavorTable{{
    {1, kFire, 3},
    {1, kWater, 3},
    {1, kEarth, 3},
    {1, kAir, 3},
    {3, kFire, 2},
    {3, kWater, 2},
    {3, kEarth, 2, {.workers = 1, .power = 1}},
    {3, kAir, 2, {.power = 4}},
    {3, kFire, 1, {.coins = 3}},
    {3, kWater, 1},
    {3, kEarth, 1},
    {3, kAir, 1},
}};
inline constexpr int kFav10Vp = 3;
inline constexpr int kFav11Vp = 2;
inline constexpr std::array<std::uint8_t, 5> kFav12Vp{0, 2, 3, 3, 4};  // by trading posts

enum Town : std::uint8_t { kTw1, kTw2, kTw3, kTw4, kTw5, kTw6, kTw7, kTw8 };
inline constexpr int kTownTiles = 8;
struct TownTile {
  std::uint8_t copies = 2;
  std::uint8_t vp = 0;
  std::uint8_t keys = 1;
  Goods goods{};
  std::uint8_t cult_steps = 0;  // on every track
  bool shipping = false;
};
inline constexpr std::array<TownTile, kTownTiles> kTownTable{{
    {.vp = 5, .goods = {.coins = 6}},
    {.vp = 7, .goods = {.workers = 2}},
    {.vp = 9, .goods = {.priests = 1}},
    {.vp = 6, .goods = {.power = 8}},
    {.vp = 8, .cult_steps = 1},
    {.copies = 1, .vp = 2, .keys = 2, .cult_steps = 2},
    {.vp = 4, .shipping = true},
    {.copies = 1, .vp = 11},
}};

inline constexpr int kRounds = 6;
inline constexpr int kRoundTiles = 9;
struct alignas(16) RoundTile {
  std::array<std::uint8_t, kBuildings> building_vp{};
  std::uint8_t spade_vp = 0;
  std::uint8_t town_vp = 0;
  // The cult bonus: `goods` and `spades` for every `per` places on `cult`.
  Cult cult = kFire;
  std::uint8_t per = 1;
  Goods goods{};
  std::uint8_t spades = 0;
};
inline constexpr std::array<RoundTile, kRoundTiles> kRoundTable{{
    {.spade_vp = 2, .cult = kEarth, .per = 1, .goods = {.coins = 1}},
    {.town_vp = 5, .cult = kEarth, .per = 4, .spades = 1},
    {.building_vp = {2, 0, 0, 0, 0}, .cult = kWater, .per = 4, .goods = {.priests = 1}},
    {.building_vp = {0, 0, 0, 5, 5}, .cult = kFire, .per = 2, .goods = {.workers = 1}},
    {.building_vp = {2, 0, 0, 0, 0}, .cult = kFire, .per = 4, .goods = {.power = 4}},
    {.building_vp = {0, 3, 0, 0, 0}, .cult = kWater, .per = 4, .spades = 1},
    {.building_vp = {0, 0, 0, 5, 5}, .cult = kAir, .per = 2, .goods = {.workers = 1}},
    {.building_vp = {0, 3, 0, 0, 0}, .cult = kAir, .per = 4, .spades = 1},
    {.building_vp = {0, 0, 4, 0, 0}, .cult = kCultPriests, .per = 1, .goods = {.coins = 2}},
}};

enum class FinalTile : std::uint8_t { kNone, kDistance, kStrongholdSanctuary, kEdge, kClusters };

// What `action ID` can name. The first six are the shared power actions.
enum Space : std::uint8_t {
  kAct1,
  kAct2,
  kAct3,
  kAct4,
  kAct5,
  kAct6,
  kActBon1,
  kActBon2,
  kActFav6,
  kActA,
  kActC,
  kActE,
  kActG,
  kActN,
  kActS,
  kActW,
  kActH1,
  kActH2,
  kActH3,
  kActH4,
  kActH5,
  kActH6,
  kActB,
  kActD,
  kActF,
  kActI,
  kActJ,
  kActK,
  kActL,
  kActM,
  kActO,
  kActP,
  kActR,
  kActT,
  kActV,
  kNoSpace
};
inline constexpr int kPowerActions = 6;
inline constexpr int kFirstFanSpace = kActB;  // these have a run of ids of their own
inline constexpr int kSpaces = kNoSpace;
inline constexpr std::array<std::string_view, kSpaces> kSpaceNames{
    "ACT1",  "ACT2",  "ACT3",  "ACT4",  "ACT5", "ACT6", "BON1", "BON2",  "FAV6",
    "ACTA",  "ACTC",  "ACTE",  "ACTG",  "ACTN", "ACTS", "ACTW", "ACTH1", "ACTH2",
    "ACTH3", "ACTH4", "ACTH5", "ACTH6", "ACTB", "ACTD", "ACTF", "ACTI",  "ACTJ",
    "ACTK",  "ACTL",  "ACTM",  "ACTO",  "ACTP", "ACTR", "ACTT", "ACTV"};
struct PowerAction {
  std::uint8_t power = 0;
  Goods goods{};
  std::uint8_t spades = 0;
  std::uint8_t bridges = 0;
};
inline constexpr std::array<PowerAction, kPowerActions> kPowerActionTable{{
    {.power = 3, .bridges = 1},
    {.power = 3, .goods = {.priests = 1}},
    {.power = 4, .goods = {.workers = 2}},
    {.power = 4, .goods = {.coins = 7}},
    {.power = 4, .spades = 1},
    {.power = 6, .spades = 2},
}};

// The first six are everyone's, the next two the Alchemists', and the rest the fan factions'.
enum Conversion : std::uint8_t {
  kPowerToCoin,
  kPowerToWorker,
  kPowerToPriest,
  kPriestToWorker,
  kWorkerToCoin,
  kPriestToCoin,
  kVpToCoin,
  kCoinsToVp,
  kPriestToGoods,
  kPowerToTwoCoins,
  kPowerToTwoWorkers,
  kPowerToTwoPriests,
  kCoinToToken,
  kFloorToPower,
  kFloorToCoin
};
inline constexpr int kFirstFanConversion = kPriestToGoods;
inline constexpr int kConversions = kFloorToCoin + 1;
struct Exchange {
  Goods price{};
  Goods gain{};
  std::int8_t vp = 0;      // gained, or paid if negative
  std::int8_t tokens = 0;  // gained, in bowl I
  std::int8_t floor = 0;   // the steps by which the Firewalkers' floor rises
};
inline constexpr std::array<Exchange, kConversions> kConversionTable{{
    {{.power = 1}, {.coins = 1}},
    {{.power = 3}, {.workers = 1}},
    {{.power = 5}, {.priests = 1}},
    {{.priests = 1}, {.workers = 1}},
    {{.workers = 1}, {.coins = 1}},
    {{.priests = 1}, {.coins = 1}},
    {{}, {.coins = 1}, -1},
    {{.coins = 2}, {}, 1},
    {{.priests = 1}, {.coins = 2, .workers = 2}},
    {{.power = 1}, {.coins = 2}},
    {{.power = 3}, {.workers = 2}},
    {{.power = 5}, {.priests = 2}},
    {.price = {.coins = 1}, .tokens = 1},
    {.gain = {.power = 1}, .floor = 1},
    {.gain = {.coins = 1}, .floor = 2},
}};

}  // namespace terra
