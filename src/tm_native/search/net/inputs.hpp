// What the network is told, declared block by block.
//
// A block is a run of weight rows with a name. A position picks a row from it and an amount to
// scale the row by. A weights file names its blocks too, and whatever it lacks counts as zero: so a
// block may be added or gain factions, but a name never changes its meaning or its cases.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "rules/action.hpp"
#include "rules/state.hpp"

namespace terra::net {

inline constexpr int kStages = kRounds + 2;  // set-up, each round, and passed in the last

// A block can have its cases once for each stage, or for each faction.
enum By : std::uint8_t { kOnce, kByStage, kByFaction };

struct Block {
  std::string_view name;
  int cases = 1;
  By by = kOnce;
  int slots = 1;  // rows picked at once; 0 for a plane, which picks one for each hex of a set
  int usual = 1;  // a usual amount, by which training scales the rows

  [[nodiscard]] constexpr int rows() const noexcept {
    return cases * (by == kOnce ? 1 : (by == kByStage ? kStages : kFactions));
  }
};

inline constexpr int kShortfalls = 28;  // of a town: 0 to 6 strength, times 0 to 3 buildings
inline constexpr int kGaps = 9;         // to a rival on a cult track: -4 to 4
inline constexpr int kPlaces = kCultTop + 1;
inline constexpr int kRivals = kMaxPlayers - 1;
inline constexpr int kFanCounts = 7;

// A position as one seat sees it. Whoever has passed is shown with the coming round's income.
inline constexpr auto kSeatBlocks = std::to_array<Block>({
    {"players", kMaxPlayers + 1, kByStage},  // always on, so it holds the bias too
    {"faction", kStages, kByFaction},
    {"lead", 2, kByStage, 2, 16},  // in VP: over the best rival, and over their mean

    {"stock", 5, kByStage, 5, 5},  // coins, workers, priests, bowls II and III
    {"faction.stock", 4, kByFaction, 4, 5},
    {"coins", 31},
    {"workers", 17},
    {"priests", 7},
    {"purse", 9 * 15},  // workers and coins together
    {"bowls", 3 * 11, kOnce, 3},
    {"power", 12},  // to spend, with burning
    {"tokens", 15},
    {"leftovers", 2, kOnce, 1, 4},
    {"income", 4, kByStage, 4, 4},
    {"affords.dwelling", 5 * 4},
    {"affords.others", 128},

    {"dwellings", 9, kByStage},
    {"posts", 5, kByStage},
    {"temples", 4, kByStage},
    {"greats", 4, kByStage},
    {"stronghold", kStages, kByFaction},
    {"faction.pieces", 7, kByFaction, 7, 2},  // the five buildings, then both tracks
    {"shipping", 6, kByStage},
    {"digging", 3, kByStage},
    {"towns", 5, kByStage},
    {"unlocked", 8, kByStage},
    {"landscape.free", 1, kByStage},
    {"landscape.placed", 1, kByFaction, 1, 3},
    {"favors", 8, kByStage, 8},
    {"favors.left", 16, kByStage},
    {"bonus", kBonusTiles + 1, kByStage},
    {"pass.vp", 1, kByStage, 1, 4},
    {"used", 8},
    {"faction.used", 1, kByFaction},

    {"tiles", kRounds * kRoundTiles, kByStage, kRounds},  // by the rounds until each
    {"faction.tiles", 2 * kRoundTiles, kByFaction, 2},
    {"tiles.places", 3 * kRoundTiles * kPlaces, kOnce, 3},
    {"tiles.chances", 2 * kRoundTiles, kOnce, 2, 6},

    {"cults", kCults * kPlaces, kOnce, kCults},
    {"cults.gaps", 3 * kGaps * kGaps, kOnce, kCults},
    {"cults.slots", kCults * 4, kOnce, kCults},
    {"cults.totals", 2, kByStage, 2, 10},  // prizes as things stand, and steps
    {"keys", 3},
    {"cults.priests", 8},

    {"sites.now", 3 * 6, kOnce, 3},  // empty hexes by their price: 0, 1 or 2 spades
    {"sites.reach", 3, kByStage, 3, 2},
    {"sites.ship", 6, kByStage, 6, 2},  // with one and with two levels more
    {"sites.beyond", 4, kByStage, 4, 2},
    {"sites.contested", 6, kOnce, 6, 2},
    {"sites.neighbored", 2, kOnce, 2, 2},
    {"sites.bridged", 2, kOnce, 2, 2},
    {"sites.joints", 2 * 4, kByStage, 2},
    {"groups", 3 * kShortfalls, kOnce, 3},  // those nearest to a town
    {"groups.strength", 3, kByStage, 3, 3},
    {"groups.room", 3 * 4 * 27, kOnce, 3},
    {"groups.upgrades", 2 * 9, kOnce, 2},
    {"groups.merged", 3 * kShortfalls, kOnce, 2},   // by one hex, by its price
    {"groups.spanned", 2 * kShortfalls, kOnce, 2},  // by a bridge, and by a river town
    {"towns.left", 12},
    {"neighbors", 5, kByStage, 5, 3},
    {"neighbored", 4},

    {"network", 4, kByStage, 4, 4},
    {"network.prizes", 3, kByStage, 3, 8},
    {"network.gaps", 3 * 3 * 13, kOnce, 3},
    {"network.growth", 2 * 3 * 9, kOnce, 3},  // of the same three rivals
    {"final", 5, kOnce, 1, 4},
    {"final.gaps", 2 * 2 * 9, kOnce, 2},

    {"rivals.factions", kFactions, kOnce, kRivals},
    {"rivals.power", kRivals * 9, kOnce, kRivals},  // in the order in which they move
    {"rivals.goods", 4, kByStage, 4, 4},
    {"rivals.colors", 3, kByStage},
    {"active", 2 * kMaxPlayers},
    {"turns", 2 * kMaxPlayers + 1},
    {"actions.taken", 2 * 8, kOnce, 2},
    {"actions.open", 64},
    {"supply", 2 * 32, kOnce, 2},
    {"supply.coins", 1, kOnce, 1, 2},

    {"offered", 7},
    {"owed", 6, kByStage, 6},
    {"open", 10 * 3},

    // What only a fan faction has.
    {"fans.count", 3 * kFanCounts * 8},  // whichever of them it has
    {"fans.stock", 6, kByStage, 6, 3},
    {"fans.bonus", kBonusTiles, kByStage},
    {"fans.capital", 3 * 17},  // the strength of a town that pays as it grows
    {"fans.tiles", 4 * kRoundTiles, kOnce, 4, 6},
    {"fans.open", 24},

    // Particular hexes. Only the original map is played often enough to learn them.
    {"hexes.own", kColors * kHexBits, kOnce, 0},
    {"hexes.rivals", kHexBits, kOnce, 0},
});

inline constexpr int kMoveKinds = 160;
inline constexpr int kHexMoves = 8;  // first dwelling, D, TP, TE, SH or SA, dig, block, the rest

// An action, by what it is and by what it does at once.
inline constexpr auto kActionBlocks = std::to_array<Block>({
    {"move", kMoveKinds, kByStage},
    {"move.faction", kMoveKinds, kByFaction},
    {"move.tile", kMoveKinds * kRoundTiles},
    {"move.pick", kFactions},
    {"move.fan", id::kBid - id::kSwap},
    {"move.choose", 4},  // a town tile's place, a river token, lava, a flow
    {"move.vp", 20},
    {"move.gains", 5, kOnce, 5, 3},  // coins, workers, priests, power and tokens
    {"move.purse", 9 * 15},
    {"move.power", 3 * 9},
    {"move.offers", 8 * 4 * 2},
    {"move.cult", kPlaces * 5},
    {"move.cult.gaps", 3 * kGaps * kGaps},
    {"move.cult.bonus", 2 * 3 * kRoundTiles, kOnce, 2},
    {"move.site", kHexMoves * 4 * 6},
    {"move.group", kHexMoves * (kShortfalls + 1)},
    {"move.room", kHexMoves * 4 * 6},
    {"move.opens", 2 * 48},
    {"move.sails", 2 * 48},
    {"move.neighbors", kHexMoves * 12},
    {"move.network", kHexMoves * 12},
    {"move.hex", 2 * kColors * kHexBits},

    // In place of all those, for a first look at a whole kind of action.
    {"sketch", kMoveKinds, kByStage},
    {"sketch.tile", kMoveKinds * kRoundTiles},
});

struct Input {
  std::uint16_t row;
  std::int16_t amount;
};

// A block's place among the rows and the slots of its table.
struct Place {
  int row = 0;
  int slot = 0;
  Block block;
};

// With no such name, the totals.
[[nodiscard]] constexpr Place place_of(std::span<const Block> blocks,
                                       std::string_view name = {}) noexcept {
  Place place;
  for (const Block& block : blocks) {
    if (block.name == name) return {place.row, place.slot, block};
    place.row += block.rows();
    place.slot += block.slots;
  }
  return place;
}

inline constexpr int kSeatRows = place_of(kSeatBlocks).row;
inline constexpr int kSeatSlots = (place_of(kSeatBlocks).slot + 15) / 16 * 16;
inline constexpr int kActionRows = place_of(kActionBlocks).row;
inline constexpr int kActionSlots = place_of(kActionBlocks).slot;

// A block's name as a template argument, so that it is looked up while compiling.
template <std::size_t kLength>
struct Name {
  // NOLINTNEXTLINE(*-explicit-*, *-c-arrays): made from a literal
  constexpr Name(const char (&text)[kLength]) noexcept {
    std::copy_n(text, kLength, letters.data());
  }
  [[nodiscard]] constexpr std::string_view view() const noexcept {
    return {letters.data(), kLength - 1};
  }
  std::array<char, kLength> letters{};
};

template <const auto& kBlocks, Name kName>
inline constexpr Place kPlace = [] {
  constexpr Place kFound = place_of(kBlocks, kName.view());
  static_assert(!kFound.block.name.empty(), "no block has this name");
  return kFound;
}();

// A block keeps its slots in every position, so two positions are compared slot by slot.
struct SeatInputs {
  struct Plane {
    int row = 0;
    Bitboard hexes;
  };
  alignas(32) std::array<Input, kSeatSlots> slots{};
  std::array<Plane, 2> planes{};
  int stage = 0;
};

struct ActionInputs {
  std::array<Input, kActionSlots> rows;  // NOLINT(*-member-init): `count` of them are written
  int count = 0;

  constexpr void add(Input input) noexcept {
    rows[count] = input;
    count += input.amount != 0 ? 1 : 0;
  }
};

}  // namespace terra::net
