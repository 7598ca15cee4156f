// What each action costs.
#pragma once

#include "rules/engine/payment.hpp"

namespace terra::TM_ISA {

TM_INLINE bool made_home(const Digging& digging, Hex hex) noexcept {
  return digging.made_home[0] == hex || digging.made_home[1] == hex || digging.made_home[2] == hex;
}

// Whether a transformation would belong to an action that has begun.
TM_INLINE bool is_digging(const State& state, const Player& player) noexcept {
  const Choices& choices = state.turn.choices;
  return player.owed.spades != 0 || choices.volcano != 0 || choices.grant == Grant::kSandstorm;
}

TM_INLINE bool builds_on(const Player& player, Terrain terrain) noexcept {
  if (bends<&Abilities::dwelling_colors>(player.faction)) {
    return (ask<&Abilities::dwelling_colors>(player.faction, 0U, player) & bit(terrain)) != 0;
  }
  return terrain == player.home || (kExpansions && ((player.unlocked >> terrain) & 1U) != 0);
}

// Whether a transformation to `terrain` ends at home.
TM_INLINE bool is_home(const Player& player, Terrain terrain) noexcept {
  return terrain == player.home ||
         (ask<&Abilities::start_colors>(player.faction, 0U, player) & bit(terrain)) != 0;
}

// What `build` makes of a hex that is not fit as it is.
TM_INLINE Terrain next_color(const Player& player) noexcept {
  return ask<&Abilities::next_color>(player.faction, player.home, player);
}

// The price on the faction's board is that with a neighbour, for whatever is cheaper with one.
TM_INLINE Goods without_neighbor(Goods price) noexcept {
  return price + Goods{.coins = price.coins};
}

TM_INLINE Goods dwelling_price(const Board& board, const State& state, const Player& player,
                               Hex hex) noexcept {
  const Goods price = player.board().dwelling_cost;
  if (!bends<&Abilities::neighbored>(player.faction)) return price;
  const Bitboard near =
      ask<&Abilities::neighbored>(player.faction, Bitboard{}, board, state, player);
  return near.has(hex) ? price : without_neighbor(price);
}

inline bool never_transforms(const Player& player) noexcept {
  return !player.board().buys_spades() && !bends<&Abilities::volcano_price>(player.faction);
}

// The colour that no path may pass over.
TM_INLINE Terrain wheel_home(const Player& player) noexcept {
  return is_icy(player) ? player.color : player.home;
}

// Spades by the short way, for a faction that digs. `to` is a colour, or ice.
constexpr int plain_spades(int home, int from, int to) noexcept {
  return to == kIce ? std::max(1, wheel_distance(from, home)) : path_length(home, from, to);
}

// [home][from][to], for the factions that use the wheel.
inline constexpr auto kSpadeTable = [] {
  std::array<std::array<std::array<std::uint8_t, kColors + 1>, kColors>, kColors> table{};
  for (int home = 0; home < kColors; ++home) {
    for (int from = 0; from < kColors; ++from) {
      for (int to = 0; to <= kIce; ++to) {
        table[home][from][to] = static_cast<std::uint8_t>(plain_spades(home, from, to));
      }
    }
  }
  return table;
}();

// The hexes that take one spade fewer: those that are `drilled`.
TM_INLINE Bitboard driller_hexes(const Board& board, const State& state,
                                 const Player& player) noexcept {
  if (!plays_with(state, kLandscapes)) return {};
  return ask<&Abilities::spade_discount>(player.faction, Bitboard{}, board, state, player);
}

TM_INLINE bool uses_wheel(const Player& player) noexcept {
  return !bends<&Abilities::spades_for>(player.faction);
}

TM_INLINE int short_spades(const Player& player, Terrain from, Terrain to, bool drilled) noexcept {
  if (!uses_wheel(player)) return ask<&Abilities::spades_for>(player.faction, 0, from, to);
  return std::max(1, kSpadeTable[wheel_home(player)][from][to] - (drilled ? 1 : 0));
}

TM_INLINE int path_spades(const State& state, const Player& player, Terrain from, Terrain to,
                          bool drilled) noexcept {
  const bool unusual = state.turn.digging.bought != 0 || plays_with(state, kLooseDig);
  if (unusual && to != kIce && uses_wheel(player)) {
    if (plays_with(state, kLooseDig)) return wheel_distance(from, to);
    // To or from home there are two ways round, and the spades that were bought tell which.
    const int long_way = kColors - wheel_distance(from, to) - (drilled ? 1 : 0);
    const Terrain home = wheel_home(player);
    if ((from == home || to == home) && player.owed.spades == long_way) return long_way;
  }
  return short_spades(player, from, to, drilled);
}

// A dwelling ends the action's transforming.
TM_INLINE bool keeps_spades(const State& state, Building piece) noexcept {
  return piece == kNoBuilding || (piece == kLandscape && !plays_with(state, kFirstLandscapeRules));
}

// A transformation of `hex` from `from` to `to`, and then `piece` on it. With a piece, `to` is the
// home terrain and there is no transformation if the hex is fit already.
TM_INLINE Price terraform_price(const Board& board, const State& state, const Player& player,
                                Hex hex, Terrain from, Terrain to, Building piece) noexcept {
  Price price;
  const Turn& turn = state.turn;
  if (state.round == 0 || turn.choices.grant == Grant::kDwelling) return price;
  if (piece == kLandscape && bends<&Abilities::river_landscape_price>(player.faction)) {
    return {.goods = ask<&Abilities::river_landscape_price>(player.faction, Goods{})};
  }
  if (bends<&Abilities::river_dwelling_price>(player.faction) && from == kRiver) {
    return {.goods = ask<&Abilities::river_dwelling_price>(player.faction, Goods{})};
  }
  if (piece == kDwelling) price.goods = dwelling_price(board, state, player, hex);
  tell<&Abilities::price_jump>(player.faction, board, state, player, hex, price);
  price.transforms = piece == kNoBuilding || !builds_on(player, from);
  if (!price.transforms || turn.choices.grant == Grant::kSandstorm) {
    price.spades_lost = keeps_spades(state, piece) ? 0 : player.owed.spades;
    return price;
  }
  if (kExpansions && to == kVolcano) {
    const bool on_home = ((home_colors(state) >> from) & 1U) != 0;
    const Price due = ask<&Abilities::volcano_price>(player.faction, Price{}, on_home, piece);
    price.cult_steps = due.cult_steps;
    price.tokens = due.tokens;
    if (kFans) price.vp = due.vp;
    price.spades_bought = turn.choices.volcano != 0 ? 0 : 1;
    return price;
  }
  if (kExpansions && from == kRiver) {
    price.spades = 1;  // for a landscape
  } else {
    const bool drilled = driller_hexes(board, state, player).has(hex);
    price.spades = path_spades(state, player, from, to, drilled);
  }
  if (piece == kDwelling && bends<&Abilities::spades_saved>(player.faction)) {
    price.spades_saved =
        std::min(ask<&Abilities::spades_saved>(player.faction, 0, player, hex), price.spades);
    price.spades -= price.spades_saved;
  }
  price.spades_bought = std::max(price.spades - player.owed.spades, 0);
  if (!keeps_spades(state, piece))
    price.spades_lost = std::max(player.owed.spades - price.spades, 0);
  price.goods = unpacked(packed(price.goods) + packed(spade_price(player)) * price.spades_bought);
  return price;
}

TM_INLINE Goods upgrade_price(const Board& board, const State& state, const Player& player, Hex hex,
                              Building building) noexcept {
  Goods price = player.board().cost(building);
  if (bends<&Abilities::neighbored>(player.faction)) {
    const Bitboard near =
        ask<&Abilities::neighbored>(player.faction, Bitboard{}, board, state, player);
    return near.has(hex) ? price : without_neighbor(price);
  }
  if (building != kTradingPost) return price;
  if (state.turn.choices.grant == Grant::kTradingPost) return {};
  if (!state.neighbored.has(hex)) add(price.coins, price.coins);
  return price;
}

TM_INLINE Goods advance_price(const State& state, const Player& player, bool digging) noexcept {
  const Goods price = digging ? player.board().digging_cost : player.board().shipping_cost;
  if ((extras_of(state) & (kExtraShipping | kExtraDigging)) == 0) return price;
  return ask<&Abilities::extra_advance_price>(player.faction, price, price);
}

TM_INLINE const VariableVersion& variable_version(const State& state) noexcept {
  return kVariableVersions[state.rules.variable_version - 1];
}

TM_INLINE Price space_price(const State& state, const Player& player, int space) noexcept {
  Price price{.goods = kSpaceTable[space].price};
  tell<&Abilities::price_space>(player.faction, state, space, price);
  return price;
}

inline constexpr Goods kSendPrice{.priests = 1};

}  // namespace terra::TM_ISA
