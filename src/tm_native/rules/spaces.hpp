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
  table[kActB] = {.owner = kArchitects, .price = {.priests = 1}, .once = false, .bridges = 1};
  table[kActD] = {.owner = kDjinn, .once = false, .grant = Grant::kSwap};
  table[kActF] = {.owner = kConspirators, .grant = Grant::kReturnFavor};
  table[kActI] = {.owner = kChashDallah, .price = {2, 2}, .once = false};
  table[kActJ] = {.owner = kGeologists};
  table[kActK] = {.owner = kSelkies, .spades = 1};
  table[kActL] = {.owner = kEnlightened, .goods = {.power = 4}};
  table[kActM] = {.owner = kArchitects, .grant = Grant::kLiftBridge};
  table[kActO] = {.owner = kGoblins, .once = false, .grant = Grant::kTreasure};
  table[kActP] = {.owner = kProspectors};
  table[kActR] = {.owner = kChildrenOfTheWyrm, .grant = Grant::kRiverTokens};
  table[kActT] = {.owner = kTimeTravellers, .grant = Grant::kMoveTokens};
  table[kActV] = {.owner = kKingdomOfEmber, .once = false, .grant = Grant::kFlowStart};
  return table;
}();

// The space's bit in Player::used. A fan faction has one such action, which takes that of ACTA.
[[nodiscard]] constexpr unsigned used_bit(int space) noexcept {
  return 1U << (space < kFirstFanSpace ? space : int{kActA});
}

}  // namespace terra
