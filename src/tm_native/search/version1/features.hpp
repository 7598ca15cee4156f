// The network's inputs. Their order and number are part of the weights format.
#pragma once

#include "search/version1/prospects.hpp"

namespace terra::TM_ISA {

// Hands out input slots and weight rows in order. Every position uses the same slots.
class FeatureWriter {
 public:
  explicit FeatureWriter(Features& features) noexcept : inputs_(features.inputs) {}

  // Reserves rows that several slots share.
  TM_INLINE int reserve(int rows) noexcept { return std::exchange(next_row_, next_row_ + rows); }
  TM_INLINE void put(int row, int amount) noexcept {
    assert(next_input_ < kInputs && row >= 0 && row < next_row_ && next_row_ <= kWeightRows);
    inputs_[next_input_++] = {static_cast<std::uint16_t>(row), static_cast<std::int16_t>(amount)};
  }
  TM_INLINE void number(int amount) noexcept { put(reserve(1), amount); }
  // An amount whose weights differ by case.
  TM_INLINE void number(int amount, int which, int cases) noexcept {
    put(reserve(cases) + which, amount);
  }
  // One of `cases`; larger values count as the last.
  TM_INLINE void choice(int which, int cases) noexcept {
    number(1, std::min(which, cases - 1), cases);
  }

 private:
  std::array<Features::Input, kInputs>& inputs_;
  int next_input_ = 0;
  int next_row_ = 0;
};

// These weights were made before the fan factions, each of which passes for the first faction of
// its colour or family.
inline constexpr int kKnownFactions = kFirstFanFaction;
TM_INLINE int known_faction(const Player& player) noexcept {
  if (player.faction < kKnownFactions) return player.faction;
  int known = 0;
  while (kFactionTable[known].home != player.board().home) ++known;
  return known;
}

TM_INLINE void write_stock(FeatureWriter& out, const Outlook& view) noexcept {
  const Player& player = view.player;
  const int coins = std::min<int>(player.coins, 50);
  const int workers = std::min<int>(player.workers, 25);
  out.number(1);
  out.choice(known_faction(player), kKnownFactions);
  out.choice(known_faction(player) * kStages + view.stage, kKnownFactions * kStages);
  out.number(coins, view.stage, kStages);
  out.number(workers, view.stage, kStages);
  out.number(player.priests, view.stage, kStages);
  out.choice(coins, 24);
  out.choice(workers, 14);
  out.choice(player.priests, 6);
  out.number(std::min(coins, 20), known_faction(player), kKnownFactions);
  out.number(std::min(workers, 10), known_faction(player), kKnownFactions);
  out.number(player.priests, known_faction(player), kKnownFactions);
  out.number(std::min<int>(player.bowls[1], 16), view.stage, kStages);
  out.number(std::min<int>(player.bowls[2], 16), view.stage, kStages);
  out.choice(player.bowls[2], 9);
  out.choice(player.bowls[2] + player.bowls[1] / 2, 10);
  out.choice(player.tokens(), 14);
  out.number(std::min(player.tokens(), 16), known_faction(player), kKnownFactions);
  out.choice(player.capacity(), 8);
  const int left =
      player.coins + player.workers + player.priests + player.bowls[2] + player.bowls[1] / 2;
  out.number(view.stage < kRounds ? 0 : std::min(left / player.board().coins_per_vp, 30),
             view.stage & 1, 2);

  const Goods due = income_of(player) + kBonusTable[player.bonus].income * -1;
  out.number(due.coins, view.stage, kStages);
  out.number(due.workers, view.stage, kStages);
  out.number(due.priests, view.stage, kStages);
  out.number(due.power, view.stage, kStages);
}

TM_INLINE void write_pieces(FeatureWriter& out, const Outlook& view) noexcept {
  const Player& player = view.player;
  const int stage = view.stage;
  out.choice(player.built[kDwelling] * kStages + stage, 9 * kStages);
  out.choice(player.built[kTradingPost] * kStages + stage, 5 * kStages);
  out.choice(player.built[kTemple] * kStages + stage, 4 * kStages);
  out.number(player.built[kSanctuary], stage, kStages);
  out.number(player.built[kStronghold], known_faction(player) * kStages + stage,
             kKnownFactions * kStages);
  for (int kind = 0; kind < kBuildings; ++kind)
    out.number(player.built[kind], known_faction(player), kKnownFactions);
  out.choice(player.shipping * kStages + stage, 6 * kStages);
  out.number(player.digging, stage, kStages);
  out.number(player.shipping + player.range, known_faction(player), kKnownFactions);
  out.number(player.digging + std::popcount(player.unlocked), known_faction(player),
             kKnownFactions);
  const bool may_place = view.state.rules.has(kLandscapes) && player.landscape == kNoHex;
  out.number(may_place ? 1 : 0, stage, kStages);
  out.number(player.landscape != kNoHex ? kStages - stage : 0, known_faction(player),
             kKnownFactions);
  for (int favor = kFav5; favor < kFavorTiles; ++favor) {
    out.number((player.favors >> favor) & 1, stage, kStages);
  }
  out.choice(player.bonus * kStages + stage, (kBonusTiles + 1) * kStages);
  out.choice(player.bonus, kBonusTiles + 1);
  out.number(bonus_pass_vp(player) + favor_pass_vp(player) + faction_pass_vp(player), stage,
             kStages);
  out.number((player.used >> kActBon1) & 1);
  out.number(std::popcount(player.used & (bit(kActBon2) | bit(kActFav6))));
  out.number(player.used >= bit(kActA) ? 1 : 0, known_faction(player), kKnownFactions);
  const unsigned favors = view.state.favor_supply & ~unsigned{player.favors};
  out.number(1, static_cast<int>(favors >> kFav10) * kStages + stage, 8 * kStages);
}

TM_INLINE void write_tiles(FeatureWriter& out, const Outlook& view, const Prospects& map) noexcept {
  const State& state = view.state;
  const Player& player = view.player;
  const int first = std::max(view.stage, 1) - 1;
  for (int ahead = 0; ahead < kRounds; ++ahead) {
    const bool is_played = first + ahead < kRounds;
    const int index = is_played ? state.round_tiles[first + ahead] : 0;
    out.number(is_played ? 1 : 0, index, kRoundTiles);
    if (ahead > 2) continue;
    const RoundTile& tile = kRoundTable[index];
    const int places = cult_bonus_places(tile, player);
    out.number(first + ahead + 1 < kRounds ? 1 : 0, index * (kCultTop + 1) + places,
               kRoundTiles * (kCultTop + 1));
    if (ahead > 1) continue;
    out.number(is_played ? 1 : 0, index * kKnownFactions + known_faction(player),
               kRoundTiles * kKnownFactions);
    // What the tile could pay, by the pieces that are free and the places for them.
    const auto& built = player.built;
    const int dwellings = std::min(kPieces[kDwelling] - built[kDwelling], map.now[0] + map.now[1]);
    const int posts = std::min<int>(kPieces[kTradingPost] - built[kTradingPost], built[kDwelling]);
    const int temples = std::min<int>(kPieces[kTemple] - built[kTemple], built[kTradingPost]);
    const int greats = (built[kStronghold] == 0 && built[kTradingPost] != 0 ? 1 : 0) +
                       (built[kSanctuary] == 0 && built[kTemple] != 0 ? 1 : 0);
    const int chances = tile.building_vp[kDwelling] * std::min(dwellings, 5) +
                        tile.building_vp[kTradingPost] * posts +
                        tile.building_vp[kTemple] * temples +
                        tile.building_vp[kStronghold] * greats +
                        tile.town_vp * std::max(4 - map.plans[0].lacking_strength, 0) / 2 +
                        tile.spade_vp * player.digging;
    out.number(is_played ? chances : 0, index, kRoundTiles);
  }
}

TM_INLINE void write_cults(FeatureWriter& out, const Outlook& view) noexcept {
  constexpr int kGaps = 9;
  const State& state = view.state;
  const Player& player = view.player;
  const int positions = out.reserve(kCultTop + 1);
  const int standings = out.reserve(kGaps * kGaps * 3);
  const int era = view.stage <= 3 ? 0 : (view.stage <= 5 ? 1 : 2);
  int prizes = 0;
  int total = 0;
  for (int cult = 0; cult < kCults; ++cult) {
    PerSeat<int> measures{};
    int first = 0;
    int second = 0;
    for (int seat = 0; seat < kMaxPlayers; ++seat) {
      measures[seat] = state.players[seat].cults[cult];
      const int rival = seat == view.seat ? 0 : measures[seat];
      second = std::max(second, std::min(first, rival));
      first = std::max(first, rival);
    }
    const int own = player.cults[cult];
    const auto gap = [own](int rival) { return std::clamp(own - rival, -4, 4) + 4; };
    out.put(positions + own, 1);
    out.put(standings + (era * kGaps + gap(first)) * kGaps + gap(second), 1);
    prizes += prize(measures, own, kCultPrizes);
    total += own;
  }
  out.number(prizes, view.stage, kStages);
  out.number(total, view.stage, kStages);
  out.choice(player.keys, 3);
  out.choice(player.cult_priests, 8);
  out.number(std::popcount(state.open_slots & 04444U));
  out.number(std::popcount(state.open_slots & 02222U));
}

TM_INLINE void write_map(FeatureWriter& out, const Outlook& view, const Prospects& map) noexcept {
  for (int cost = 0; cost < 3; ++cost) {
    out.number(std::min<int>(map.in_reach[cost], 8), view.stage, kStages);
    out.choice(map.now[cost], 6);
    out.number(std::min<int>(map.one_ship_more[cost], 5), view.stage, kStages);
    out.number(std::min<int>(map.one_step_on[cost], 5));
    out.number(map.joints[cost] != 0 ? 1 : 0);
    if (cost == 2) break;
    out.number(std::min<int>(map.two_ships_more[cost], 5));
    out.number(std::min<int>(map.contested[cost], 5));
    out.number(std::min<int>(map.by_opponents[cost], 5));
  }
  for (const TownPlan& plan : map.plans) {
    out.choice(plan.lacking_strength * 5 + plan.lacking_size, 40);
    out.number(7 - plan.lacking_strength, view.stage, kStages);
    out.choice(plan.lacking_size * 4 + std::min<int>(plan.room, 3), 20);
  }
  out.number(std::min<int>(map.plans[0].upgradable, 4));
  out.number(std::min<int>(map.merging_hexes, 2));
  out.number(std::min<int>(map.bridges_to_own, 2), view.player.has(kBuildsBridges) ? 1 : 0, 2);
  out.number(std::min<int>(map.bridges_to_cheap, 3));
  out.choice(map.neighbored_dwellings, 4);
  out.number(map.rival_dwellings, view.stage, kStages);
  out.number(map.rival_upgraded, view.stage, kStages);
  out.number(map.rival_sites, view.stage, kStages);
  out.number(map.strength_by_rivals, view.stage, kStages);
  out.choice(view.state.towns_left, 12);
}

TM_INLINE void write_networks(FeatureWriter& out, const Outlook& view,
                              const PerSeat<Networks>& networks) noexcept {
  const State& state = view.state;
  const Networks& own = networks[view.seat];
  const int buildings = view.player.buildings.count();
  PerSeat<int> sizes{};
  PerSeat<int> potentials{};
  PerSeat<int> measures{};
  std::array<int, 3> rivals{};
  for (int seat = 0; seat < state.player_count; ++seat) {
    sizes[seat] = networks[seat].largest;
    potentials[seat] = state.players[seat].buildings.count() + networks[seat].with_more_shipping;
    measures[seat] = networks[seat].final_measure;
    int rival = seat == view.seat ? 0 : (potentials[seat] + sizes[seat]) / 3;
    for (int& place : rivals) {
      if (rival > place) std::swap(rival, place);
    }
  }
  out.number(own.largest, view.stage, kStages);
  out.number(own.with_more_shipping - own.largest, view.stage, kStages);
  out.number(buildings - own.with_more_shipping, view.stage, kStages);
  out.number(prize(sizes, sizes[view.seat], kNetworkPrizes), view.stage, kStages);
  out.number(prize(potentials, potentials[view.seat], kNetworkPrizes), view.stage, kStages);
  for (const int rival : rivals) {
    out.choice(std::clamp(own.largest - rival, -5, 4) + 5 + (view.stage >= kRounds ? 10 : 0), 20);
  }
  out.number(own.final_measure, static_cast<int>(state.final_tile), 5);
  out.number(state.final_tile != FinalTile::kNone ? 1 : 0, view.stage, kStages);
  out.number(prize(measures, measures[view.seat], kNetworkPrizes), view.stage, kStages);
}

TM_INLINE void write_table(FeatureWriter& out, const Outlook& view) noexcept {
  const State& state = view.state;
  const Player& player = view.player;
  int active = 0;
  int rival_power = 0;
  int rival_goods = 0;
  int close_colors = 0;
  int next_place = 0;
  int turns_away = 0;
  int mover_place = 0;
  for (int place = 0; place < state.player_count; ++place) {
    const Seat seat = state.ring[place];
    const Player& rival = state.players[seat];
    if (seat == state.turn_player) mover_place = place;
    if (seat == view.seat) {
      turns_away = place;
      next_place = place - active;
      continue;
    }
    if (rival.color < kColors && player.color < kColors) {
      close_colors += kSpadeTable[player.color][rival.color][player.color] == 1 ? 1 : 0;
    }
    if (state.has_passed(seat)) continue;
    ++active;
    rival_power = std::max(rival_power, rival.bowls[2] + rival.bowls[1] / 2);
    rival_goods += rival.workers + rival.priests + rival.coins / 3;
  }
  turns_away -= mover_place - (turns_away < mover_place ? state.player_count : 0);
  out.choice(state.player_count * kStages + view.stage, (kMaxPlayers + 1) * kStages);
  out.choice(active + (view.waiting ? kMaxPlayers : 0), 2 * kMaxPlayers);
  out.number(view.stage > kRounds ? 0 : 1, view.waiting ? kMaxPlayers + next_place : turns_away,
             2 * kMaxPlayers);
  out.number(close_colors, view.stage, kStages);
  out.number(view.waiting ? 0 : std::min(rival_power, 7));
  out.number(std::min(rival_goods, 45) / 3, view.waiting ? 1 : 0, 2);
  const int used = view.waiting ? 0 : state.power_used;
  out.choice(used & 7, 8);
  out.choice(used >> 3, 8);
  int best_coins = 0;
  for (const int coins : state.bonus_coins) best_coins = std::max(best_coins, coins);
  const bool picks = !view.waiting && view.stage < kRounds;
  out.number(picks ? best_coins : 0);
  out.number(picks ? 1 : 0, state.bonus_supply & 31, 32);
  out.number(picks ? 1 : 0, state.bonus_supply >> 5, 32);
}

TM_INLINE void write_open_choices(FeatureWriter& out, const Outlook& view) noexcept {
  const State& state = view.state;
  const Player& player = view.player;
  const Turn turn = view.own_turn ? state.turn : Turn{{}, {}, 0, 0, 0};
  int offered = 0;
  int offering = 0;
  for (int i = 0; i < state.offer_count; ++i) {
    const Offer& offer = state.offers[i];
    if (offer.to == view.seat) offered += offer.power;
    if (offer.from == view.seat && (offer.flags & (kOfferCounts | kOfferTaken)) == kOfferCounts) {
      offering = 1;
    }
  }
  out.number(std::min(offered, 4));
  out.number(std::min(player.owed.spades + view.spades_due, 4), view.own_turn ? 1 : 0, 2);
  out.number(
      std::min(player.owed.cult_steps + player.owed.tokens + player.owed.unlocks + offering, 4));
  out.number(turn.choices.favors, view.stage, kStages);
  out.number(turn.choices.towns + turn.choices.ravens, view.stage, kStages);
  int open = static_cast<int>(turn.choices.grant);
  if (turn.digging.made_home[0] != kNoHex) open = 6;
  if (turn.choices.bridges != 0) open = 7;
  if (turn.choices.cult_due + turn.choices.tokens_due != 0) open = 8;
  if (player.ordination != 0) open = 9;
  out.choice(open * 3 + std::min<int>(turn.actions_left, 2), 30);
}

// Where the first buildings stand. Only the original map is played often enough to learn that.
TM_INLINE void write_opening(FeatureWriter& out, const Outlook& view, bool original_map) noexcept {
  const int hexes = out.reserve(kHexBits * 2);
  Bitboard rest = original_map && view.stage <= 1 ? view.player.buildings : Bitboard{};
  if (rest.count() > 3) rest = {};
  for (int i = 0; i < 3; ++i) {
    out.put(hexes + (rest.any() ? 2 * rest.first() + view.stage : 0), rest.any() ? 1 : 0);
    ++rest;
  }
}

inline void write_features(const Board& board, const State& state, Seat seat, bool original_map,
                           Surveyor& surveyor, Features& features) noexcept {
  const Outlook view = outlook_of(state, seat);
  const Prospects map = surveyor.prospects(board, state, seat);
  PerSeat<Networks> networks;
  for (Seat other = 0; other < state.player_count; ++other) {
    networks[other] = surveyor.networks(board, state, other);
  }
  features.stage = view.stage;
  FeatureWriter out(features);
  write_stock(out, view);
  write_pieces(out, view);
  write_tiles(out, view, map);
  write_cults(out, view);
  write_map(out, view, map);
  write_networks(out, view, networks);
  write_table(out, view);
  write_open_choices(out, view);
  write_opening(out, view, original_map);
}

}  // namespace terra::TM_ISA
