// Checks of a player's faction, stock and bids.
#include "rules/engine.hpp"
#include "rules/validate/check.hpp"

namespace terra::validation {
namespace {

using namespace portable;

// The Changelings' B is in `counter`, from 1.
void check_more_colors(const State& state, const Player& player, const Check& check) {
  const int taken = std::popcount(player.unlocked);
  const int most = player.board().colors;
  const unsigned later = player.unlocked & ~bit(player.color);
  check(taken <= most && (taken == most || state.phase == Phase::kFactions) &&
            (player.counter == 0
                 ? taken < 2
                 : player.counter <= kColors && (later & bit(player.counter - 1)) != 0),
        "colors", "must be three different colours");
}

void check_identity(const State& state, const Player& player, const Check& check) {
  const FactionBoard& faction = player.board();
  check(is_allowed(state.rules, faction.family), "faction",
        "is a Fire & Ice faction, which these rules leave out");
  check((known_factions(state.rules) & bit64(player.faction)) != 0, "faction",
        "is a fan faction, which these rules leave out: turn on fan_factions");
  const Bounds bounds = bounds_of(state, player);
  const Phase last_pick = faction.family == Family::kVolcano ? Phase::kColors : Phase::kFactions;
  if (faction.family == Family::kBase) {
    check(player.color == faction.home, "color", "must be the faction's own");
  } else {
    check(player.color < kColors || (player.color == kNoTerrain && state.phase <= last_pick),
          "color", "must be one of the seven colours");
  }
  if (bounds.changes_home && state.round != 0) {
    check(player.home < kColors, "home", "must be one of the seven colours");
  } else {
    check(player.home == (faction.family == Family::kVariable ? player.color : faction.home),
          "home", "is not the faction's home terrain");
  }
  if (bounds.unlocks_colors && player.color != kNoTerrain) {
    check(player.unlocked <= kAllColors && (player.unlocked & bit(player.color)) != 0, "unlocked",
          "must be colours, the start colour among them");
  } else if (bounds.marks_colors && player.color != kNoTerrain) {
    check(player.unlocked < kAllColors, "marks", "must be colours, short of all seven");
    check(!awaits_auction(state) || (player.unlocked & ~bit(player.color)) == 0, "marks",
          "only the start colour is marked before the auction is over");
  } else {
    check(player.unlocked == 0, "unlocked", "only the riverwalkers unlock colours");
  }
  if (faction.colors > 1) check_more_colors(state, player, check);
  for (const Player* rival = state.players.data(); rival != &player; ++rival) {
    if (rival->faction == kNoFaction) continue;
    check(faction.family == Family::kBase || rival->board().family != faction.family, "faction",
          "only one faction of each Fire & Ice pair plays");
    check((start_colors(player) & start_colors(*rival)) == 0 &&
              (player.home >= kColors || rival->home != player.home),
          "color", "another faction has the same colour");
  }
}

void check_vp(const Player& player, const Check& check) {
  check.range(player.vp, 0, kMostGoods, "vp");
  int total = 0;
  for (const int vp : player.vp_by_source) {
    check.range(vp, -kMostGoods, kMostGoods, "vp_by_source");
    total += vp;
  }
  check(total == player.vp, "vp_by_source", "must add up to vp");
}

void check_stock(const State& state, Seat seat, const Check& check) {
  Player player = state.players[seat];
  const FactionBoard& faction = player.board();
  check.range(player.coins, 0, kMostGoods, "coins");
  check.range(player.workers, 0, kMostGoods, "workers");
  check.range(player.tokens(), 0, kMostCounters, "power");
  check.range(player.keys, 0, kMostCounters, "keys");
  for (const int position : player.cults) check.range(position, 0, kCultTop, "cults");
  const Bounds bounds = bounds_of(state, player);
  check.range(player.counter - bounds.least_counter, 0, bounds.counter - bounds.least_counter,
              player.faction < kFirstFanFaction ? "shifts" : bounds.counter_name);
  player.cult_priests = 0;
  for (const auto& slots : state.slots) {
    add(player.cult_priests, static_cast<int>(std::ranges::count(slots, seat)));
  }
  check(priest_room(player) >= 0, "priests", "has more on the cult tracks than the faction owns");
  check.range(player.priests, 0, priest_room(player), "priests");

  check.range(player.shipping, faction.shipping, faction.top_shipping, "shipping");
  check.range(player.digging, 0, faction.top_digging, "digging");
  check.range(player.range, bounds.least_range, bounds.range, "range");
  check(player.used % bit(kActBon1) == 0, "used", "power actions belong to the game, not a player");
  check.range(player.ordination, 0, faction.stronghold.ordination ? 1 : 0, "ordination");
  check(player.favors < bit(kFavorTiles), "favors", "has a tile that does not exist");
  check(player.bonus <= kNoBonus, "bonus", "is a tile that does not exist");
  const bool has_gift =
      state.phase > Phase::kAuction && bends<&Abilities::on_seated>(player.faction);
  const int first_favors = ask<&Abilities::starting_favors>(player.faction, has_gift ? 1 : 0);
  check(state.phase >= Phase::kDwellings ||
            (player.buildings.none() && std::popcount(player.favors) <= first_favors),
        "", "has buildings or favor tiles before the factions are settled");
}

void check_owed(const State& state, Seat seat, const Check& check) {
  const Player& player = state.players[seat];
  const Owed& owed = player.owed;
  if (!owed.any()) return;
  check(state.round != 0 && !state.is_over() && !state.has_dropped(seat), "owed",
        "nothing can be owed in set-up, after the game or to one who has dropped out");
  const bool digs =
      state.phase == Phase::kCultBonus || (state.turn.started != 0 && seat == state.turn_player);
  check(owed.spades == 0 || (digs && player.board().buys_spades()), "owed.spades",
        "only a faction that digs holds spades, in a turn that has begun or for a cult bonus");
  check.range(owed.spades, 0, kMaxSpades, "owed.spades");
  check.range(owed.cult_steps, 0, kMostCounters, "owed.cult_steps");
  const Bounds bounds = bounds_of(state, player);
  check.range(owed.tokens, 0, bounds.owed_tokens, "owed.tokens");
  check.range(owed.unlocks, 0, bounds.owed_unlocks, "owed.unlocks");
}

void check_bids(const State& state, const Player& player, const Check& check) {
  const Auction auction = state.phase == Phase::kAuction ? state.rules.auction : Auction::kNone;
  const Bids bids = player.kept<Bids>();
  check.range(bids.spare, 0, 0, "spare");
  for (int position = 0; position < kMaxPlayers; ++position) {
    if (bids.maxima[position] == kNoBid) continue;
    check(auction == Auction::kFast && position < state.player_count, "maxima",
          "belong to the positions of a fast auction that is under way");
    check(position == 0 || bids.maxima[position - 1] != kNoBid, "maxima", "are named in order");
    check.range(bids.maxima[position], 0, kMaxPrice, "maxima");
  }
  check.range(bids.price, 0, bids.holder == kNobody ? 0 : kMaxPrice, "price");
  if (bids.holder == kNobody) return;
  check(auction == Auction::kOpen, "holder", "belongs to an open auction that is under way");
  check.range(bids.holder, 0, state.player_count - 1, "holder");
  const auto holder_of = [](const Player& lot) { return lot.kept<Bids>().holder; };
  check(std::ranges::count(state.players, bids.holder, holder_of) == 1, "holder",
        "holds two factions");
}

// Whether the player has nothing but a name, VP and bids.
bool is_blank(Player player) {
  Player blank;
  blank.faction = player.faction;
  if (player.faction != kNoFaction) {
    blank.home = player.home;
    blank.color = player.color;
    blank.unlocked = player.unlocked;
    if (player.board().colors > 1) blank.counter = player.counter;
  }
  blank.vp = player.vp;
  blank.vp_by_source = player.vp_by_source;
  blank.own = player.own;
  player.reach = {};
  player.built = {};
  player.cult_priests = 0;
  return same_bytes(player, blank);
}

}  // namespace

void check_player(const State& state, Seat seat) {
  const Check check("players", seat);
  const Player& player = state.players[seat];
  check(player.faction < kFactions || player.faction == kNoFaction, "faction", "does not exist");
  check_vp(player, check);
  if (awaits_auction(state) || !bounds_of(state, player).keeps_data)
    check_bids(state, player, check);
  if (seat >= state.player_count) {
    check(player.faction == kNoFaction && player.own == 0 && is_blank(player), "",
          "is not in the game, and must be empty");
  } else if (player.faction == kNoFaction) {
    check(state.phase == Phase::kFactions, "faction", "is needed once all have been picked");
    check(is_blank(player), "", "can own nothing before picking a faction");
  } else {
    check_identity(state, player, check);
    if (awaits_auction(state)) {
      check(is_blank(player), "", "can own nothing before the auction is over");
    } else {
      check_stock(state, seat, check);
      check_owed(state, seat, check);
    }
  }
}

}  // namespace terra::validation
