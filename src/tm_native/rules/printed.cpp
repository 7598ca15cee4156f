#include "rules/printed.hpp"

#include "rules/engine.hpp"

namespace terra {
namespace {

using namespace portable;

// A tile's special action bears its name. kNoSpace follows the last.
Space action_of(const char* kind, int tile) {
  const std::string name = kind + std::to_string(tile + 1);
  return static_cast<Space>(std::ranges::find(kSpaceNames, name) - kSpaceNames.begin());
}

}  // namespace

std::array<PrintedBonus, kBonusTiles> printed_bonus_tiles() {
  std::array<PrintedBonus, kBonusTiles> tiles{};
  State state;
  state.players[0].faction = kWitches;  // any with a shipping track
  for (int tile = 0; tile < kBonusTiles; ++tile) {
    state.players[0].bonus = static_cast<Bonus>(tile);
    tiles[tile] = {kBonusTable[tile], shipping_range(state, 0), action_of("BON", tile)};
  }
  return tiles;
}

std::array<PrintedFavor, kFavorTiles> printed_favor_tiles() {
  std::array<PrintedFavor, kFavorTiles> tiles{};
  State state;
  state.round = 1;
  for (int tile = 0; tile < kFavorTiles; ++tile) {
    PrintedFavor& printed = tiles[tile] = {kFavorTable[tile]};
    printed.action = action_of("FAV", tile);
    Player holder;
    set_bits(holder.favors, bit(tile));
    printed.town_discount = town_strength(Player{}) - town_strength(holder);
    for (int kind = 0; kind < kBuildings; ++kind) {
      Player builder = holder;
      score_building({}, state, builder, static_cast<Building>(kind));
      printed.building_vp[kind] = builder.vp_by_source[kVpFavorTile];
    }
    for (int& vp : printed.pass_vp) {
      vp = favor_pass_vp(holder);
      ++holder.built[kTradingPost];
    }
  }
  return tiles;
}

std::array<std::vector<Goods>, kBuildings> income_tracks(const FactionBoard& faction) {
  std::array<std::vector<Goods>, kBuildings> tracks;
  for (int n = 0; n <= kPieces[kDwelling]; ++n) {
    tracks[kDwelling].push_back(faction.dwelling_income(n));
  }
  for (int n = 0; n <= kPieces[kTradingPost]; ++n) {
    tracks[kTradingPost].push_back(
        {.coins = faction.post_coins[n], .power = faction.post_power[n]});
  }
  for (int n = 0; n <= kPieces[kTemple]; ++n) {
    tracks[kTemple].push_back(faction.temple_income(n));
  }
  tracks[kStronghold] = {{}, faction.stronghold_income};
  tracks[kSanctuary] = {{}, faction.sanctuary_income};
  return tracks;
}

std::vector<int> scored_rounds(Faction faction, int round) {
  if (!bends<&Abilities::scored_rounds>(faction)) return {round};
  const auto rounds = ask<&Abilities::scored_rounds>(faction, std::array{round, round}, round);
  return {rounds.begin(), rounds.end()};
}

std::vector<int> own_rates(Faction faction, bool has_stronghold) {
  Player player;
  player.faction = faction;
  player.built[kStronghold] = has_stronghold ? 1 : 0;
  const Rates rates = rates_of(player);
  std::vector<int> own{rates.coins, rates.workers, rates.priests, rates.retire};
  std::erase_if(own, [](int conversion) { return conversion < kFirstFanConversion; });
  return own;
}

}  // namespace terra
