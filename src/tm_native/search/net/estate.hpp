// What follows from one player's buildings alone: reach, networks, and towns in the making.
// Few moves change it, so it is worked out once and remembered.
#pragma once

#include "search/net/lanes.hpp"
#include "search/outlook.hpp"

namespace terra::TM_ISA {

// What some buildings lack to be a town.
struct Shortfall {
  int strength = 6;
  int size = 3;

  [[nodiscard]] TM_INLINE int index() const noexcept { return strength * 4 + size; }
  [[nodiscard]] TM_INLINE int distance() const noexcept { return strength + size; }
};

struct Group {
  Bitboard hexes, beside;
  int strength = 0;
  int size = 0;  // the sanctuary counts twice
  Shortfall lacks;
};

// Two groups, and the hexes on which a dwelling would join them.
struct Merger {
  Bitboard hexes;
  Shortfall lacks;
};

struct Estate {
  static constexpr int kGroups = 5;

  // Reach without BON4, and what each further level of shipping adds.
  Bitboard reach, one_ship_more, two_ships_more;
  Bitboard beside_towns, over_bridges;
  Bitboard main_reach, joints;  // of the largest network; joints also reach another

  std::array<Group, kGroups> groups{};  // that are no town yet, the nearest to one first
  int group_count = 0;
  std::array<Merger, 2> mergers{};
  Shortfall bridged, river_town;  // of the best two groups that could be joined so

  int largest = 0, with_one_ship = 0, with_two_ships = 0, final_measure = 0;
  std::array<std::uint8_t, kColors> costs{};  // in spades, by colour
};

TM_INLINE Shortfall shortfall_of(const Player& player, int strength, int size) noexcept {
  return {std::clamp(town_strength(player) - strength, 0, 6), std::clamp(kTownSize - size, 0, 3)};
}

// The far ends of the bridges that could start on `hexes`.
inline Bitboard over_bridges(const Board& board, Bitboard hexes) noexcept {
  Bitboard ends;
  for (int index = 0; index < 3; ++index) {
    const unsigned span = kBridgeSpans[index];
    const Bitboard sites = board.bridge_sites[index];
    ends |= ((hexes & sites) << span) | ((hexes >> span) & sites);
  }
  return ends;
}

inline void find_groups(const Board& board, const State& state, const Player& player,
                        Estate& estate) noexcept {
  for (Bitboard rest = player.buildings & board.land; rest.any();) {
    Group group{town_group(board, state, player, rest - rest.without_first())};
    rest -= group.hexes;
    group.beside = adjacent(state, group.hexes) & board.land;
    if (is_town(board, state, player, group.hexes)) {
      estate.beside_towns |= group.beside;
      continue;
    }
    group.strength = group_strength(state, player, group.hexes);
    group.size = town_size(state, player, group.hexes);
    group.lacks = shortfall_of(player, group.strength, group.size);
    for (int rank = 0; rank < estate.group_count; ++rank) {
      if (group.lacks.distance() < estate.groups[rank].lacks.distance()) {
        std::swap(group, estate.groups[rank]);
      }
    }
    if (estate.group_count < Estate::kGroups) estate.groups[estate.group_count++] = group;
  }
}

inline void find_mergers(const Board& board, const Player& player, Estate& estate) noexcept {
  const auto improve = [](Shortfall& best, Shortfall lacks) {
    if (lacks.distance() < best.distance()) best = lacks;
  };
  for (int first = 0; first + 1 < estate.group_count; ++first) {
    const Group& a = estate.groups[first];
    const Bitboard far_ends = over_bridges(board, a.hexes);
    const Bitboard banks = player.has(kRiverTowns) ? around(a.hexes) & board.river : Bitboard{};
    for (int second = first + 1; second < estate.group_count; ++second) {
      const Group& b = estate.groups[second];
      const Shortfall joined = shortfall_of(player, a.strength + b.strength, a.size + b.size);
      if ((far_ends & b.hexes).any()) improve(estate.bridged, joined);
      if ((banks & around(b.hexes)).any()) improve(estate.river_town, joined);
      Merger merger{(a.beside & b.beside) - estate.beside_towns,
                    shortfall_of(player, a.strength + b.strength + 1, a.size + b.size + 1)};
      for (Merger& kept : estate.mergers) {
        if (merger.hexes.any() && merger.lacks.distance() < kept.lacks.distance()) {
          std::swap(merger, kept);
        }
      }
    }
  }
}

inline void measure_networks(const Board& board, const State& state, const Player& player,
                             Estate& estate) noexcept {
  Bitboard main;
  for (Bitboard rest = player.buildings; rest.count() > main.count();) {
    const Bitboard network = first_network(board, state, player, rest);
    if (network.count() > main.count()) main = network;
    rest -= network;
  }
  const Bitboard others = reach_at(board, state, player, player.buildings - main, player.shipping);
  estate.main_reach = reach_at(board, state, player, main, player.shipping);
  estate.joints = estate.main_reach & others;
  estate.reach = estate.main_reach | others;
  if (state.final_tile != FinalTile::kNone) {
    estate.final_measure = final_measure(board, state, player);
  }

  Player sailor = player;
  int largest = estate.largest = main.count();
  Bitboard reached = estate.reach;
  const auto sail_on = [&](Bitboard& added) {
    if (sailor.shipping >= player.board().top_shipping) return largest;
    ++sailor.shipping;
    for (const Hex hex : player.buildings) added |= board.shipping[sailor.shipping][hex];
    added -= reached;
    reached |= added;
    if ((added & player.buildings).any() || largest < player.buildings.count()) {
      largest = largest_network_of(board, state, sailor);
    }
    return largest;
  };
  estate.with_one_ship = sail_on(estate.one_ship_more);
  estate.with_two_ships = sail_on(estate.two_ships_more);
}

TM_OUTLINE void survey_estate(const Board& board, const State& state, const Player& player,
                              Estate& estate) noexcept {
  static constexpr Estate kNone;
  lanes::copy(estate, kNone);
  estate.costs.fill(3);
  if (player.color == kNoTerrain) return;
  const unsigned homes = home_colors(state);
  for (int color = 0; color < kColors; ++color) {
    const auto terrain = static_cast<Terrain>(color);
    const int cost = player.board().buys_spades()
                         ? short_spades(player, terrain, next_color(player), false)
                         : 1 + static_cast<int>((homes >> color) & 1U);
    estate.costs[color] = static_cast<std::uint8_t>(builds_on(player, terrain) ? 0 : cost);
  }
  find_groups(board, state, player, estate);
  find_mergers(board, player, estate);
  measure_networks(board, state, player, estate);
  estate.over_bridges = over_bridges(board, player.buildings) - estate.reach;
}

// Covers all that survey_estate() reads.
TM_INLINE std::uint64_t estate_key(const Board& board, const State& state,
                                   const Player& player) noexcept {
  const Bitboard own = player.buildings;
  const bool heeds_homes = player.color != kNoTerrain && !player.board().buys_spades();
  const unsigned homes = heeds_homes ? home_colors(state) : 0;
  const Bitboard means{player.shipping + 8U * player.range + 64U * player.faction +
                           65536U * player.landscape + (player.has(kFav5) ? 1U << 24U : 0U),
                       player.home + 16U * player.color + 256U * player.unlocked + 65536U * homes};
  // Two sets tell dwellings, middling buildings, the stronghold and the sanctuary apart.
  const auto& all = state.buildings;
  const std::uint64_t pieces =
      fold(fold(1, own & (all[kTradingPost] | all[kTemple] | all[kStronghold])),
           own & (all[kStronghold] | all[kSanctuary]));
  const Bitboard marks = state.town_marks - (state.occupied - own);
  const std::uint64_t table = board.key + static_cast<std::uint64_t>(state.final_tile);
  std::uint64_t key = fold(fold(fold(table, means), own), marks);
  if ((own & state.bridge_ends).any()) key = fold_bridges(key, state);
  if (player.faction >= kFirstFanFaction) {
    const unsigned colors = ask<&Abilities::dwelling_colors>(player.faction, 0U, player);
    key = fold(fold(key, state.river_tokens), {colors, next_color(player)});
  }
  return fold(key, {pieces, 0});
}

}  // namespace terra::TM_ISA
