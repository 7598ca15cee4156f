// One position, with what the inputs of all its seats and actions have in common.
#pragma once

#include "search/net/estate.hpp"

namespace terra::TM_ISA {

inline constexpr int kCosts = 3;  // hexes that need more spades are not counted

struct Standing {
  const Estate* estate = nullptr;
  std::array<Bitboard, kCosts + 1> land;  // empty, by its cost
  Bitboard free_sites, cheap_sites;       // in reach, for no spade and for one
  int power = 0;                          // to spend, with burning
  int wealth = 0;                         // about in workers
  int growth = 0;                         // dwellings that it could soon add
};

class Scene {
 public:
  void set(const Board& new_board, const State& new_state) noexcept {
    board = &new_board;
    state = &new_state;
    is_original = board->key == original_key_;
    const std::uint64_t table =
        board->key + 256U * home_colors(*state) + static_cast<std::uint64_t>(state->final_tile);
    for (Seat seat = 0; seat < state->player_count; ++seat) {
      const Player& player = state->players[seat];
      Standing& standing = standings[seat];
      const std::uint64_t key = estate_key(*state, player, table);
      auto& entry = estates_[seat].at(key);
      if (entry.key != key) survey_estate(*board, *state, player, entry.value);
      entry.key = key;
      standing = {&entry.value};
      if (player.color != kNoTerrain) take_stock(seat, standing);
    }
  }

  [[nodiscard]] TM_INLINE int prize_at(int cult, Seat seat, int position) const noexcept {
    PerSeat<int> measures{};
    for (int other = 0; other < kMaxPlayers; ++other) {
      measures[other] = other == seat ? position : state->players[other].cults[cult];
    }
    return prize(measures, position, kCultPrizes);
  }

  // The two highest of the rivals.
  [[nodiscard]] TM_INLINE std::pair<int, int> rivals_at(int cult, Seat seat) const noexcept {
    int first = 0;
    int second = 0;
    for (int other = 0; other < kMaxPlayers; ++other) {
      const int rival = other == seat ? 0 : state->players[other].cults[cult];
      second = std::max(second, std::min(first, rival));
      first = std::max(first, rival);
    }
    return {first, second};
  }

  // The hexes that a rival could take for no spade, and for one.
  [[nodiscard]] TM_INLINE std::pair<Bitboard, Bitboard> wanted_by_rivals(Seat seat) const noexcept {
    std::pair<Bitboard, Bitboard> wanted;
    for (int other = 0; other < state->player_count; ++other) {
      if (other == seat) continue;
      wanted.first |= standings[other].free_sites;
      wanted.second |= standings[other].cheap_sites;
    }
    wanted.second -= wanted.first;
    return wanted;
  }

  const Board* board = nullptr;
  const State* state = nullptr;
  bool is_original = false;
  PerSeat<Standing> standings;

 private:
  TM_INLINE void take_stock(Seat seat, Standing& standing) const noexcept {
    const Player& player = state->players[seat];
    for (int color = 0; color < kColors; ++color) {
      standing.land[standing.estate->costs[color]] |= state->terrain[color];
    }
    if (player.home >= kColors) standing.land[0] |= state->terrain[player.home];
    for (Bitboard& hexes : standing.land) hexes -= state->occupied;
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

  std::uint64_t original_key_ = original_key();
  // One for each seat, so that no seat's entry can take the place of another's.
  PerSeat<Memo<Estate, 6>> estates_;
};

TM_INLINE int era_of(int stage) noexcept { return stage <= 3 ? 0 : (stage <= 5 ? 1 : 2); }

TM_INLINE int cult_gaps(int stage, int own, std::pair<int, int> rivals) noexcept {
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
