// VP for passing, and final scoring.
#pragma once

#include "rules/engine/payment.hpp"

namespace terra::TM_ISA {

TM_INLINE int tile_pass_vp(const Player& player, Bonus bonus) noexcept {
  const BonusTile& tile = kBonusTable[bonus];
  int vp = tile.shipping_vp * player.shipping;
  for (int kind = 0; kind < kBuildings; ++kind) vp += tile.pass_vp[kind] * player.built[kind];
  return vp + tile.pass_vp[kDwelling] * ask<&Abilities::extra_dwellings>(player.faction, 0, player);
}

TM_INLINE int bonus_pass_vp(const Player& player) noexcept {
  const Bonus second = second_bonus(player);
  return tile_pass_vp(player, player.bonus) +
         (second != kNoBonus ? tile_pass_vp(player, second) : 0);
}

TM_INLINE int favor_pass_vp(const Player& player) noexcept {
  return player.has(kFav12) ? kFav12Vp[player.built[kTradingPost]] : 0;
}

TM_INLINE int faction_pass_vp(const Player& player) noexcept {
  const int vp = ask<&Abilities::pass_vp>(player.faction, 0, player);
  if (player.built[kStronghold] == 0) return vp;
  return vp + player.board().stronghold.temple_pass_vp * player.built[kTemple];
}

inline int greatest_distance(const Board& board, Bitboard from, Bitboard to) noexcept {
  int distance = 0;
  for (const Hex a : from) {
    for (const Hex b : to) distance = std::max(distance, board.distance(a, b));
  }
  return distance;
}

inline int network_measure(const Board& board, const State& state, const Player& player,
                           Bitboard network) noexcept {
  switch (state.final_tile) {
    case FinalTile::kDistance: return greatest_distance(board, network, network);
    case FinalTile::kStrongholdSanctuary:
      return greatest_distance(board, network & state.buildings[kStronghold],
                               network & state.buildings[kSanctuary]);
    case FinalTile::kEdge: return (network & board.edge).count();
    case FinalTile::kClusters: {
      int clusters = 0;
      const Bitboard links = river_links(board, state, player);
      for (Bitboard rest = network; rest.any(); ++clusters) {
        rest -= own_group_of(state, player, network, links, Bitboard::of(rest.first()));
      }
      return clusters;
    }
    default: return 0;
  }
}

inline int final_measure(const Board& board, const State& state, const Player& player) noexcept {
  int best = 0;
  for (Bitboard rest = player.buildings; rest.any();) {
    const Bitboard network = first_network(board, state, player, rest);
    best = std::max(best, network_measure(board, state, player, network));
    rest -= network;
  }
  return best;
}

// Tied players share the prizes of the places that they fill. Empty seats measure 0.
TM_INLINE int prize(const PerSeat<int>& measures, int measure,
                    const std::array<int, 3>& prizes) noexcept {
  if (measure == 0) return 0;
  int ahead = 0;
  int tied = 0;
  for (const int other : measures) {
    ahead += other > measure ? 1 : 0;
    tied += other == measure ? 1 : 0;
  }
  if (ahead >= 3) return 0;
  if (tied <= 1) return prizes[ahead];
  int sum = 0;
  for (int place = ahead; place < std::min(ahead + tied, 3); ++place) sum += prizes[place];
  return sum / tied;
}

// In half steps, for whoever wins ties.
TM_INLINE int cult_measure(const Player& player, int cult) noexcept {
  const int position = player.cults[cult];
  const bool wins_ties = ask<&Abilities::wins_cult_ties>(player.faction, false, player);
  return 2 * position + (position > 0 && wins_ties ? 1 : 0);
}

inline void award(const Play& play, EventKind kind, VpSource source, const PerSeat<int>& measures,
                  const std::array<int, 3>& prizes) {
  for (Seat seat = 0; seat < play.state.player_count; ++seat) {
    const int vp = prize(measures, measures[seat], prizes);
    if (vp == 0) continue;
    Player& player = play.state.players[seat];
    const Stock before = stock_of(player);
    score(play, player, source, vp);
    report(play, kind, seat, vp, before);
  }
}

// What the goods in hand and `power` come to, converted as well as they can be.
TM_INLINE int leftover_coins(const Player& player, int power) noexcept {
  const Rates rates = rates_of(player);
  const Goods priest = kConversionTable[rates.retire].gain;
  return player.coins + player.workers + player.priests * (priest.coins + priest.workers) +
         power * kConversionTable[rates.coins].gain.coins;
}

inline void score_resources(const Play& play, Seat seat) {
  Player& player = play.state.players[seat];
  if (player.faction == kNoFaction) return;
  const Stock before = stock_of(player);
  burn(play, player, player.bowls[1] / 2);
  const int coins = leftover_coins(player, player.bowls[2]);
  const int rate = player.board().coins_per_vp;
  note_change(play, player, Asset::kPower, -player.bowls[2]);
  note_change(play, player, Asset::kPriests, -player.priests);
  note_change(play, player, Asset::kWorkers, -player.workers);
  note_change(play, player, Asset::kCoins, coins % rate - player.coins);
  add(player.bowls[0], std::exchange(player.bowls[2], 0));
  player.workers = 0;
  player.priests = 0;
  player.coins = static_cast<std::int16_t>(coins % rate);
  score(play, player, kVpResources, coins / rate);
  report(play, EventKind::kResources, seat, coins / rate, before);
}

TM_OUTLINE void score_game(const Play& __restrict play) {
  const State& state = play.state;
  PerSeat<int> measures{};
  if (state.final_tile != FinalTile::kNone) {
    for (Seat seat = 0; seat < state.player_count; ++seat) {
      measures[seat] = final_measure(play.board, state, state.players[seat]);
    }
    award(play, EventKind::kFinalTile, kVpFinalTile, measures, kNetworkPrizes);
  }
  for (int cult = 0; cult < kCults; ++cult) {
    for (Seat seat = 0; seat < state.player_count; ++seat) {
      measures[seat] = cult_measure(state.players[seat], cult);
    }
    const auto kind = static_cast<EventKind>(static_cast<int>(EventKind::kFire) + cult);
    award(play, kind, kVpCults, measures, kCultPrizes);
  }
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    measures[seat] = largest_network_of(play.board, state, state.players[seat]);
  }
  award(play, EventKind::kNetwork, kVpNetwork, measures, kNetworkPrizes);
  for (Seat seat = 0; seat < state.player_count; ++seat) score_resources(play, seat);
}

}  // namespace terra::TM_ISA
