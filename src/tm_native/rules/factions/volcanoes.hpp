// What the volcano factions share. They have no spades, and turn any colour into a volcano at once,
// for a price of their own that is higher on an opponent's home colour.
#pragma once

#include "rules/engine/list_terraform.hpp"

namespace terra::TM_ISA::volcanoes {

inline Price price_of(const Player& player, bool on_home_color, Building piece) noexcept {
  return ask<&Abilities::volcano_price>(player.faction, Price{}, on_home_color, piece);
}

inline bool can_afford(const Player& player, const Price& price) noexcept {
  return price.cult_steps <= std::ranges::max(player.cults) && price.tokens <= player.tokens() &&
         (!kFans || price.vp <= spare_vp(player));
}

TM_OUTLINE void list_volcanoes(const Listing& __restrict list, bool converts) noexcept {
  const Player& player = list.player;
  const unsigned homes = home_colors(list.state);
  const Bitboard open = player.reach - list.state.occupied;
  std::array<Bitboard, 2> hexes;  // plain, and on an opponent's home colour
  for (int color = 0; color < kColors; ++color) {
    hexes[(homes >> color) & 1U] |= list.state.terrain[color] & open;
  }
  for (const bool on_home : {false, true}) {
    const Price price = price_of(player, on_home, kNoBuilding);
    std::uint32_t planes = can_afford(player, price_of(player, on_home, kLandscape))
                               ? landscape_bit(list.state, player)
                               : 0;
    if (can_afford(player, price))
      planes |= bit(kTransformPlane + int{kVolcano}) | dwelling_bit(player, converts, price.tokens);
    list_hexes(list, hexes[on_home ? 1 : 0], planes);
  }
}

inline void list_terraform(const Listing& list, bool converts, bool /*plain*/) noexcept {
  list_fit_hexes(list, converts);
  list_volcanoes(list, converts);
}

inline void list_choices(const Listing& list, bool converts) noexcept {
  if (list.state.turn.choices.volcano != 0) list_volcanoes(list, converts);
}

}  // namespace terra::TM_ISA::volcanoes
