#include "rules/printed.hpp"

#include "rules/engine.hpp"

namespace terra {

using namespace portable;

std::array<TileEffects, kBonusTiles> bonus_effects() {
  std::array<TileEffects, kBonusTiles> effects{};
  State state;
  state.players[0].faction = kWitches;  // any with a shipping track
  for (int tile = 0; tile < kBonusTiles; ++tile) {
    state.players[0].bonus = static_cast<Bonus>(tile);
    effects[tile].shipping = shipping_range(state, 0);
  }
  return effects;
}

std::array<TileEffects, kFavorTiles> favor_effects() {
  std::array<TileEffects, kFavorTiles> effects{};
  State state;
  state.round = 1;
  for (int tile = 0; tile < kFavorTiles; ++tile) {
    TileEffects& effect = effects[tile];
    Player holder;
    set_bits(holder.favors, bit(tile));
    effect.town_discount = town_strength(Player{}) - town_strength(holder);
    for (int kind = 0; kind < kBuildings; ++kind) {
      Player builder = holder;
      score_building({}, state, builder, static_cast<Building>(kind));
      effect.building_vp[kind] = builder.vp_by_source[kVpFavorTile];
    }
    for (int& vp : effect.pass_vp) {
      vp = favor_pass_vp(holder);
      ++holder.built[kTradingPost];
    }
  }
  return effects;
}

}  // namespace terra
