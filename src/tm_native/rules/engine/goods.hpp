// Gaining and spending: VP, power, priests, cult steps, spades and track levels.
#pragma once

#include "rules/engine/geography.hpp"

namespace terra::TM_ISA {

// Goods that are nowhere negative add and scale as one word, a byte to each kind.
constexpr std::uint32_t packed(Goods goods) noexcept { return std::bit_cast<std::uint32_t>(goods); }
constexpr Goods unpacked(std::uint32_t goods) noexcept { return std::bit_cast<Goods>(goods); }

TM_INLINE void score(Player& player, VpSource source, int vp) noexcept {
  add(player.vp, vp);
  add(player.vp_by_source[source], vp);
}

TM_INLINE void gain_power(Player& player, int power) noexcept {
  const int first = std::min<int>(power, player.bowls[0]);
  const int second = std::min(power - first, player.bowls[1] + first);
  add(player.bowls[0], -first);
  add(player.bowls[1], first - second);
  add(player.bowls[2], second);
}

TM_INLINE void burn(Player& player, int power) noexcept {
  add(player.bowls[1], -2 * power);
  add(player.bowls[2], power);
}

// Tokens leave the lowest bowl first, unless the rules let the player choose.
inline void remove_tokens(State& state, Player& player, int tokens) noexcept {
  if (state.rules.has(kAnyBowlTokens)) {
    add(state.turn.choices.tokens_due, tokens);
    return;
  }
  for (std::uint8_t& bowl : player.bowls) {
    const int taken = std::min<int>(tokens, bowl);
    add(bowl, -taken);
    tokens -= taken;
  }
}

inline constexpr unsigned kAllColors = bit(kColors) - 1;

TM_INLINE int priest_room(const Player& player) noexcept {
  const int own = player.has(kUnlocksTerrain) ? std::popcount(player.unlocked) : kPriestPieces;
  return own - player.cult_priests;
}

TM_INLINE void take_priests(Player& player, int priests) noexcept {
  player.priests =
      static_cast<std::uint8_t>(std::min(player.priests + priests, priest_room(player)));
}

TM_INLINE void gain(Player& player, Goods goods) noexcept {
  add(player.coins, goods.coins);
  add(player.workers, goods.workers);
  if (goods.power != 0) gain_power(player, goods.power);
  if (goods.priests == 0) return;
  if (player.has(kUnlocksTerrain)) {
    add(player.owed.unlocks, goods.priests);
  } else {
    take_priests(player, goods.priests);
  }
}

TM_INLINE void spend(Player& player, Goods goods) noexcept {
  add(player.coins, -goods.coins);
  add(player.workers, -goods.workers);
  add(player.priests, -goods.priests);
  add(player.bowls[2], -goods.power);
  add(player.bowls[0], goods.power);
}

inline bool top_is_taken(const State& state, int cult) noexcept {
  for (int seat = 0; seat < state.player_count; ++seat) {
    if (state.players[seat].cults[cult] == kCultTop) return true;
  }
  return false;
}

inline constexpr int kTreeOfSerenityVp = 4;

// Where a marker that is due on 10 comes to rest.
TM_OUTLINE int try_for_top(State& state, Seat seat, int cult) noexcept {
  Player& player = player_at(state, seat);
  if (player.cults[cult] == kCultTop) return kCultTop;
  const bool own_turn =
      state.phase == Phase::kActions && state.turn_player == seat && state.turn.started != 0;
  if (own_turn) clear_bits(state.turn.held_back, bit(cult));
  if (top_is_taken(state, cult)) return kCultTop - 1;
  if (player.keys == 0) {
    if (own_turn) set_bits(state.turn.held_back, bit(cult));
    return kCultTop - 1;
  }
  --player.keys;
  if (player.placed(Landscape::kTreeOfSerenity)) score(player, kVpFaction, kTreeOfSerenityVp);
  return kCultTop;
}

TM_INLINE void climb_cult(State& state, Seat seat, int cult, int steps) noexcept {
  Player& player = player_at(state, seat);
  const int from = player.cults[cult];
  const int to = from + steps < kCultTop ? from + steps : try_for_top(state, seat, cult);
  player.cults[cult] = static_cast<std::uint8_t>(to);
  gain_power(player, kCultPower[to] - kCultPower[from]);
}

inline void descend_cult(State& state, Seat seat, int cult, int steps) noexcept {
  Player& player = player_at(state, seat);
  if (player.cults[cult] == kCultTop) ++player.keys;
  add(player.cults[cult], -steps);
  if (seat == state.turn_player) clear_bits(state.turn.held_back, bit(cult));
}

TM_INLINE void reward_spades(const State& state, Player& player, int spades) noexcept {
  const FactionBoard& faction = player.board();
  if (state.phase == Phase::kActions && state.round_tile().spade_vp != 0) {
    score(player, kVpRoundTile, spades * state.round_tile().spade_vp);
  }
  if (faction.spade_vp != 0) score(player, kVpFaction, spades * faction.spade_vp);
  if (faction.stronghold.spade_power != 0 && player.built[kStronghold] != 0) {
    gain_power(player, spades * faction.stronghold.spade_power);
  }
}

TM_INLINE void gain_spades(const State& state, Player& player, int spades) noexcept {
  if (player.board().buys_spades()) {
    add(player.owed.spades, spades);
    if (state.rules.has(kSpadeRewardsOnUse)) return;
  } else if (player.has(kPaysCultSteps)) {
    add(player.owed.cult_steps, spades);
  } else if (player.has(kPaysTokens)) {
    add(player.bowls[0], spades);
  }
  reward_spades(state, player, spades);
}

// Does nothing at the top of the track.
inline void raise_shipping(const Board& board, State& state, Seat seat) noexcept {
  Player& player = player_at(state, seat);
  if (player.shipping >= player.board().top_shipping) return;
  score(player, kVpAdvance, player.board().shipping_vp(++player.shipping));
  refresh_reach(board, state, seat);
}

// What the tile's cult bonus counts.
TM_INLINE int cult_bonus_places(const RoundTile& tile, const Player& player) noexcept {
  return tile.cult == kCultPriests ? player.cult_priests : player.cults[tile.cult];
}

// Packed, by faction and by the number of such buildings.
struct alignas(128) IncomeTrack {
  std::array<std::uint32_t, 9> dwellings;
  std::array<std::uint32_t, 5> posts;
  std::array<std::uint32_t, 4> temples;
  std::array<std::uint32_t, 2> stronghold, sanctuary;
};
inline constexpr auto kIncomeTracks = [] {
  std::array<IncomeTrack, kFactions> tracks{};
  for (int index = 0; index < kFactions; ++index) {
    const FactionBoard& faction = kFactionTable[index];
    IncomeTrack& track = tracks[index];
    for (int n = 0; n < 9; ++n)
      track.dwellings[n] = packed({.workers = faction.dwelling_workers[n]});
    for (int n = 0; n < 5; ++n) {
      track.posts[n] = packed({.coins = faction.post_coins[n], .power = faction.post_power[n]});
    }
    for (int n = 0; n < 4; ++n) {
      track.temples[n] =
          packed({.priests = faction.temple_priests[n], .power = faction.temple_power[n]});
    }
    track.stronghold[1] = packed(faction.stronghold_income);
    track.sanctuary[1] = packed(faction.sanctuary_income);
  }
  return tracks;
}();

// Packed, by which of FAV7 to FAV9 are held: no other favor tile has an income.
inline constexpr auto kFavorIncomes = [] {
  std::array<std::uint32_t, 8> incomes{};
  for (int held = 0; held < 8; ++held) {
    for (int i = 0; i < 3; ++i)
      incomes[held] += ((held >> i) & 1) * packed(kFavorTable[kFav7 + i].income);
  }
  return incomes;
}();

TM_INLINE Goods income_of(const Player& player) noexcept {
  const IncomeTrack& track = kIncomeTracks[player.faction];
  const auto& built = player.built;
  return unpacked(track.dwellings[built[kDwelling]] + track.posts[built[kTradingPost]] +
                  track.temples[built[kTemple]] + track.stronghold[built[kStronghold]] +
                  track.sanctuary[built[kSanctuary]] + kFavorIncomes[(player.favors >> kFav7) & 7] +
                  packed(kBonusTable[player.bonus].income));
}

}  // namespace terra::TM_ISA
