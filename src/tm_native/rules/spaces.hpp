// What each `action ID` costs and gives: the power actions, the tiles' and the factions' own.
#pragma once

#include <array>
#include <cstdint>

#include "rules/state.hpp"

namespace terra {

struct SpecialAction {
  Faction owner = kNoFaction;
  Goods price{};
  bool once = true;  // in a round: a power action for the table, any other for the player

  Goods goods{};
  std::uint8_t spades = 0;
  std::uint8_t bridges = 0;
  std::uint8_t cult_steps = 0;
  std::uint8_t actions = 0;
  Grant grant = Grant::kNone;
};

// By Space. A faction's hooks say when its own is on offer, unless it is the stronghold's.
inline constexpr auto kSpaceTable = [] {
  std::array<SpecialAction, kSpaces + 1> table{};
  for (int space = 0; space < kPowerActions; ++space) {
    const PowerAction& printed = kPowerActionTable[space];
    table[space] = {.price = {.power = static_cast<std::int8_t>(printed.power)},
                    .goods = printed.goods,
                    .spades = printed.spades,
                    .bridges = printed.bridges};
  }
  table[kActBon1] = {.spades = 1};
  table[kActBon2] = {.cult_steps = 1};
  table[kActFav6] = {.cult_steps = 1};
  table[kActA] = {.owner = kAuren, .grant = Grant::kTwoSteps};
  table[kActC] = {.owner = kChaosMagicians, .actions = 2};
  table[kActE] = {.owner = kEngineers, .price = kEngineersBridgeCost, .once = false, .bridges = 1};
  table[kActG] = {.owner = kGiants, .spades = 2};
  table[kActN] = {.owner = kNomads, .grant = Grant::kSandstorm};
  table[kActS] = {.owner = kSwarmlings, .grant = Grant::kTradingPost};
  table[kActW] = {.owner = kWitches, .grant = Grant::kDwelling};
  for (int space = kActH1; space <= kActH6; ++space) {
    table[space] = {.owner = kShapeshifters, .once = false, .grant = Grant::kColor};
  }
  return table;
}();

}  // namespace terra
