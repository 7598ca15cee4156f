// What the map promises a player: room to grow, towns in the making, networks.
#pragma once

#include "search/outlook.hpp"
#include "search/version1/shared.hpp"

namespace terra::TM_ISA {

using Count = std::uint8_t;
using ByCost = std::array<Count, 3>;  // hexes that need 0, 1 or 2 spades

struct Networks {
  Count largest = 0;
  Count with_more_shipping = 0;
  Count final_measure = 0;
  Bitboard joints;  // hexes on which a building would link the largest network to another
};

struct TownPlan {
  Count lacking_strength = 7;
  Count lacking_size = 4;
  Count room = 0;  // cheap hexes beside the group
  Count upgradable = 0;
};

struct Prospects {
  ByCost in_reach{}, now{}, one_ship_more{}, two_ships_more{}, one_step_on{}, joints{};
  std::array<Count, 2> contested{}, by_opponents{};
  std::array<TownPlan, 2> plans{};
  Count merging_hexes = 0;  // cheap hexes between two groups that are no town yet
  Count bridges_to_own = 0, bridges_to_cheap = 0;
  Count neighbored_dwellings = 0;
  Count rival_dwellings = 0, rival_upgraded = 0, rival_sites = 0;  // sources of power
  Count strength_by_rivals = 0;
};

TM_INLINE Count count_of(Bitboard hexes) noexcept { return static_cast<Count>(hexes.count()); }

inline Networks survey_networks(const Board& board, const State& state,
                                const Player& player) noexcept {
  Networks networks;
  Bitboard main;
  for (Bitboard rest = player.buildings; rest.count() > main.count();) {
    const Bitboard network = first_network(board, state, player, rest);
    if (network.count() > main.count()) main = network;
    rest -= network;
  }
  networks.largest = networks.with_more_shipping = count_of(main);
  if (state.final_tile != FinalTile::kNone) {
    networks.final_measure = static_cast<Count>(final_measure(board, state, player));
  }
  if (main == player.buildings) return networks;
  networks.joints = reach_at(board, state, player, main, player.shipping) &
                    reach_at(board, state, player, player.buildings - main, player.shipping);
  if (player.shipping < player.board().top_shipping) {
    Player sailor = player;
    ++sailor.shipping;
    networks.with_more_shipping = static_cast<Count>(largest_network_of(board, state, sailor));
  }
  return networks;
}

// Empty land by what it costs the player: nothing, little, or more.
TM_INLINE std::array<Bitboard, 4> land_by_cost(const State& state, const Player& player) noexcept {
  std::array<Bitboard, 4> land;
  if (player.color == kNoTerrain) return land;
  const bool digs = player.board().buys_spades();
  const unsigned homes = digs ? 0 : home_colors(state);
  for (int color = 0; color < kColors; ++color) {
    const auto terrain = static_cast<Terrain>(color);
    int cost = 0;
    if (!builds_on(player, terrain)) {
      cost = digs ? short_spades(player, terrain, player.home, false) : 1 + ((homes >> color) & 1);
    }
    land[cost] |= state.terrain[color];
  }
  land[0] |= state.terrain[player.home];
  for (Bitboard& hexes : land) hexes -= state.occupied;
  return land;
}

inline void plan_towns(const Board& board, const State& state, const Player& player, Bitboard cheap,
                       Prospects& prospects) noexcept {
  Bitboard beside_one;
  Bitboard beside_two;
  std::array<int, 2> distances{100, 100};
  for (Bitboard rest = player.buildings & board.land; rest.any();) {
    const Bitboard group = town_group(board, state, player, rest - rest.without_first());
    rest -= group;
    if (is_town(board, state, player, group)) continue;
    const Bitboard room = adjacent(state, group) & cheap;
    beside_two |= beside_one & room;
    beside_one |= room;
    const int size = group.count() + ((group & state.buildings[kSanctuary]).any() ? 1 : 0);
    TownPlan plan{
        static_cast<Count>(std::max(town_strength(player) - strength_of(state, player, group), 0)),
        static_cast<Count>(std::max(kTownSize - size, 0)), count_of(room),
        count_of(group & state.buildings[kDwelling])};
    int distance =
        plan.lacking_strength + plan.lacking_size + (plan.room < plan.lacking_size ? 2 : 0);
    for (int rank = 0; rank < 2; ++rank) {
      if (distance >= distances[rank]) continue;
      std::swap(distance, distances[rank]);
      std::swap(plan, prospects.plans[rank]);
    }
  }
  prospects.merging_hexes = count_of(beside_two);
}

inline Prospects survey(const Board& board, const State& state, Seat seat,
                        const Networks& networks) noexcept {
  const Player& player = state.players[seat];
  const Bitboard own = player.buildings;
  const std::array<Bitboard, 4> land = land_by_cost(state, player);
  const Bitboard cheap = land[0] | land[1];

  Bitboard wanted;  // by an opponent who can reach it cheaply
  for (int other = 0; other < state.player_count; ++other) {
    const Player& rival = state.players[other];
    if (other == seat || rival.color == kNoTerrain) continue;
    const int home = rival.home < kColors ? rival.home : rival.color;
    const Bitboard near = state.terrain[(home + 1) % kColors] | state.terrain[(home + 6) % kColors];
    // In set-up, a hex of their colour may be theirs wherever it lies.
    wanted |= state.phase <= Phase::kDwellings ? state.terrain[home]
                                               : rival.reach & (state.terrain[home] | near);
  }
  wanted -= state.occupied;

  const int top = player.board().top_shipping > 0 ? kMaxShipping : 0;
  const Bitboard reach = reach_at(board, state, player, own, player.shipping);
  Bitboard one_more;
  Bitboard two_more;
  for (const Hex hex : own) {
    one_more |= board.shipping[std::min(player.shipping + 1, top)][hex];
    two_more |= board.shipping[std::min(player.shipping + 2, top)][hex];
  }
  const Bitboard step_on =
      reach_at(board, state, player, (reach | one_more) & cheap, player.shipping);
  const Bitboard now = player.bonus == kBon4 ? reach | one_more : reach;
  const Bitboard rivals = state.occupied - own;
  const Bitboard beside_rivals = around(rivals);

  Prospects prospects;
  for (int cost = 0; cost < 3; ++cost) {
    prospects.in_reach[cost] = count_of(reach & land[cost]);
    prospects.now[cost] = count_of(now & land[cost]);
    prospects.one_ship_more[cost] = count_of((one_more - reach) & land[cost]);
    prospects.two_ships_more[cost] = count_of((two_more - one_more - reach) & land[cost]);
    prospects.one_step_on[cost] = count_of((step_on - one_more - reach) & land[cost]);
    prospects.joints[cost] = count_of(networks.joints & land[cost]);
    if (cost == 2) break;
    prospects.contested[cost] = count_of(now & land[cost] & wanted);
    prospects.by_opponents[cost] = count_of(now & land[cost] & beside_rivals);
  }
  plan_towns(board, state, player, cheap | land[2], prospects);
  for (int index = 0; index < 3; ++index) {
    const unsigned span = kBridgeSpans[index];
    const Bitboard sites =
        board.bridge_sites[index] - (state.bridge_ends & (state.bridge_ends >> span));
    add(prospects.bridges_to_own, (sites & own & (own >> span)).count());
    add(prospects.bridges_to_cheap,
        (sites & ((own & (cheap >> span)) | (cheap & (own >> span)))).count());
  }
  const Bitboard beside = adjacent(state, own);
  prospects.neighbored_dwellings = count_of(own & state.neighbored & state.buildings[kDwelling]);
  prospects.rival_dwellings = count_of(beside & rivals & state.buildings[kDwelling]);
  prospects.rival_upgraded =
      count_of(beside & rivals & (state.buildings[kTradingPost] | state.buildings[kTemple]));
  prospects.rival_sites = count_of(beside & wanted);
  prospects.strength_by_rivals =
      static_cast<Count>(strength_of(state, player, own & state.neighbored));
  return prospects;
}

// Surveys the map, and remembers what it found.
class Surveyor {
 public:
  const Networks& networks(const Board& board, const State& state, Seat seat) noexcept {
    const Player& player = state.players[seat];
    const Bitboard means{
        player.shipping + 8U * player.range + 64U * player.faction + 65536U * player.landscape,
        static_cast<std::uint64_t>(state.final_tile)};
    std::uint64_t key = fold(fold(board.key, means), player.buildings);
    if ((player.buildings & state.bridge_ends).any()) key = fold_bridges(key, state);
    if (state.final_tile != FinalTile::kNone) {
      key = fold(fold(fold(key, state.town_marks), state.buildings[kStronghold]),
                 state.buildings[kSanctuary]);
    }
    auto& entry = networks_.at(key);
    if (entry.key != key) entry = {key, survey_networks(board, state, player)};
    return entry.value;
  }

  const Prospects& prospects(const Board& board, const State& state, Seat seat) noexcept {
    const Player& player = state.players[seat];
    const Bitboard means{
        player.shipping + 8U * player.range + 64U * player.faction + 65536U * player.unlocked,
        seat + 8U * player.landscape + (player.bonus == kBon4 ? 2048U : 0U) +
            (player.has(kFav5) ? 4096U : 0U) + (state.phase <= Phase::kDwellings ? 8192U : 0U)};
    // Three chains, so that the multiplications overlap.
    std::uint64_t land = board.key;
    std::uint64_t pieces = fold(fold(1, means), state.town_marks);
    std::uint64_t rivals = fold(2, player.buildings);
    for (int terrain = 0; terrain <= kIce; ++terrain) land = fold(land, state.terrain[terrain]);
    for (const Bitboard hexes : state.buildings) pieces = fold(pieces, hexes);
    for (const Player& other : state.players) {
      rivals = fold(rivals + other.home + 16U * other.color + 256U * other.faction, other.reach);
    }
    std::uint64_t key = fold(fold(land, {pieces, rivals}), state.occupied);
    if (state.bridge_ends.any()) key = fold_bridges(key, state);
    auto& entry = prospects_.at(key);
    if (entry.key != key) entry = {key, survey(board, state, seat, networks(board, state, seat))};
    return entry.value;
  }

 private:
  Memo<Networks> networks_;
  Memo<Prospects> prospects_;
};

}  // namespace terra::TM_ISA
