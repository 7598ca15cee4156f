// Who plays what: faction picks, start colours, auctions and the starting stock.
#pragma once

#include "rules/engine/goods.hpp"

namespace terra::TM_ISA {

inline bool is_allowed(const Rules& rules, Family family) noexcept {
  switch (family) {
    case Family::kIce: return rules.has(kIceFactions);
    case Family::kVolcano: return rules.has(kVolcanoFactions);
    case Family::kVariable: return rules.has(kVariableFactions);
    default: return true;
  }
}

// Those that the option of the fan factions leaves in play, a bit each.
inline std::uint64_t known_factions(const Rules& rules) noexcept {
  return bit64(kFans && rules.has(kFanFactions) ? kFactions : kFirstFanFaction) - 1;
}

// The colours that the player has taken in set-up, a bit each.
inline unsigned start_colors(const Player& player) noexcept {
  const unsigned first = player.color == kNoTerrain ? 0 : bit(player.color);
  return first | ask<&Abilities::start_colors>(player.faction, 0U, player);
}

// The hexes of their colour that the faction needs in order to start.
constexpr int start_pieces(const FactionBoard& faction) noexcept {
  return std::max<int>(faction.dwellings, 1);
}

inline Faction id_of(const FactionBoard& faction) noexcept {
  return static_cast<Faction>(&faction - kFactionTable.data());
}

// The colours of the factions that start with one dwelling, a bit each.
inline constexpr unsigned kLoneStartColors = [] {
  unsigned colors = 0;
  for (const FactionBoard& faction : kFactionTable) {
    if (faction.dwellings == 1) colors |= bit(faction.home);
  }
  return colors;
}();

// Where the faction's starting dwellings may go if it starts on `color`.
inline Bitboard start_hexes(const Board& board, const FactionBoard& faction, int color) noexcept {
  return board.colors[color] & ask<&Abilities::start_ground>(id_of(faction), board.land, board);
}

// The colours that are still free in set-up, and the seats that still need one.
class ColorPool {
 public:
  ColorPool(const Board& board, const State& state) noexcept {
    for (int color = 0; color < kColors; ++color) {
      const int hexes = board.colors[color].count();
      if ((board.colors[color] & board.shore).count() >= 2) fit_[kByRiver] |= bit(color);
      if (hexes >= 2) fit_[kByChoice] |= bit(color);
      if (hexes >= 2 || (hexes == 1 && (kLoneStartColors & bit(color)) != 0)) {
        fit_[kUndecided] |= bit(color);
      }
      hexes_[color] = hexes;
    }
    for (int seat = 0; seat < state.player_count; ++seat) {
      const Player& player = state.players[seat];
      free_ &= ~start_colors(player);
      if (player.faction == kNoFaction) {
        ++waiting_[kUndecided];
      } else {
        waiting_[need_of(player.board())] +=
            player.board().colors - std::popcount(start_colors(player));
      }
    }
  }

  // Whether every seat can still get a colour with room for its dwellings.
  [[nodiscard]] bool suffices() const noexcept { return suffices(free_, waiting_); }

  [[nodiscard]] bool allows_pick(const FactionBoard& faction) const noexcept {
    Counts waiting = waiting_;
    --waiting[kUndecided];
    if (faction.family != Family::kBase) {
      waiting[need_of(faction)] += faction.colors;
      return suffices(free_, waiting);
    }
    return (free_ & bit(faction.home)) != 0 && hexes_[faction.home] >= start_pieces(faction) &&
           suffices(free_ & ~bit(faction.home), waiting);
  }

  [[nodiscard]] bool allows_color(const FactionBoard& faction, int color) const noexcept {
    Counts waiting = waiting_;
    --waiting[need_of(faction)];
    return (free_ & fit_[need_of(faction)] & bit(color)) != 0 &&
           suffices(free_ & ~bit(color), waiting);
  }

 private:
  // From the most demanding: each need's colours are among the next one's.
  enum Need : std::uint8_t { kByRiver, kByChoice, kUndecided };
  using Counts = std::array<int, 3>;

  static Need need_of(const FactionBoard& faction) noexcept {
    return bends<&Abilities::start_ground>(id_of(faction)) ? kByRiver : kByChoice;
  }

  [[nodiscard]] bool suffices(unsigned free, const Counts& waiting) const noexcept {
    return waiting[0] <= std::popcount(free & fit_[0]) &&
           waiting[0] + waiting[1] <= std::popcount(free & fit_[1]) &&
           waiting[0] + waiting[1] + waiting[2] <= std::popcount(free & fit_[2]);
  }

  unsigned free_ = kAllColors;
  std::array<unsigned, 3> fit_{};
  Counts waiting_{};
  std::array<int, kColors> hexes_{};
};

// With room for anyone on every colour, no pick can leave a later player without one.
inline bool is_roomy(const Board& board) noexcept { return board.scarcest_shore >= 3; }

// The factions of each family and of each home colour, a bit each.
struct FactionSets {
  std::array<std::uint64_t, 4> by_family;
  std::array<std::uint64_t, kNoTerrain + 1> by_color;
};
inline constexpr FactionSets kFactionSets = [] {
  FactionSets sets{};
  for (int index = 0; index < kFactions; ++index) {
    const FactionBoard& faction = kFactionTable[index];
    sets.by_family[static_cast<int>(faction.family)] |= bit64(index);
    if (faction.family == Family::kBase) sets.by_color[faction.home] |= bit64(index);
  }
  return sets;
}();

TM_OUTLINE std::uint64_t pickable_factions(const Board& board, const State& state) noexcept {
  std::uint64_t factions = 0;
  for (const Family family : {Family::kBase, Family::kIce, Family::kVolcano, Family::kVariable}) {
    if (is_allowed(state.rules, family))
      factions |= kFactionSets.by_family[static_cast<int>(family)];
  }
  factions &= known_factions(state.rules);
  for (const Player& player : state.players) {
    if (player.faction == kNoFaction) continue;
    factions &= ~kFactionSets.by_color[player.color];
    for (unsigned more = ask<&Abilities::start_colors>(player.faction, 0U, player); more != 0;
         more &= more - 1) {
      factions &= ~kFactionSets.by_color[std::countr_zero(more)];
    }
    const Family family = player.board().family;
    if (family != Family::kBase) factions &= ~kFactionSets.by_family[static_cast<int>(family)];
  }
  if (is_roomy(board)) return factions;
  const ColorPool pool(board, state);
  for (int index = 0; index < kFactions; ++index) {
    if (!pool.allows_pick(kFactionTable[index])) factions &= ~bit64(index);
  }
  return factions;
}

inline unsigned pickable_colors(const Board& board, const State& state,
                                const Player& player) noexcept {
  const ColorPool pool(board, state);
  unsigned colors = 0;
  for (int color = 0; color < kColors; ++color) {
    if (pool.allows_color(player.board(), color)) colors |= bit(color);
  }
  return colors;
}

inline void give_starting_stock(Trace trace, Player& player) {
  const FactionBoard& faction = player.board();
  gain(trace, player, faction.start);
  player.bowls = faction.bowls;
  player.cults = faction.cults;
  player.shipping = faction.shipping;
  for (int bowl = 0; bowl < 3; ++bowl)
    note_change(trace, player, Asset::kTokens, player.bowls[bowl], bowl);
  for (int cult = 0; cult < kCults; ++cult)
    note_change(trace, player, Asset::kSteps, player.cults[cult], cult);
}

inline void pick_faction(const Play& play, Seat seat, Faction faction) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  player.faction = faction;
  player.home = player.board().home;
  if (player.board().family == Family::kBase) player.color = player.home;
  if (state.rules.auction != Auction::kNone) return;
  give_starting_stock(play, player);
  if (state.fixed_vp == 0) {
    score(play, player, kVpStart,
          state.rules.has(kStartingVp2017) ? player.board().vp_2017 : kStartingVp);
  }
  tell<&Abilities::on_start>(player.faction, state.rules, player);
}

inline void pick_color(State& state, Player& player, Terrain color) noexcept {
  tell<&Abilities::on_color>(player.faction, player, color);
  if (kFans && state.round == 0 && player.color != kNoTerrain) return;  // the first is their home
  if (player.board().family == Family::kVariable) player.home = color;
  if (state.round == 0) {
    player.color = color;
  } else {
    state.turn.choices.grant = Grant::kNone;
    clear_bits(state.turn.digging.extras, kExtraColor);
    state.turn.digging.made_home = Digging{}.made_home;  // those are of the old colour
  }
}

inline bool wants_color(const State& state, const Player& player) noexcept {
  const bool picks_last = player.board().family == Family::kVolcano;
  const bool lacks = kFans ? std::popcount(start_colors(player)) < player.board().colors
                           : player.color == kNoTerrain;
  return lacks && picks_last == (state.phase == Phase::kColors);
}

inline bool wants_favor(const State& state, const Player& player) noexcept {
  return std::popcount(player.favors) < ask<&Abilities::starting_favors>(player.faction, 0) &&
         (state.rules.auction == Auction::kNone || state.phase == Phase::kColors);
}

// The first position for which the player has given no sealed maximum, else the player count.
inline int next_sealed_bid(const State& state, const Player& player) noexcept {
  const Bids bids = player.kept<Bids>();
  int position = 0;
  while (position < state.player_count && bids.maxima[position] != kNoBid) ++position;
  return position;
}

inline bool has_sealed_bids_to_give(const State& state, Seat seat) noexcept {
  return state.phase == Phase::kAuction && state.rules.auction == Auction::kFast &&
         next_sealed_bid(state, state.players[seat]) < state.player_count;
}

inline bool holds_lot(const State& state, Seat seat) noexcept {
  for (const Player& lot : state.players) {
    if (lot.kept<Bids>().holder == seat) return true;
  }
  return false;
}

inline void bid(State& state, Seat seat, int position, int price) noexcept {
  const auto amount = static_cast<std::uint8_t>(price);
  if (state.rules.auction != Auction::kFast) {
    state.players[position].keep(Bids{.holder = seat, .price = amount});
    return;
  }
  Bids bids = state.bids(seat);
  bids.maxima[position] = amount;
  state.players[seat].keep(bids);
}

// Who bids next, or kNobody.
inline Seat next_bidder(State& state) noexcept {
  const int players = state.player_count;
  const bool sealed = state.rules.auction == Auction::kFast;
  for (int i = 0; i < players; ++i) {
    const auto seat = static_cast<Seat>(sealed ? i : (state.turn_player + i) % players);
    if (sealed ? next_sealed_bid(state, state.players[seat]) < players : !holds_lot(state, seat)) {
      return state.turn_player = seat;
    }
  }
  return kNobody;
}

inline void close_auction(const Play& play) {
  State& state = play.state;
  const PerSeat<Player> nominations = state.players;
  PerSeat<PerSeat<std::uint8_t>> maxima{};
  PerSeat<Lot> lots;
  for (int seat = 0; seat < state.player_count; ++seat) {
    const Bids bids = state.bids(seat);
    maxima[seat] = bids.maxima;
    lots[seat] = {bids.holder, bids.price};
  }
  if (state.rules.auction == Auction::kFast) lots = resolve_auction(maxima, state.player_count);
  for (int position = 0; position < state.player_count; ++position) {
    const Player& nomination = nominations[position];
    Player& winner = state.players[lots[position].holder];
    winner = {};
    winner.faction = nomination.faction;
    winner.home = nomination.home;
    winner.color = nomination.color;
    winner.unlocked = nomination.unlocked;
    winner.counter = nomination.counter;
    give_starting_stock(play, winner);
    score(play, winner, kVpStart, kMaxPrice - lots[position].price);
    tell<&Abilities::on_start>(winner.faction, state.rules, winner);
    state.order[position] = lots[position].holder;
  }
  state.ring = state.order;
}

inline constexpr int kSpareBonusTiles = 3;

inline unsigned bonus_tiles_in_play(const State& state) noexcept {
  unsigned tiles = state.bonus_supply;
  for (const Player& player : state.players) tiles |= bit(player.bonus) | bit(second_bonus(player));
  return tiles & ~bit(kNoBonus);
}

inline int bonus_tiles_needed(const State& state) noexcept {
  int tiles = state.player_count + kSpareBonusTiles;
  for (const Player& player : state.players)
    tiles += ask<&Abilities::extra_bonus_tiles>(player.faction, 0);
  return tiles;
}

// A tile comes or goes, if the factions need another number than was laid out. Play knows no
// chance, so the tiles that the seed drew decide which.
inline void fit_bonus_tiles(State& state) noexcept {
  const unsigned laid = bonus_tiles_in_play(state);
  const int lacking = bonus_tiles_needed(state) - std::popcount(laid);
  const unsigned all = bit(state.rules.has(kShippingBonus) ? kBonusTiles : kBon10) - 1;
  unsigned pool = lacking > 0 ? all & ~laid : state.bonus_supply;
  if (lacking == 0 || pool == 0) return;
  std::uint64_t draw = laid;
  for (const int tile : state.round_tiles) draw = mix(draw + tile);
  for (draw %= std::popcount(pool); draw > 0; --draw) pool &= pool - 1;
  const int tile = std::countr_zero(pool);
  state.bonus_supply ^= bit(tile);
  state.bonus_coins[tile] = 0;
}

// Every seat has its faction.
inline void finish_seating(const Play& play) {
  State& state = play.state;
  state.phase = Phase::kColors;
  if (!kFans || !state.rules.has(kFanFactions)) return;
  fit_bonus_tiles(state);
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    tell<&Abilities::on_seated>(state.players[seat].faction, play, seat);
  }
}

}  // namespace terra::TM_ISA
