// One position, with what the inputs of all its seats and actions have in common.
#pragma once

#include "search/net/estate.hpp"

namespace terra::TM_ISA {

inline constexpr int kCosts = 3;  // hexes that need more spades are not counted

inline constexpr int kNoTile = -1;

struct Standing {
  const Estate* estate = nullptr;
  std::array<Bitboard, kCosts + 1> land;  // empty, by its cost
  Bitboard free_sites, cheap_sites;       // in reach, for no spade and for one
  int power = 0;                          // to spend, with burning
  int wealth = 0;                         // about in workers
  int growth = 0;                         // dwellings that it could soon add
};

struct CultPlace {
  int first = 0, second = 0;  // the two highest of the rivals
  int prize = 0;
};

class Scene {
 public:
  void set(const Board& new_board, const State& new_state) noexcept {
    board = &new_board;
    state = &new_state;
    is_original = board->key == original_key_;
    for (Seat seat = 0; seat < state->player_count; ++seat) {
      const Player& player = state->players[seat];
      Standing& standing = standings[seat];
      const std::uint64_t key = estate_key(*board, *state, player);
      auto& entry = estates_[seat].at(key);
      if (entry.key != key) survey_estate(*board, *state, player, entry.value);
      entry.key = key;
      static constexpr Standing kBare;
      lanes::copy(standing, kBare);
      standing.estate = &entry.value;
      if (player.color != kNoTerrain) take_stock(seat, standing);
    }
    wanted = wanted_by_rivals(state->current_player);
    coming_tile = state->round < kRounds ? state->round_tiles[state->round] : kNoTile;
    tile = state->phase == Phase::kActions ? state->round_tiles[state->round - 1] : coming_tile;
  }

  // A seat's place on a cult track if it stood at `position`.
  [[nodiscard]] TM_INLINE CultPlace place_at(int cult, Seat seat, int position) const noexcept {
    CultPlace place;
    int ahead = 0;
    int level = 0;
    for (int i = 0; i < net::kRivals; ++i) {
      const int rival = state->players[i + (i >= seat ? 1 : 0)].cults[cult];
      const int lower = rival < place.first ? rival : place.first;
      place.second = lower > place.second ? lower : place.second;
      place.first += rival - lower;
      ahead += rival > position ? 1 : 0;
      level += rival == position ? 1 : 0;
    }
    place.prize = cult_prizes_[ahead][level] & -int{position != 0};
    return place;
  }

  // The hexes that a rival could take for no spade, and for one.
  [[nodiscard]] TM_INLINE std::pair<Bitboard, Bitboard> wanted_by_rivals(Seat seat) const noexcept {
    Bitboard free, cheap;
    for (int other = 0; other < state->player_count; ++other) {
      if (other == seat) continue;
      free |= standings[other].free_sites;
      cheap |= standings[other].cheap_sites;
    }
    return {free, cheap - free};
  }

  const Board* board = nullptr;
  const State* state = nullptr;
  bool is_original = false;
  PerSeat<Standing> standings;
  std::pair<Bitboard, Bitboard> wanted;  // by the rivals of the current player
  int tile = kNoTile;                    // that the moves are for: between rounds, the coming one
  int coming_tile = kNoTile;

 private:
  TM_INLINE void take_stock(Seat seat, Standing& standing) const noexcept {
    const Player& player = state->players[seat];
    const auto costs = standing.estate->costs;
    const Bitboard occupied = state->occupied;
    for (int color = 0; color < kColors; ++color) {
      standing.land[costs[color]] |= state->terrain[color] - occupied;
    }
    if (player.home >= kColors) standing.land[0] |= state->terrain[player.home] - occupied;
    // In set-up, a hex of their colour may be theirs wherever it lies.
    const bool settling = state->phase <= Phase::kDwellings;
    standing.free_sites =
        settling ? state->terrain[player.color] - state->occupied : standing.land[0] & player.reach;
    standing.cheap_sites = standing.land[1] & player.reach;
    standing.power = player.bowls[2] + player.bowls[1] / 2;
    standing.wealth = player.workers + 2 * player.priests + (player.coins + standing.power) / 3;
    if (state->round == kRounds && state->has_passed(seat)) return;
    standing.growth = std::min(kPieces[kDwelling] - player.built[kDwelling] + 1,
                               (standing.free_sites | standing.cheap_sites).count() +
                                   (standing.estate->one_ship_more & standing.land[0]).count());
  }

  static std::uint64_t original_key() {
    static const std::uint64_t key = built_in_board("original").key;
    return key;
  }

  // By the number of rivals who are ahead, and of those who are level.
  static PerSeat<PerSeat<int>> cult_prizes() noexcept {
    PerSeat<PerSeat<int>> prizes{};
    for (int ahead = 0; ahead < kMaxPlayers; ++ahead) {
      for (int level = 0; ahead + level < kMaxPlayers; ++level) {
        PerSeat<int> measures{};
        std::fill_n(std::fill_n(measures.begin(), ahead, 2), level + 1, 1);
        prizes[ahead][level] = prize(measures, 1, kCultPrizes);
      }
    }
    return prizes;
  }

  PerSeat<PerSeat<int>> cult_prizes_ = cult_prizes();
  std::uint64_t original_key_ = original_key();
  // One for each seat, so that no seat's entry can take the place of another's.
  PerSeat<Memo<Estate, 6>> estates_;
};

TM_INLINE int era_of(int stage) noexcept { return stage <= 3 ? 0 : (stage <= 5 ? 1 : 2); }

TM_INLINE int cult_gaps(int stage, int own, CultPlace rivals) noexcept {
  const auto gap = [own](int rival) { return std::clamp(own - rival, -4, 4) + 4; };
  return (era_of(stage) * net::kGaps + gap(rivals.first)) * net::kGaps + gap(rivals.second);
}

TM_INLINE int purse_case(const Player& player) noexcept {
  return std::min<int>(player.workers, 8) * 15 + std::min<int>(player.coins, 14);
}

TM_INLINE int count_to(Bitboard hexes, int most) noexcept { return std::min(hexes.count(), most); }

// The row of a case in a block, which may have its cases for each stage or faction.
template <const auto& kBlocks, net::Name kName>
TM_INLINE std::uint16_t row_of(int which, int stage, int faction) noexcept {
  constexpr net::Place kPlace = net::kPlace<kBlocks, kName>;
  assert(which >= 0 && which < kPlace.block.cases);
  const int copy =
      kPlace.block.by == net::kOnce ? 0 : (kPlace.block.by == net::kByStage ? stage : faction);
  return static_cast<std::uint16_t>(kPlace.row + copy * kPlace.block.cases + which);
}

}  // namespace terra::TM_ISA
