// Gaining and spending: VP, power, priests, cult steps, spades and track levels.
#pragma once

#include "rules/engine/geography.hpp"

namespace terra::TM_ISA {

// Goods that are nowhere negative add and scale as one word, a byte to each kind.
constexpr std::uint32_t packed(Goods goods) noexcept { return std::bit_cast<std::uint32_t>(goods); }
constexpr Goods unpacked(std::uint32_t goods) noexcept { return std::bit_cast<Goods>(goods); }

TM_INLINE void score(Trace trace, Player& player, VpSource source, int vp) {
  add(player.vp, vp);
  add(player.vp_by_source[source], vp);
  if (vp != 0) note(trace, EffectKind::kScored, player, source, vp);
}

TM_INLINE void gain_power(Trace trace, Player& player, int power) {
  const int first = std::min<int>(power, player.bowls[0]);
  const int second = std::min(power - first, player.bowls[1] + first);
  add(player.bowls[0], -first);
  add(player.bowls[1], first - second);
  add(player.bowls[2], second);
  note_change(trace, player, Asset::kPower, first + second);
}

// What the player may pay for an offer or a volcano.
TM_INLINE int spare_vp(const Player& player) noexcept {
  return ask<&Abilities::spare_vp>(player.faction, int{player.vp}, player);
}

// What the round's tile pays the player for something, of which `pick` gives a tile's VP.
template <typename Pick>
TM_INLINE int round_vp(const State& state, const Player& player, Pick pick) noexcept {
  if (kFans && state.round == 0) return 0;
  if (!bends<&Abilities::scored_rounds>(player.faction)) return pick(state.round_tile());
  int vp = 0;
  for (const int round :
       ask<&Abilities::scored_rounds>(player.faction, std::array{1, 1}, int{state.round})) {
    vp += pick(kRoundTable[state.round_tiles[round - 1]]);
  }
  return vp;
}

TM_INLINE void burn_as_usual(Trace trace, Player& player, int power) {
  add(player.bowls[1], -2 * power);
  add(player.bowls[2], power);
  if (power != 0) note(trace, EffectKind::kBurned, player, Asset::kTokens, power);
}

TM_INLINE void burn(Trace trace, Player& player, int times) {
  if (!tell<&Abilities::burn>(player.faction, trace, player, times))
    burn_as_usual(trace, player, times);
}

// Tokens go straight from one bowl to a higher one.
inline void lift_tokens(Trace trace, Player& player, int from, int to, int tokens) {
  add(player.bowls[from], -tokens);
  add(player.bowls[to], tokens);
  note_change(trace, player, Asset::kPower, tokens * (to - from));
}

// New tokens, or with a negative number, tokens that leave the game.
TM_INLINE void add_tokens(Trace trace, Player& player, int bowl, int tokens) {
  add(player.bowls[bowl], tokens);
  note_change(trace, player, Asset::kTokens, tokens, bowl);
}

inline void remove_lowest_tokens(const Play& play, Player& player, int tokens) {
  for (int bowl = 0; bowl < 3; ++bowl) {
    const int taken = std::min<int>(tokens, player.bowls[bowl]);
    add_tokens(play, player, bowl, -taken);
    tokens -= taken;
  }
}

// Tokens leave the lowest bowl first, unless the rules let the player choose.
inline void remove_tokens(const Play& play, Player& player, int tokens) {
  if (plays_with(play.state, kAnyBowlTokens)) {
    open_choice(play, player, Decision::kRemoveToken, play.state.turn.choices.tokens_due, tokens);
  } else {
    remove_lowest_tokens(play, player, tokens);
  }
}

inline constexpr unsigned kAllColors = bit(kColors) - 1;

TM_INLINE int priest_room(const Player& player) noexcept {
  return ask<&Abilities::priest_pieces>(player.faction, kPriestPieces, player) -
         player.cult_priests;
}

TM_INLINE void take_priests(Trace trace, Player& player, int priests) {
  const int held = std::min(player.priests + priests, priest_room(player));
  note_change(trace, player, Asset::kPriests, held - player.priests);
  tell<&Abilities::on_gain>(player.faction, player, Goods{.priests = 1} * (held - player.priests));
  player.priests = static_cast<std::uint8_t>(held);
}

TM_INLINE void gain(Trace trace, Player& player, Goods goods) {
  add(player.coins, goods.coins);
  add(player.workers, goods.workers);
  note_change(trace, player, Asset::kCoins, goods.coins);
  note_change(trace, player, Asset::kWorkers, goods.workers);
  tell<&Abilities::on_gain>(player.faction, player, Goods{goods.coins, goods.workers});
  if (goods.power != 0) gain_power(trace, player, goods.power);
  if (goods.priests == 0) return;
  if (!tell<&Abilities::gain_priests>(player.faction, trace, player, int{goods.priests})) {
    take_priests(trace, player, goods.priests);
  }
}

// For estimates, on a copy of a player.
TM_INLINE void gain(Player& player, Goods goods) noexcept { gain(Trace{}, player, goods); }

TM_INLINE void spend(Trace trace, Player& player, Goods goods) {
  add(player.coins, -goods.coins);
  add(player.workers, -goods.workers);
  add(player.priests, -goods.priests);
  add(player.bowls[2], -goods.power);
  add(player.bowls[0], goods.power);
  note_change(trace, player, Asset::kCoins, -goods.coins);
  note_change(trace, player, Asset::kWorkers, -goods.workers);
  note_change(trace, player, Asset::kPriests, -goods.priests);
  note_change(trace, player, Asset::kPower, -goods.power);
}

inline bool top_is_taken(const State& state, int cult) noexcept {
  for (int seat = 0; seat < state.player_count; ++seat) {
    if (state.players[seat].cults[cult] == kCultTop) return true;
  }
  return false;
}

// Where a marker comes to rest that is due on `goal`, which is 10 or beyond.
TM_OUTLINE int try_for_top(const Play& __restrict play, Seat seat, int cult, int goal) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  if (player.cults[cult] == kCultTop) return kCultTop;
  const bool own_turn =
      state.phase == Phase::kActions && state.turn_player == seat && state.turn.started != 0;
  if (own_turn) clear_bits(state.turn.held_back, bit(cult));
  if (top_is_taken(state, cult)) return kCultTop - 1;
  if (player.keys == 0) {
    if (own_turn) set_bits(state.turn.held_back, bit(cult));
    note(play, own_turn ? EffectKind::kOpened : EffectKind::kForfeited, player, Decision::kKey,
         goal - (kCultTop - 1), cult);
    return kCultTop - 1;
  }
  --player.keys;
  tell<&Abilities::on_cult_top>(player.faction, play, player);
  return kCultTop;
}

TM_INLINE void climb_cult(const Play& play, Seat seat, int cult, int steps) {
  Player& player = player_at(play.state, seat);
  const int from = player.cults[cult];
  const int to =
      from + steps < kCultTop ? from + steps : try_for_top(play, seat, cult, from + steps);
  player.cults[cult] = static_cast<std::uint8_t>(to);
  note_change(play, player, Asset::kSteps, to - from, cult);
  if (const int power = kCultPower[to] - kCultPower[from]; power != 0)
    gain_power(play, player, ask<&Abilities::cult_power>(player.faction, power, play.state, power));
}

inline void descend_cult(const Play& play, Seat seat, int cult, int steps) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  if (player.cults[cult] == kCultTop) ++player.keys;
  add(player.cults[cult], -steps);
  note_change(play, player, Asset::kSteps, -steps, cult);
  if (seat == state.turn_player) clear_bits(state.turn.held_back, bit(cult));
}

TM_INLINE void reward_spades(const Play& play, Player& player, int spades) {
  const State& state = play.state;
  const FactionBoard& faction = *held_in_register(&player.board());
  if (state.phase == Phase::kActions) {
    const int vp = round_vp(state, player, [](const RoundTile& tile) { return tile.spade_vp; });
    if (vp != 0) score(play, player, kVpRoundTile, spades * vp);
  }
  if (faction.spade_vp != 0) score(play, player, kVpFaction, spades * faction.spade_vp);
  if (faction.stronghold.spade_power != 0 && player.built[kStronghold] != 0) {
    gain_power(play, player, spades * faction.stronghold.spade_power);
  }
}

TM_INLINE void gain_spades(const Play& play, Player& player, int spades) {
  if (!tell<&Abilities::gain_spades>(player.faction, play, player, spades)) {
    add(player.owed.spades, spades);
    note_change(play, player, Asset::kSpades, spades);
    if (plays_with(play.state, kSpadeRewardsOnUse)) return;
  }
  reward_spades(play, player, spades);
}

// Does nothing at the top of the track.
inline void raise_shipping(const Play& play, Seat seat) {
  Player& player = player_at(play.state, seat);
  if (player.shipping >= player.board().top_shipping) return;
  score(play, player, kVpAdvance, player.board().shipping_vp(++player.shipping));
  refresh_reach(play.board, play.state, seat);
}

// What the tile's cult bonus counts.
TM_INLINE int cult_bonus_places(const RoundTile& tile, const Player& player) noexcept {
  return tile.cult == kCultPriests ? player.cult_priests : player.cults[tile.cult];
}

// Packed, by faction and by the number of such buildings.
struct alignas(128) IncomeTrack {
  std::array<std::uint32_t, 10> dwellings;  // the Changelings' hook reckons with their ninth
  std::array<std::uint32_t, 5> posts;
  std::array<std::uint32_t, 4> temples;
  std::array<std::uint32_t, 2> stronghold, sanctuary;
};
inline constexpr auto kIncomeTracks = [] {
  std::array<IncomeTrack, kFactions> tracks{};
  for (int index = 0; index < kFactions; ++index) {
    const FactionBoard& faction = kFactionTable[index];
    IncomeTrack& track = tracks[index];
    for (int n = 0; n < 9; ++n) track.dwellings[n] = packed(faction.dwelling_income(n));
    for (int n = 0; n < 5; ++n) {
      track.posts[n] = packed({.coins = faction.post_coins[n], .power = faction.post_power[n]});
    }
    for (int n = 0; n < 4; ++n) track.temples[n] = packed(faction.temple_income(n));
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
  const IncomeTrack& track = *held_in_register(&kIncomeTracks[player.faction]);
  const auto& built = player.built;
  const Goods usual =
      unpacked(track.dwellings[built[kDwelling]] + track.posts[built[kTradingPost]] +
               track.temples[built[kTemple]] + track.stronghold[built[kStronghold]] +
               track.sanctuary[built[kSanctuary]] + kFavorIncomes[(player.favors >> kFav7) & 7] +
               packed(kBonusTable[player.bonus].income));
  return ask<&Abilities::income>(player.faction, usual, player, usual);
}

}  // namespace terra::TM_ISA
