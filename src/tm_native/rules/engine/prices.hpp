// What each action costs.
#pragma once

#include "rules/engine/goods.hpp"

namespace terra::TM_ISA {

inline constexpr int kFlightSchoolCoins = 2;

TM_INLINE bool made_home(const Digging& digging, Hex hex) noexcept {
  return digging.made_home[0] == hex || digging.made_home[1] == hex || digging.made_home[2] == hex;
}

// Whether a transformation would belong to an action that has begun.
TM_INLINE bool is_digging(const State& state, const Player& player) noexcept {
  const Choices& choices = state.turn.choices;
  return player.owed.spades != 0 || choices.volcano != 0 || choices.grant == Grant::kSandstorm;
}

TM_INLINE bool builds_on(const Player& player, Terrain terrain) noexcept {
  return terrain == player.home || ((player.unlocked >> terrain) & 1U) != 0;
}

// The colour that no path may pass over.
TM_INLINE Terrain wheel_home(const Player& player) noexcept {
  return player.home == kIce ? player.color : player.home;
}

// Spades by the short way, for a faction that digs. `to` is a colour, or ice.
constexpr int plain_spades(bool two_spades, int home, int from, int to) noexcept {
  if (two_spades) return 2;
  return to == kIce ? std::max(1, wheel_distance(from, home)) : path_length(home, from, to);
}

// [home][from][to], for the factions that use the wheel.
inline constexpr auto kSpadeTable = [] {
  std::array<std::array<std::array<std::uint8_t, kColors + 1>, kColors>, kColors> table{};
  for (int home = 0; home < kColors; ++home) {
    for (int from = 0; from < kColors; ++from) {
      for (int to = 0; to <= kIce; ++to) {
        table[home][from][to] = static_cast<std::uint8_t>(plain_spades(false, home, from, to));
      }
    }
  }
  return table;
}();

inline Bitboard driller_hexes(const Board& board, const State& state,
                              const Player& player) noexcept {
  if (!player.placed(Landscape::kDriller)) return {};
  return adjacent(board, state, player.landscape);
}

TM_INLINE int short_spades(const Player& player, Terrain from, Terrain to, bool drilled) noexcept {
  if (player.has(kTwoSpades)) return plain_spades(true, player.home, from, to);
  return std::max(1, kSpadeTable[wheel_home(player)][from][to] - (drilled ? 1 : 0));
}

TM_INLINE int path_spades(const State& state, const Player& player, Terrain from, Terrain to,
                          bool drilled) noexcept {
  const bool unusual = state.turn.digging.bought != 0 || state.rules.has(kLooseDig);
  if (unusual && to != kIce && !player.has(kTwoSpades)) {
    if (state.rules.has(kLooseDig)) return wheel_distance(from, to);
    // To or from home there are two ways round, and the spades that were bought tell which.
    const int long_way = kColors - wheel_distance(from, to) - (drilled ? 1 : 0);
    const Terrain home = wheel_home(player);
    if ((from == home || to == home) && player.owed.spades == long_way) return long_way;
  }
  return short_spades(player, from, to, drilled);
}

inline int volcano_price(const Player& player, bool on_home_color) noexcept {
  return (player.has(kPaysCultSteps) ? 3 : 1) + (on_home_color ? 1 : 0);
}

inline Goods jump_price(const State& state, const Player& player) noexcept {
  if (state.phase != Phase::kActions) return {};
  Goods price = player.board().jump_cost;
  if (player.built[kStronghold] != 0) add(price.workers, -player.board().stronghold.jump_discount);
  return price;
}

// A transformation of `hex` from `from` to `to`, and then `piece` on it. With a piece, `to` is the
// home terrain and there is no transformation if the hex is fit already.
TM_INLINE Price terraform_price(const Board& board, const State& state, const Player& player,
                                Hex hex, Terrain from, Terrain to, Building piece) noexcept {
  Price price;
  const Turn& turn = state.turn;
  if (state.round == 0 || turn.choices.grant == Grant::kDwelling) return price;
  const FactionBoard& faction = player.board();
  if (piece == kDwelling) price.goods = faction.dwelling_cost;
  if (faction.has(kJumps) && hex != turn.digging.jump &&
      (adjacent(board, state, hex) & player.buildings).none()) {
    price.jumps = true;
    price.goods = unpacked(packed(price.goods) + packed(jump_price(state, player)));
  }
  price.transforms = piece == kNoBuilding || !builds_on(player, from);
  if (!price.transforms || turn.choices.grant == Grant::kSandstorm) {
    price.spades_lost = player.owed.spades;
    return price;
  }
  if (to == kVolcano) {
    const int due = volcano_price(player, ((home_colors(state) >> from) & 1U) != 0);
    (faction.has(kPaysCultSteps) ? price.cult_steps : price.tokens) = due;
    price.spades_bought = turn.choices.volcano != 0 ? 0 : 1;
    return price;
  }
  if (from == kRiver) {
    price.spades = 1;  // the Coral Reef
  } else {
    const bool drilled = player.landscape != kNoHex && driller_hexes(board, state, player).has(hex);
    price.spades = path_spades(state, player, from, to, drilled);
  }
  price.spades_bought = std::max(price.spades - player.owed.spades, 0);
  if (piece != kNoBuilding) price.spades_lost = std::max(player.owed.spades - price.spades, 0);
  const std::uint32_t spade = packed(faction.spade_cost) - player.digging * packed({.workers = 1});
  price.goods = unpacked(packed(price.goods) + spade * price.spades_bought);
  return price;
}

TM_INLINE Goods upgrade_price(const State& state, const Player& player, Hex hex,
                              Building building) noexcept {
  Goods price = player.board().cost(building);
  if (building != kTradingPost) return price;
  if (state.turn.choices.grant == Grant::kTradingPost) return {};
  if (!state.neighbored.has(hex)) add(price.coins, price.coins);
  return price;
}

TM_INLINE Goods advance_price(const State& state, const Player& player, bool digging) noexcept {
  Goods price = digging ? player.board().digging_cost : kShippingCost;
  if ((state.turn.digging.extras & (kExtraShipping | kExtraDigging)) == 0) return price;
  if (player.placed(Landscape::kCaveOfWisdom)) return {};
  price.priests = 0;
  return price;
}

TM_INLINE const VariableVersion& variable_version(const State& state) noexcept {
  return kVariableVersions[state.rules.variable_version - 1];
}

TM_INLINE Price space_price(const State& state, const Player& player, int space) noexcept {
  Price price;
  if (space < kPowerActions) {
    add(price.goods.power, kPowerActionTable[space].power - (player.has(kMastersPower) ? 1 : 0));
  } else if (space == kActE) {
    price.goods = kEngineersBridgeCost;
  } else if (space >= kActH1 && (space - kActH1) % 2 == 0) {
    price.goods.power = variable_version(state).shift_price;
  } else if (space >= kActH1) {
    price.tokens = static_cast<std::uint8_t>(variable_version(state).shift_price);
  }
  return price;
}

inline Goods unlock_price(const State& state, int color) noexcept {
  if (color == kTakePriest) return {};
  const VariableVersion& version = variable_version(state);
  const bool is_home = ((home_colors(state) >> color) & 1U) != 0;
  return {.coins = is_home ? version.home_unlock_coins : version.unlock_coins};
}

inline constexpr Goods kSendPrice{.priests = 1};

}  // namespace terra::TM_ISA
