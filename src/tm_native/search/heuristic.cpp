// The hand-written evaluation. Goods lose worth as the rounds go by, since fewer remain in which
// what they build can pay back; future income is priced at the worth of the round that it comes in.
#include <algorithm>
#include <array>

#include "rules/queries.hpp"
#include "search/evaluator.hpp"

namespace terra {
namespace {

using ByRound = std::array<int, kRounds + 2>;  // set-up, rounds 1 to 6, final scoring

constexpr ByRound kCoin{70, 70, 66, 60, 55, 48, 40, 33};
constexpr ByRound kWorker{170, 170, 155, 135, 115, 90, 55, 33};
constexpr ByRound kPriest{300, 300, 285, 260, 230, 185, 110, 33};
constexpr ByRound kPower{42, 42, 40, 38, 34, 30, 22, 12};
constexpr ByRound kStepOnCult{70, 70, 70, 65, 55, 40, 15, 0};
constexpr ByRound kBuilding{150, 150, 150, 150, 140, 120, 60, 0};  // toward the largest network
constexpr ByRound kTownProgress{900, 900, 900, 900, 800, 600, 200, 0};
constexpr ByRound kFinalScoringPercent{20, 20, 25, 35, 50, 70, 95, 100};

// For each round left.
constexpr std::array<int, kFavorTiles> kFavorWorth{0, 0, 0, 0, 50, 110, 0, 0, 0, 230, 300, 220};
constexpr int kShippingWorth = 70;
constexpr int kDiggingWorth = 60;
constexpr int kStrongholdWorth = 170;
constexpr int kTokenWorth = 8;
constexpr std::array<int, 2> kRoomWorth{28, 14};  // a hex in reach that needs 0 or 1 spades

constexpr int kOpenChoice = 500;  // a tile still to pick: enough for the search to look closer

int goods_worth(int coins, int workers, int priests, int power, int round) {
  return coins * kCoin[round] + workers * kWorker[round] + priests * kPriest[round] +
         power * kPower[round];
}

int economy(const State& state, Seat seat, int next_action_round) {
  const Player& player = state.players[seat];
  int worth = goods_worth(player.coins, player.workers, player.priests,
                          player.bowls[1] + 2 * player.bowls[2], next_action_round);
  Goods due = income(state, seat);
  const bool tile_pays = state.has_passed(seat) && state.phase != Phase::kIncome;
  const Goods tile = kBonusTable[player.bonus].income;
  const int next_round = state.round + 1;
  if (tile_pays && next_round <= kRounds) {
    worth += goods_worth(tile.coins, tile.workers, tile.priests, tile.power, next_round);
  }
  due = due + tile * -1;
  constexpr int kAverageTile = 330;
  for (int round = next_round; round <= kRounds; ++round) {
    worth += goods_worth(due.coins, due.workers, due.priests, due.power, round);
    if (round > next_round || !tile_pays) worth += kAverageTile;
  }
  return worth;
}

// What a fan faction has of its own.
int own_stock(const State& state, Seat seat, int round) {
  const Player& player = state.players[seat];
  if (player.faction < kFirstFanFaction || round > kRounds) return 0;
  const Holdings own = holdings(state, seat);
  const int next = std::min(state.round + 1, kRounds);
  int worth = 2 * goods_worth(own.safe[0], own.safe[1], own.safe[2], 0, next);
  worth += (own.treasures + own.lamps) * kWorker[round];
  for (const int lava : own.lava) worth += lava * kCoin[round];
  if (player.faction == kFirewalkers) {
    constexpr int kVolcanoesAhead = 12;  // in VP
    const int spare = player.vp - own.floor;
    worth +=
        spare * kPower[round] / 2 + std::min(spare, kVolcanoesAhead) * (kRounds - round) * kVp / 4;
  }
  return worth;
}

int abilities(const Board& board, const State& state, Seat seat) {
  const Player& player = state.players[seat];
  int worth = player.shipping * kShippingWorth + player.digging * kDiggingWorth +
              player.built[kStronghold] * kStrongholdWorth + player.tokens() * kTokenWorth;
  for (int favor = kFav5; favor < kFavorTiles; ++favor) {
    if (player.has(static_cast<Favor>(favor))) worth += kFavorWorth[favor];
  }
  for (const Hex hex : reachable(board, state, seat)) {
    const int spades = spades_needed(board, state, seat, hex);
    if (spades == 0 || spades == 1) worth += kRoomWorth[spades];
  }
  return worth + (player.buildings & state.neighbored).count() * kRoomWorth[1];
}

// How far the best group that is no town yet has come, in percent.
int town_progress(const Board& board, const State& state, Seat seat) {
  const Bitboard loose = state.players[seat].buildings - town_buildings(board, state, seat);
  int best = 0;
  for (Bitboard rest = loose; rest.any();) {
    Bitboard group = Bitboard::of(rest.first());
    for (Bitboard added = group; added.any(); group |= added)
      added = (around(group) & loose) - group;
    rest -= group;
    const int size = std::min(group.count(), 4);
    const int upgrades = std::min((group - state.buildings[kDwelling]).count(), 3);
    best = std::max(best, (size - 1) * (size + upgrades) * 100 / 24);
  }
  return best;
}

class Heuristic final : public Evaluator {
  int still_to_come(const Board& board, const State& state, Seat seat) override {
    const Player& player = state.players[seat];
    const bool round_is_done = state.has_passed(seat) && state.phase != Phase::kIncome;
    const int next_action_round = state.round + (round_is_done ? 1 : 0);
    const int round = state.round;

    int worth = economy(state, seat, next_action_round) + own_stock(state, seat, next_action_round);
    worth += abilities(board, state, seat) * (kRounds - round);
    worth += town_progress(board, state, seat) * kTownProgress[round] / 100;
    worth += player.buildings.count() * kBuilding[round];
    for (const int position : player.cults) worth += position * kStepOnCult[round];
    if (state.phase == Phase::kActions && !round_is_done) worth += kVp * pass_vp(state, seat);

    State bare = state;  // its goods are priced above
    Player& stripped = bare.players[seat];
    stripped.coins = stripped.workers = stripped.priests = 0;
    stripped.bowls = {};
    worth += (projected_scores(board, bare)[seat] - player.vp) * kFinalScoringPercent[round];

    if (state.turn.started != 0 && seat == state.turn_player) {
      const Choices& choices = state.turn.choices;
      const int granted = choices.grant != Grant::kNone ? 1 : 0;
      worth += kOpenChoice * (2 * choices.favors + 2 * choices.towns + choices.bridges + granted);
    }
    return worth + kOpenChoice * player.owed.spades + kStepOnCult[round] * player.owed.cult_steps;
  }
};

}  // namespace

std::unique_ptr<Evaluator> make_heuristic() { return std::make_unique<Heuristic>(); }

}  // namespace terra
