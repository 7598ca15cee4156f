// Fills the blocks of net::kSeatBlocks.
#pragma once

#include "search/net/scene.hpp"

namespace terra::TM_ISA {

class SeatDescriber {
 public:
  // The seat must have a faction.
  TM_INLINE SeatDescriber(const Scene& scene, Seat seat, net::SeatInputs& inputs) noexcept
      : scene_(scene),
        state_(*scene.state),
        view_(outlook_of(state_, seat)),
        standing_(scene.standings[seat]),
        estate_(*standing_.estate),
        inputs_(inputs) {}

  TM_INLINE void describe() noexcept {
    static constexpr net::SeatInputs kNone;
    lanes::copy(inputs_.slots, kNone.slots);
    inputs_.stage = view_.stage;
    stock();
    pieces();
    tiles();
    cults();
    sites();
    towns();
    networks();
    rivals();
    table();
    open_choices();
    if (view_.player.faction >= kFirstFanFaction && state_.phase > Phase::kAuction) fan_holdings();
  }

 private:
  template <net::Name kName>
  TM_INLINE void put(int slot, int which, int amount = 1) noexcept {
    constexpr net::Place kPlace = net::kPlace<net::kSeatBlocks, kName>;
    assert(slot < kPlace.block.slots);
    inputs_.slots[kPlace.slot + slot] = {
        row_of<net::kSeatBlocks, kName>(which, view_.stage, view_.player.faction),
        static_cast<std::int16_t>(amount)};
  }

  // One case. Larger values count as the last.
  template <net::Name kName>
  TM_INLINE void choice(int which) noexcept {
    put<kName>(0, std::min(which, net::kPlace<net::kSeatBlocks, kName>.block.cases - 1));
  }

  // An amount for each case.
  template <net::Name kName, typename... Amounts>
  TM_INLINE void numbers(Amounts... amounts) noexcept {
    static_assert(sizeof...(amounts) == net::kPlace<net::kSeatBlocks, kName>.block.cases);
    int slot = 0;
    ((put<kName>(slot, slot, amounts), ++slot), ...);
  }

  // The block is shared out evenly among its slots, and this picks a case in one slot's share.
  template <net::Name kName>
  TM_INLINE void each(int slot, int which, int amount = 1) noexcept {
    constexpr net::Block kBlock = net::kPlace<net::kSeatBlocks, kName>.block;
    constexpr int kShare = kBlock.cases / kBlock.slots;
    put<kName>(slot, slot * kShare + std::min(which, kShare - 1), amount);
  }

  TM_INLINE void stock() noexcept {
    const Player& player = view_.player;
    const int coins = std::min<int>(player.coins, 50);
    const int workers = std::min<int>(player.workers, 25);
    const int power = player.bowls[2] + player.bowls[1] / 2;
    choice<"players">(state_.player_count);
    choice<"faction">(view_.stage);
    numbers<"stock">(coins, workers, player.priests, std::min<int>(player.bowls[1], 16),
                     std::min<int>(player.bowls[2], 16));
    numbers<"faction.stock">(std::min(coins, 20), std::min(workers, 10), player.priests,
                             std::min(player.tokens(), 16));
    choice<"coins">(coins);
    choice<"workers">(workers);
    choice<"priests">(player.priests);
    choice<"purse">(purse_case(player));
    for (int bowl = 0; bowl < 3; ++bowl) each<"bowls">(bowl, player.bowls[bowl]);
    choice<"power">(power);
    choice<"tokens">(player.tokens());
    if (view_.stage >= kRounds) {
      const int left = player.coins + player.workers + player.priests + power;
      put<"leftovers">(0, view_.stage - kRounds, std::min(left / player.board().coins_per_vp, 30));
    }
    const Goods due = income_of(player) + kBonusTable[player.bonus].income * -1;
    numbers<"income">(due.coins, due.workers, due.priests, due.power);
    const unsigned lanes = lanes_of<true>(purse_of<true>(player), player);
    choice<"affords.dwelling">(std::countr_one(lanes & 15U) * 4 +
                               std::countr_one((lanes >> (kSpadeLane + 1)) & 7U));
    choice<"affords.others">(static_cast<int>(lanes >> kNearPostLane));
  }

  TM_INLINE void pieces() noexcept {
    const Player& player = view_.player;
    const auto& built = player.built;
    choice<"dwellings">(built[kDwelling]);
    choice<"posts">(built[kTradingPost]);
    choice<"temples">(built[kTemple]);
    choice<"greats">(built[kStronghold] + 2 * built[kSanctuary]);
    put<"stronghold">(0, view_.stage, built[kStronghold]);
    numbers<"faction.pieces">(built[0], built[1], built[2], built[3], built[4],
                              player.shipping + player.range, player.digging);
    choice<"shipping">(player.shipping);
    choice<"digging">(player.digging);
    choice<"towns">(std::popcount(player.towns & 0x5555U) +
                    2 * std::popcount(player.towns & 0xaaaaU));
    if (player.unlocked != 0) choice<"unlocked">(std::popcount(player.unlocked));
    if (player.landscape != kNoHex) {
      numbers<"landscape.placed">(net::kStages - view_.stage);
    } else if (state_.rules.has(kLandscapes) && player.board().landscape != Landscape::kNone) {
      numbers<"landscape.free">(1);
    }
    for (int i = 0; i < 8; ++i) put<"favors">(i, i, (player.favors >> (kFav5 + i)) & 1);
    const unsigned favors = state_.favor_supply & ~unsigned{player.favors};
    choice<"favors.left">(static_cast<int>((favors >> kFav10) * 2 + ((favors >> kFav5) & 1U)));
    choice<"bonus">(player.bonus);
    numbers<"pass.vp">(bonus_pass_vp(player) + favor_pass_vp(player) + faction_pass_vp(player));
    choice<"used">((player.used >> kActBon1) & 7);
    numbers<"faction.used">(player.used >= bit(kActA) ? 1 : 0);
  }

  TM_INLINE void tiles() noexcept {
    const Player& player = view_.player;
    const int first = std::max(view_.stage, 1) - 1;
    for (int ahead = 0; first + ahead < kRounds; ++ahead) {
      const int index = state_.round_tiles[first + ahead];
      each<"tiles">(ahead, index);
      if (ahead > 2) continue;
      const RoundTile& tile = kRoundTable[index];
      if (first + ahead + 1 < kRounds) {
        each<"tiles.places">(ahead, index * net::kPlaces + cult_bonus_places(tile, player));
      }
      if (ahead > 1) continue;
      each<"faction.tiles">(ahead, index);
      each<"tiles.chances">(ahead, index, chances_on(tile));
    }
  }

  // What the tile could pay, by the pieces that are free and the places for them.
  [[nodiscard]] TM_INLINE int chances_on(const RoundTile& tile) const noexcept {
    const auto& built = view_.player.built;
    const int dwellings = std::min(kPieces[kDwelling] - built[kDwelling],
                                   count_to(standing_.free_sites | standing_.cheap_sites, 5));
    const int posts = std::min<int>(kPieces[kTradingPost] - built[kTradingPost], built[kDwelling]);
    const int temples = std::min<int>(kPieces[kTemple] - built[kTemple], built[kTradingPost]);
    const int greats = (built[kStronghold] == 0 && built[kTradingPost] != 0 ? 1 : 0) +
                       (built[kSanctuary] == 0 && built[kTemple] != 0 ? 1 : 0);
    const int towns = std::max(5 - estate_.groups[0].lacks.distance(), 0) +
                      std::max(5 - estate_.groups[1].lacks.distance(), 0);
    return tile.building_vp[kDwelling] * dwellings + tile.building_vp[kTradingPost] * posts +
           tile.building_vp[kTemple] * temples + tile.building_vp[kStronghold] * greats +
           tile.town_vp * towns / 4 + tile.spade_vp * view_.player.digging;
  }

  TM_INLINE void cults() noexcept {
    const Player& player = view_.player;
    int prizes = 0;
    int steps = 0;
    for (int cult = 0; cult < kCults; ++cult) {
      const int own = player.cults[cult];
      each<"cults">(cult, own);
      const CultPlace place = scene_.place_at(cult, view_.seat, own);
      put<"cults.gaps">(cult, cult_gaps(view_.stage, own, place));
      each<"cults.slots">(cult, (state_.open_slots >> (3 * cult + 1)) & 3);
      prizes += place.prize;
      steps += own;
    }
    numbers<"cults.totals">(prizes, steps);
    choice<"keys">(player.keys);
    choice<"cults.priests">(player.cult_priests);
  }

  TM_INLINE void sites() noexcept {
    const Board& board = *scene_.board;
    const Player& player = view_.player;
    const auto& land = standing_.land;
    const Bitboard own = player.buildings;
    const Bitboard rivals = state_.occupied - own;
    const Bitboard near = estate_.reach | estate_.one_ship_more;
    const Bitboard now = player.bonus == kBon4 ? near : estate_.reach;
    const auto [rivals_free, rivals_cheap] = scene_.wanted_by_rivals(view_.seat);
    for (int cost = 0; cost < kCosts; ++cost) {
      each<"sites.now">(cost, (now & land[cost]).count());
      put<"sites.reach">(cost, cost, count_to(estate_.reach & land[cost], 8));
      put<"sites.ship">(cost, cost, count_to(estate_.one_ship_more & land[cost], 5));
      put<"sites.ship">(3 + cost, 3 + cost, count_to(estate_.two_ships_more & land[cost], 5));
      put<"sites.contested">(cost, cost, count_to(now & land[cost] & rivals_free, 4));
      put<"sites.contested">(3 + cost, 3 + cost, count_to(now & land[cost] & rivals_cheap, 4));
    }
    // What lies one dwelling further on: past a free hex, and past one that costs a spade.
    const Bitboard past_free =
        reach_at(board, state_, player, near & land[0], player.shipping) - near;
    const Bitboard past_cheap =
        reach_at(board, state_, player, near & land[1], player.shipping) - near - past_free;
    numbers<"sites.beyond">(count_to(past_free & land[0], 4), count_to(past_free & land[1], 5),
                            count_to(past_cheap & land[0], 4), count_to(past_cheap & land[1], 5));
    const Bitboard neighbored = now & around(rivals);
    numbers<"sites.neighbored">(count_to(neighbored & land[0], 4),
                                count_to(neighbored & land[1], 4));
    numbers<"sites.bridged">(count_to(estate_.over_bridges & land[0], 3),
                             count_to(estate_.over_bridges & land[1], 3));
    each<"sites.joints">(0, cheapest(estate_.joints));
    each<"sites.joints">(1, cheapest(estate_.main_reach - rivals_free));

    const Bitboard beside = adjacent(state_, own);
    const Bitboard upgradable = state_.buildings[kTradingPost] | state_.buildings[kTemple];
    numbers<"neighbors">((beside & rivals & state_.buildings[kDwelling]).count(),
                         (beside & rivals & upgradable).count(), (beside & rivals_free).count(),
                         (beside & rivals_cheap).count(),
                         strength_of(state_, player, own & state_.neighbored));
    choice<"neighbored">((own & state_.neighbored & state_.buildings[kDwelling]).count());

    const bool known = scene_.is_original && player.color != kNoTerrain;
    inputs_.planes = {};
    if (!known) return;
    inputs_.planes[0] = {net::kPlace<net::kSeatBlocks, "hexes.own">.row + player.color * kHexBits,
                         own};
    inputs_.planes[1] = {net::kPlace<net::kSeatBlocks, "hexes.rivals">.row, rivals & near};
  }

  [[nodiscard]] TM_INLINE int cheapest(Bitboard hexes) const noexcept {
    int cost = 0;
    while (cost < kCosts && (hexes & standing_.land[cost]).none()) ++cost;
    return cost;
  }

  TM_INLINE void towns() noexcept {
    const auto& land = standing_.land;
    for (int rank = 0; rank < std::min(estate_.group_count, 3); ++rank) {
      const Group& group = estate_.groups[rank];
      const Bitboard room = group.beside - estate_.beside_towns;
      each<"groups">(rank, group.lacks.index());
      each<"groups.strength">(rank, 0, 7 - group.lacks.strength);
      each<"groups.room">(rank, group.lacks.size * 27 + count_to(room & land[0], 2) * 9 +
                                    count_to(room & land[1], 2) * 3 + count_to(room & land[2], 2));
      if (rank == 2) break;
      const Bitboard middling = state_.buildings[kTradingPost] | state_.buildings[kTemple];
      each<"groups.upgrades">(rank, count_to(group.hexes & state_.buildings[kDwelling], 2) * 3 +
                                        count_to(group.hexes & middling, 2));
    }
    for (int rank = 0; rank < 2; ++rank) {
      const Merger& merger = estate_.mergers[rank];
      const int cost = cheapest(merger.hexes);
      if (cost < kCosts) put<"groups.merged">(rank, cost * net::kShortfalls + merger.lacks.index());
      const int spanned = (rank == 0 ? estate_.bridged : estate_.river_town).index();
      if (spanned != Shortfall{}.index()) each<"groups.spanned">(rank, spanned);
    }
    choice<"towns.left">(state_.towns_left);
  }

  TM_INLINE void networks() noexcept {
    const Seat seat = view_.seat;
    PerSeat<int> sizes{};
    PerSeat<int> hopes{};
    PerSeat<int> measures{};
    std::array<int, 3> strongest{};  // each rival as 16 times their hope plus their growth, plus 1
    std::array<int, 2> finals{};
    for (int other = 0; other < state_.player_count; ++other) {
      const Standing& standing = scene_.standings[other];
      const bool is_done = state_.round == kRounds && state_.has_passed(other);
      sizes[other] = standing.estate->largest;
      hopes[other] = is_done ? sizes[other] : standing.estate->with_one_ship;
      measures[other] = standing.estate->final_measure;
      if (other == seat) continue;
      const int affordable = state_.round == kRounds ? standing.wealth / 2 : 8;
      int rival = 16 * hopes[other] + std::min({standing.growth, affordable, 8}) + 1;
      for (int& place : strongest) {
        if (rival > place) std::swap(rival, place);
      }
      finals[1] = std::max(finals[1], std::min(finals[0], measures[other]));
      finals[0] = std::max(finals[0], measures[other]);
    }
    numbers<"network">(estate_.largest, estate_.with_one_ship - estate_.largest,
                       estate_.with_two_ships - estate_.with_one_ship,
                       view_.player.buildings.count() - estate_.with_two_ships);
    numbers<"network.prizes">(prize(sizes, sizes[seat], kNetworkPrizes),
                              prize(hopes, hopes[seat], kNetworkPrizes),
                              prize(measures, measures[seat], kNetworkPrizes));
    const int era = era_of(view_.stage);
    for (int rank = 0; rank < 3 && strongest[rank] != 0; ++rank) {
      const int rival = strongest[rank] - 1;
      each<"network.gaps">(rank, era * 13 + std::clamp(hopes[seat] - rival / 16, -6, 6) + 6);
      each<"network.growth">(rank, era / 2 * 9 + rival % 16);
    }
    if (state_.final_tile == FinalTile::kNone) return;
    put<"final">(0, static_cast<int>(state_.final_tile), measures[seat] + 1);
    for (int rank = 0; rank < 2; ++rank) {
      each<"final.gaps">(rank, era / 2 * 9 + std::clamp(measures[seat] - finals[rank], -4, 4) + 4);
    }
  }

  TM_INLINE void rivals() noexcept {
    const int players = state_.player_count;
    const Player& player = view_.player;
    int place = 0;
    while (state_.order[place] != view_.seat) ++place;
    int active = 0, wealth = 0, priests = 0, posts = 0, income = 0, close_colors = 0;
    int best_vp = 0, all_vp = 0;
    for (int slot = 0; slot + 1 < players; ++slot) {
      if (++place == players) place = 0;
      const Seat seat = state_.order[place];
      const Player& rival = state_.players[seat];
      if (rival.faction == kNoFaction) continue;
      put<"rivals.factions">(slot, rival.faction);
      best_vp = std::max<int>(best_vp, rival.vp);
      all_vp += rival.vp - player.vp;
      income += rival.buildings.count();
      priests += rival.priests + rival.built[kTemple];
      if (rival.color < kColors && estate_.costs[rival.color] == 1) ++close_colors;
      const bool has_passed = state_.has_passed(seat);
      each<"rivals.power">(slot, has_passed ? 8 : std::min(scene_.standings[seat].power, 7));
      if (has_passed) continue;
      ++active;
      wealth += std::min(scene_.standings[seat].wealth, 20);
      posts += rival.built[kTradingPost] != 0 && rival.workers >= 2 && rival.coins >= 4 ? 1 : 0;
    }
    numbers<"lead">(std::clamp(player.vp - best_vp, -40, 40),
                    std::clamp(-all_vp / (players - 1), -40, 40));
    numbers<"rivals.goods">(wealth / 3, priests / 2, 2 * posts, income / (players - 1));
    choice<"rivals.colors">(close_colors);
    choice<"active">(active + (view_.waiting ? kMaxPlayers : 0));
  }

  TM_INLINE void table() noexcept {
    const int players = state_.player_count;
    if (view_.stage > kRounds) return;
    int turns = 0;
    if (view_.waiting) {
      // The place in the coming round.
      for (int place = 0; state_.ring[place] != view_.seat; ++place) {
        turns += state_.has_passed(state_.ring[place]) ? 1 : 0;
      }
      turns += kMaxPlayers + 1;
    } else if (state_.turn_player != view_.seat) {
      int place = 0;
      while (state_.order[place] != state_.turn_player) ++place;
      for (; state_.order[place] != view_.seat; place = place + 1 == players ? 0 : place + 1) {
        turns += state_.has_passed(state_.order[place]) ? 0 : 1;
      }
    } else if (state_.turn.actions_left == 0) {
      turns = kMaxPlayers;
    }
    choice<"turns">(turns);
    const int taken = view_.waiting ? 0 : state_.power_used;
    each<"actions.taken">(0, taken & 7);
    each<"actions.taken">(1, taken >> 3);
    const int power = view_.player.bowls[2] + view_.player.bowls[1] / 2;
    int open = 0;
    for (int space = 0; space < kPowerActions; ++space) {
      open |= kPowerActionTable[space].power <= power ? 1 << space : 0;
    }
    choice<"actions.open">(open & ~taken);
    if (view_.waiting || view_.stage == kRounds) return;
    each<"supply">(0, state_.bonus_supply & 31);
    each<"supply">(1, state_.bonus_supply >> 5);
    numbers<"supply.coins">(std::ranges::max(state_.bonus_coins));
  }

  TM_INLINE void open_choices() noexcept {
    const Player& player = view_.player;
    const Turn turn = view_.own_turn ? state_.turn : Turn{};
    int offered = 0;
    int offering = 0;
    for (int i = 0; i < state_.offer_count; ++i) {
      const Offer& offer = state_.offers[i];
      if (offer.to == view_.seat) offered += offer.power;
      if (offer.from == view_.seat &&
          (offer.flags & (kOfferCounts | kOfferTaken)) == kOfferCounts) {
        offering = 1;
      }
    }
    if (offered != 0) choice<"offered">(offered);
    const int spades = std::min(player.owed.spades + view_.spades_due, 4);
    numbers<"owed">(view_.own_turn ? spades : 0, view_.own_turn ? 0 : spades,
                    std::min(player.owed.cult_steps + player.owed.tokens + offering, 4),
                    std::min<int>(player.owed.unlocks, 4), turn.choices.favors,
                    turn.choices.towns + turn.choices.ravens);
    int open = std::min(static_cast<int>(turn.choices.grant), 5);
    if (turn.digging.made_home[0] != kNoHex) open = 6;
    if (turn.choices.bridges != 0) open = 7;
    if (turn.choices.cult_due + turn.choices.tokens_due != 0) open = 8;
    if (player.ordination != 0) open = 9;
    choice<"open">(open * 3 + std::min<int>(turn.actions_left, 2));
  }

  TM_OUTLINE void fan_holdings() noexcept {
    const Player& player = view_.player;
    const Holdings own = holdings_of(state_, player);
    const int era = era_of(view_.stage);
    const int lava = std::reduce(own.lava.begin(), own.lava.end(), 0);
    const int spare_vp = ask<&Abilities::spare_vp>(player.faction, 0, player);
    const std::array<int, net::kFanCounts> counts{own.lamps,
                                                  own.treasures,
                                                  own.income_level,
                                                  own.town_rewards,
                                                  std::popcount(static_cast<unsigned>(own.marks)),
                                                  lava,
                                                  spare_vp / 2};
    for (int kind = 0; kind < net::kFanCounts; ++kind) {
      if (counts[kind] <= 0) continue;
      choice<"fans.count">((era * net::kFanCounts + kind) * 8 + std::min(counts[kind], 7));
    }
    const auto& [coins, workers, priests] = own.depositable;
    numbers<"fans.stock">(std::min<int>(own.safe[0], 30), std::min<int>(own.safe[1], 15),
                          own.safe[2], std::min(coins / 3 + workers + 2 * priests, 15),
                          std::min(lava, 15), std::clamp(spare_vp, 0, 30) / 2);
    if (own.second_bonus != kNoBonus) choice<"fans.bonus">(own.second_bonus);
    const Bitboard stronghold = player.buildings & state_.buildings[kStronghold];
    if (player.faction == kAtlanteans && stronghold.any()) {
      const Bitboard town = town_group(*scene_.board, state_, player, stronghold);
      choice<"fans.capital">(era * 17 + std::min(group_strength(state_, player, town), 16));
    }
    for (int ahead = 0; ahead < 2; ++ahead) {
      const int round = std::max(view_.stage, 1) + ahead;
      if (round > kRounds) break;
      const auto scored = ask<&Abilities::scored_rounds>(player.faction, std::array{0, 0}, round);
      for (int side = 0; side < 2 && scored[side] != 0; ++side) {
        const int index = state_.round_tiles[scored[side] - 1];
        each<"fans.tiles">(2 * ahead + side, index, 2 + chances_on(kRoundTable[index]));
      }
    }
    if (view_.own_turn) choice<"fans.open">(static_cast<int>(state_.turn.choices.grant));
  }

  const Scene& scene_;
  const State& state_;
  const Outlook view_;
  const Standing& standing_;
  const Estate& estate_;
  net::SeatInputs& inputs_;
};

TM_OUTLINE void describe_seat(const Scene& scene, Seat seat, net::SeatInputs& inputs) noexcept {
  const State& state = *scene.state;
  if (state.players[seat].faction != kNoFaction)
    return SeatDescriber(scene, seat, inputs).describe();
  // Before the pick: the table's size, its tiles and the factions that are gone.
  inputs = {};
  int slot = 0;
  const auto put = [&](std::uint16_t row) { inputs.slots[slot++] = {row, 1}; };
  put(row_of<net::kSeatBlocks, "players">(state.player_count, 0, 0));
  for (int round = 0; round < kRounds; ++round) {
    put(row_of<net::kSeatBlocks, "tiles">(round * kRoundTiles + state.round_tiles[round], 0, 0));
  }
  for (const Player& rival : state.players) {
    if (rival.faction == kNoFaction) continue;
    put(row_of<net::kSeatBlocks, "rivals.factions">(rival.faction, 0, 0));
  }
}

}  // namespace terra::TM_ISA
