// The flat space of action ids. Trained bots depend on it: no id ever moves.
#pragma once

#include <array>
#include <cstdint>

#include "board/board.hpp"
#include "rules/factions.hpp"
#include "rules/tiles.hpp"

namespace terra {

using Action = std::uint16_t;

// Each name is the first id of its run; the comment says what is added to it.
namespace id {
inline constexpr Action kPass = 0;      // Bonus; kNoBonus is the pass of round 6
inline constexpr Action kSpace = 11;    // Space: `action ACT1`
inline constexpr Action kSend = 33;     // 3 * Cult + (steps - 1)
inline constexpr Action kAdvance = 45;  // 0 shipping, 1 digging
inline constexpr Action kBurn = 47;     // one token
inline constexpr Action kConvert = 48;  // Conversion, once
inline constexpr Action kOrdain = 56;   // workers - 1, for 1 to 3 workers
inline constexpr Action kDone = 59;
inline constexpr Action kLeech = 60;
inline constexpr Action kDecline = 61;
inline constexpr Action kCampCoin = 62;      // the Trading Camp's coin in place of power
inline constexpr Action kRavenVp = 63;       // the Witches' VP in place of three steps
inline constexpr Action kFavor = 64;         // Favor
inline constexpr Action kTown = 76;          // Town
inline constexpr Action kCultSteps = 84;     // 4 * (steps - 1) + Cult, for 1 to 3 steps
inline constexpr Action kUseKey = 96;        // Cult: which held-back track goes to 10
inline constexpr Action kPayCult = 100;      // Cult: where the Acolytes pay
inline constexpr Action kPickColor = 104;    // Terrain
inline constexpr Action kUnlock = 111;       // Terrain; 7 takes the priest
inline constexpr Action kGiveUp = 119;       // Benefit
inline constexpr Action kGainToken = 126;    // `gain P3 for VP`
inline constexpr Action kGiveUpStep = 127;   // the Cultists' step, where the rules let them
inline constexpr Action kRemoveToken = 128;  // bowl, from 0
inline constexpr Action kFanSpace = 131;     // Space - kFirstFanSpace
inline constexpr Action kSwap = 144;         // the index in kCultPairs
inline constexpr Action kTreasure = 150;     // Building, up to the stronghold
inline constexpr Action kMoveTokens = 154;   // tokens - 1, for 1 to 4 tokens
inline constexpr Action kDeposit = 158;      // 0 a coin, 1 a worker, 2 a priest
inline constexpr Action kReturnFavor = 161;  // Favor
inline constexpr Action kBuySpace = 173;     // Space: a power action for coins
inline constexpr Action kFanConvert = 179;   // Conversion - kFirstFanConversion
inline constexpr Action kStop = 186;         // ends a fan faction's open choice
inline constexpr Action kPiece = 187;        // 0 the Changelings' row, 1 their ninth space
inline constexpr Action kFaction = 192;      // Faction: a pick or a nomination
inline constexpr Action kMark = 240;         // Terrain
inline constexpr Action kUnmark = 248;       // Terrain
inline constexpr Action kBid = 256;          // 64 * position + price, a bid or a sealed maximum
inline constexpr Action kOnHex = 576;        // 117 * Plane + cell

// Beyond the public ids: only records and typed commands make these (see apply_recorded).
inline constexpr Action kDig = 4000;        // buys one spade, or readies a volcano
inline constexpr Action kDropSpade = 4001;  // gives up one spade and keeps the rest
inline constexpr Action kResign = 4002;
inline constexpr Action kLooseLeech = 4003;  // takes `Step::argument` power that nobody offered
inline constexpr Action kStepDown = 4004;    // Cult: one voluntary step down
inline constexpr Action kAdjust = 4008;  // 0 coins, 1 workers, 2 priests, 3 power, 4 VP, by hand
inline constexpr Action kMoveOn = 4013;  // ends the phase before the seat's rewards are chosen
inline constexpr Action kPrivateEnd = 4014;
}  // namespace id

inline constexpr int kNumActions = 3008;
inline constexpr int kMaxPrice = 40;
inline constexpr int kTakePriest = 7;
inline constexpr int kMostMovedTokens = 4;
inline constexpr std::array<std::array<Cult, 2>, 6> kCultPairs{{{kFire, kWater},
                                                                {kFire, kEarth},
                                                                {kFire, kAir},
                                                                {kWater, kEarth},
                                                                {kWater, kAir},
                                                                {kEarth, kAir}}};

[[nodiscard]] constexpr Action space_action(int space) noexcept {
  return static_cast<Action>(space < kFirstFanSpace ? id::kSpace + space
                                                    : id::kFanSpace + space - kFirstFanSpace);
}

[[nodiscard]] constexpr Action conversion_action(int conversion) noexcept {
  return static_cast<Action>(conversion < kFirstFanConversion
                                 ? id::kConvert + conversion
                                 : id::kFanConvert + conversion - kFirstFanConversion);
}

enum Benefit : std::uint8_t {
  kSpades,
  kBridge,
  kFreeDwelling,
  kFreePost,
  kSandstorm,
  kOrdination,
  kToken,
  kCultStep  // its id stands apart
};

// Actions on a hex come in planes of 9 x 13 ids.
enum Plane : std::uint8_t {
  kBuildPlane = 0,  // plus Building: a dwelling, or an upgrade to TP, TE, SH or SA
  kLandscapePlane = 5,
  kTransformPlane = 6,  // plus Terrain, ice and volcano included
  kBridgePlane = 15,    // plus the index in kBridgeSpans; the hex is the upper end
  kConnectPlane = 18,
  kChoosePlane = 19,  // a hex for a fan faction's open choice
};
inline constexpr int kPlanes = 20;

[[nodiscard]] constexpr Action hex_action(const Board& board, int plane, Hex hex) noexcept {
  return static_cast<Action>(id::kOnHex + plane * kCells + board.cell_of[hex]);
}

enum class Kind : std::uint8_t {
  kUnused,
  kPass,
  kSpace,
  kSend,
  kAdvance,
  kBurn,
  kConvert,
  kOrdain,
  kDone,
  kLeech,
  kDecline,
  kCampCoin,
  kRavenVp,
  kFavor,
  kTown,
  kCultSteps,
  kUseKey,
  kPayCult,
  kPickColor,
  kUnlock,
  kGiveUp,
  kGainToken,
  kRemoveToken,
  kFaction,
  kBid,
  kBuild,
  kUpgrade,
  kLandscape,
  kTransform,
  kBridge,
  kConnect,
  kSwap,
  kTreasure,
  kMoveTokens,
  kDeposit,
  kReturnFavor,
  kBuySpace,
  kStop,
  kPiece,
  kMark,
  kUnmark,
  kChoose
};

// An id taken apart. `index` is what was added to the first id of its run; on a hex it is the
// Building, the Terrain or the span.
struct Decoded {
  Kind kind = Kind::kUnused;
  std::uint8_t cell = 0;
  std::uint16_t index = 0;
};

inline constexpr std::array<Decoded, kNumActions> kDecoded = [] {
  std::array<Decoded, kNumActions> table{};
  const auto run = [&](int first, Kind kind, int count, int first_index = 0) {
    for (int i = 0; i < count; ++i) {
      table[first + i] = {kind, 0, static_cast<std::uint16_t>(first_index + i)};
    }
  };
  const auto planes = [&](int first, Kind kind, int count, int first_index = 0) {
    for (int i = 0; i < count * kCells; ++i) {
      table[id::kOnHex + first * kCells + i] = {
          kind, static_cast<std::uint8_t>(i % kCells),
          static_cast<std::uint16_t>(first_index + i / kCells)};
    }
  };
  run(id::kPass, Kind::kPass, kBonusTiles + 1);
  run(id::kSpace, Kind::kSpace, kFirstFanSpace);
  run(id::kSend, Kind::kSend, 3 * kCults);
  run(id::kAdvance, Kind::kAdvance, 2);
  run(id::kBurn, Kind::kBurn, 1);
  run(id::kConvert, Kind::kConvert, kFirstFanConversion);
  run(id::kOrdain, Kind::kOrdain, 3);
  run(id::kDone, Kind::kDone, 1);
  run(id::kLeech, Kind::kLeech, 1);
  run(id::kDecline, Kind::kDecline, 1);
  run(id::kCampCoin, Kind::kCampCoin, 1);
  run(id::kRavenVp, Kind::kRavenVp, 1);
  run(id::kFavor, Kind::kFavor, kFavorTiles);
  run(id::kTown, Kind::kTown, kTownTiles);
  run(id::kCultSteps, Kind::kCultSteps, 3 * kCults);
  run(id::kUseKey, Kind::kUseKey, kCults);
  run(id::kPayCult, Kind::kPayCult, kCults);
  run(id::kPickColor, Kind::kPickColor, kColors);
  run(id::kUnlock, Kind::kUnlock, kColors + 1);
  run(id::kGiveUp, Kind::kGiveUp, kToken + 1);
  run(id::kGiveUpStep, Kind::kGiveUp, 1, kCultStep);
  run(id::kGainToken, Kind::kGainToken, 1);
  run(id::kRemoveToken, Kind::kRemoveToken, 3);
  run(id::kFanSpace, Kind::kSpace, kSpaces - kFirstFanSpace, kFirstFanSpace);
  run(id::kSwap, Kind::kSwap, kCultPairs.size());
  run(id::kTreasure, Kind::kTreasure, kStronghold + 1);
  run(id::kMoveTokens, Kind::kMoveTokens, kMostMovedTokens);
  run(id::kDeposit, Kind::kDeposit, 3);
  run(id::kReturnFavor, Kind::kReturnFavor, kFavorTiles);
  run(id::kBuySpace, Kind::kBuySpace, kPowerActions);
  run(id::kFanConvert, Kind::kConvert, kConversions - kFirstFanConversion, kFirstFanConversion);
  run(id::kStop, Kind::kStop, 1);
  run(id::kPiece, Kind::kPiece, 2);
  run(id::kMark, Kind::kMark, kColors);
  run(id::kUnmark, Kind::kUnmark, kColors);
  run(id::kFaction, Kind::kFaction, kFactions);
  for (int position = 0; position < 5; ++position) {
    run(id::kBid + 64 * position, Kind::kBid, kMaxPrice + 1, 64 * position);
  }
  planes(kBuildPlane, Kind::kBuild, 1);
  planes(kBuildPlane + 1, Kind::kUpgrade, kBuildings - 1, kTradingPost);
  planes(kLandscapePlane, Kind::kLandscape, 1, kLandscape);
  planes(kTransformPlane, Kind::kTransform, kLandTerrains);
  planes(kBridgePlane, Kind::kBridge, 3);
  planes(kConnectPlane, Kind::kConnect, 1);
  planes(kChoosePlane, Kind::kChoose, 1);
  return table;
}();

}  // namespace terra
