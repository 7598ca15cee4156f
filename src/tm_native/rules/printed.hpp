// Tiles and faction boards in full, for those who describe them. What the tables leave to the
// engine is found by asking the engine, so that it cannot differ from play.
#pragma once

#include <array>
#include <vector>

#include "rules/factions.hpp"
#include "rules/tiles.hpp"

namespace terra {

inline constexpr std::array<int, 4> kSlotSteps{3, 2, 2, 2};  // in the order of State::slots

// By Family, by the bits of Ability, and by Landscape.
inline constexpr std::array kFamilyNames{"base", "ice", "volcano", "variable"};
inline constexpr std::array kAbilityNames{
    "trades_vp",    "step_on_leech", "token_on_leech",    "jumps",           "builds_bridges",
    "two_spades",   "river_towns",   "pays_cult_steps",   "pays_tokens",     "unlocks_terrain",
    "shifts_shape", "masters_power", "starts_with_favor", "range_from_towns"};
inline constexpr std::array kLandscapeNames{"",
                                            "Gloomy Workshop",
                                            "Tree of Serenity",
                                            "Chaos Portal",
                                            "Cult Palace",
                                            "Camp",
                                            "Great Tunnel",
                                            "Bridge Tower",
                                            "Flight School",
                                            "Cave of Wisdom",
                                            "Driller",
                                            "Coral Reef",
                                            "Trading Camp",
                                            "Breeding Ground",
                                            "Raven's Blunder",
                                            "Altar of Sacrifice",
                                            "Lava Pond",
                                            "Winterfall",
                                            "Floating Palace",
                                            "Spectral Polestar",
                                            "Frozen Peak"};

struct PrintedBonus : BonusTile {
  int shipping = 0;  // extra levels
  Space action = kNoSpace;
};

struct PrintedFavor : FavorTile {
  std::array<int, kBuildings> building_vp{};             // for each new building of a kind
  std::array<int, kPieces[kTradingPost] + 1> pass_vp{};  // by trading posts
  int town_discount = 0;                                 // off the strength that a town needs
  Space action = kNoSpace;
};

[[nodiscard]] std::array<PrintedBonus, kBonusTiles> printed_bonus_tiles();
[[nodiscard]] std::array<PrintedFavor, kFavorTiles> printed_favor_tiles();

// By building: the total income with 0, 1, 2, ... of them on the map.
[[nodiscard]] std::array<std::vector<Goods>, kBuildings> income_tracks(const FactionBoard& faction);

// The rounds whose tiles pay the faction in `round`.
[[nodiscard]] std::vector<int> scored_rounds(Faction faction, int round);

// The conversions that the faction makes in place of the usual ones.
[[nodiscard]] std::vector<int> own_rates(Faction faction, bool has_stronghold);

}  // namespace terra
