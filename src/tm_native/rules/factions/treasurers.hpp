// The Treasurers may put any part of their income into their safe, and with their stronghold any
// coins, workers or priests that they gain. The next income phase pays it back twice.
//
// In their own turn a deposit is a free action. At any other time it is owed, as `owed.unlocks`,
// and they end it with `stop`. Their `counter` holds the priests in the safe.
#pragma once

#include "rules/factions/fans.hpp"

namespace terra::TM_ISA {
namespace treasurers {

struct Safe {
  std::array<std::uint8_t, 2> held{};   // coins and workers
  std::array<std::uint8_t, 3> fresh{};  // coins, workers and priests that may go in now
  std::uint8_t is_payday = 0;           // only while their income is being paid
  std::array<std::uint8_t, 2> spare{};
};
inline constexpr std::array<Goods, 3> kUnits{{{.coins = 1}, {.workers = 1}, {.priests = 1}}};

inline std::array<int, 3> in_hand(const Player& player) noexcept {
  return {player.coins, player.workers, player.priests};
}

inline std::array<int, 3> in_safe(const Player& player) noexcept {
  const Safe safe = player.kept<Safe>();
  return {safe.held[0], safe.held[1], player.counter};
}

TM_INLINE int priest_pieces(const Player& player) noexcept {
  return kPriestPieces - player.counter;
}

inline void on_gain(Player& player, Goods goods) noexcept {
  Safe safe = player.kept<Safe>();
  if (player.built[kStronghold] == 0 && safe.is_payday == 0) return;
  for (int kind = 0; const int amount : {goods.coins, goods.workers, goods.priests}) {
    add(safe.fresh[kind], std::clamp(amount, 0, std::max(kMostCounters - safe.fresh[kind], 0)));
    ++kind;
  }
  player.keep(safe);
}

inline void on_tile_coins(const Play& /*play*/, Player& player, int coins) noexcept {
  on_gain(player, kUnits[0] * coins);
}

inline void on_income(Trace trace, Player& player) {
  const std::array<int, 3> held = in_safe(player);
  player.counter = 0;
  for (int kind = 0; kind < 3; ++kind) {
    gain(trace, player, kUnits[kind] * held[kind]);
    gain(trace, player, kUnits[kind] * held[kind]);
  }
  player.keep(Safe{.is_payday = 1});
}

inline void on_turn_end(Player& player) noexcept {
  player.keep(Safe{.held = player.kept<Safe>().held});
}

// A bit for each of kUnits.
inline unsigned depositable(const Player& player) noexcept {
  const Safe safe = player.kept<Safe>();
  return (safe.fresh[0] != 0 ? 1U : 0U) | (safe.fresh[1] != 0 ? 2U : 0U) |
         (safe.fresh[2] != 0 ? 4U : 0U);
}

inline bool is_owed(const State& state, const Player& player) noexcept {
  return depositable(player) != 0 && state.has_passed(fans::seat_of(state, player));
}

// What has been spent cannot go in, and nothing does in the last round.
inline void after_step(const Play& play, Player& player) {
  const State& state = play.state;
  if (state.round == 0) return;
  const Seat seat = fans::seat_of(state, player);
  const bool is_shut = state.round == kRounds || state.has_dropped(seat);
  Safe safe = player.kept<Safe>();
  for (int kind = 0; kind < 3; ++kind) {
    const int most =
        is_shut ? 0 : std::min(in_hand(player)[kind], kMostCounters - in_safe(player)[kind]);
    safe.fresh[kind] = static_cast<std::uint8_t>(std::min<int>(safe.fresh[kind], most));
  }
  safe.is_payday = 0;
  player.keep(safe);
  if (is_owed(state, player) && player.owed.unlocks == 0)
    note_choice(play, player, Decision::kDeposit);
  player.owed.unlocks = is_owed(state, player) ? 1 : 0;
}

inline unsigned own_conversions(const State& state, const Player& player, bool converts) noexcept {
  if (!converts || player.built[kStronghold] == 0 || state.round == kRounds) return 0;
  unsigned conversions = 0;
  for (const Conversion it :
       {kPowerToCoin, kPowerToWorker, kPowerToPriest, kPriestToWorker, kWorkerToCoin}) {
    if (can_pay<false>(purse_of<false>(player), kConversionTable[it].price)) conversions |= bit(it);
  }
  return conversions;
}

inline void list_owed(const Listing& list, bool /*converts*/) noexcept {
  if (list.player.owed.unlocks == 0) return;
  fans::list_stop(list);
  list.rare_ids(id::kDeposit, depositable(list.player));
}

inline bool has_free_action(const Board& /*board*/, const State& /*state*/,
                            const Player& player) noexcept {
  return depositable(player) != 0 && player.owed.unlocks == 0;
}

inline void list_free_actions(const Listing& list) noexcept {
  if (has_free_action(list.board, list.state, list.player))
    list.rare_ids(id::kDeposit, depositable(list.player));
}

inline Decision decision(const State& /*state*/, const Player& player) noexcept {
  return player.owed.unlocks != 0 ? Decision::kDeposit : Decision::kNone;
}

inline void take_step(Play& play, Seat seat, Decoded move) {
  Player& player = play.state.players[seat];
  if (move.kind == Kind::kStop) return on_turn_end(player);
  start_turn(play.state, seat);
  spend(play, player, kUnits[move.index]);
  Safe safe = player.kept<Safe>();
  --safe.fresh[move.index];
  ++(move.index == 2 ? player.counter : safe.held[move.index]);
  player.keep(safe);
}

inline Bounds bounds(const State& /*state*/, const Player& /*player*/) noexcept {
  return {.counter = kPriestPieces, .owed_unlocks = 1, .keeps_data = true, .counter_name = "safe"};
}

inline const char* fault(const Board& /*board*/, const State& state,
                         const Player& player) noexcept {
  if (state.round == kRounds && depositable(player) != 0)
    return "nothing goes into their safe in the last round";
  const Safe safe = player.kept<Safe>();
  for (int kind = 0; kind < 3; ++kind) {
    if (in_safe(player)[kind] + safe.fresh[kind] > kMostCounters)
      return "their safe cannot hold that much";
    if (safe.fresh[kind] > in_hand(player)[kind]) return "they cannot deposit more than they have";
  }
  return safe.is_payday + safe.spare[0] + safe.spare[1] == 0 ? nullptr : "their safe is damaged";
}

inline void show(const Player& player, Holdings& holdings) noexcept {
  for (int kind = 0; kind < 3; ++kind) {
    holdings.safe[kind] = static_cast<std::int16_t>(in_safe(player)[kind]);
    holdings.depositable[kind] = player.kept<Safe>().fresh[kind];
  }
}

inline void restore(const State& state, Player& player, const Holdings& given) noexcept {
  const auto byte = [](int amount) {
    return static_cast<std::uint8_t>(std::clamp(amount, 0, 255));
  };
  const auto& fresh = given.depositable;
  player.keep(Safe{{byte(given.safe[0]), byte(given.safe[1])},
                   {byte(fresh[0]), byte(fresh[1]), byte(fresh[2])}});
  player.counter = byte(given.safe[2]);
  player.owed.unlocks = is_owed(state, player) ? 1 : 0;
}

}  // namespace treasurers

template <>
inline constexpr Abilities kAbilities<kTreasurers>{
    .priest_pieces = treasurers::priest_pieces,
    .on_income = treasurers::on_income,
    .on_gain = treasurers::on_gain,
    .on_tile_coins = treasurers::on_tile_coins,
    .own_conversions = treasurers::own_conversions,
    .list_owed = treasurers::list_owed,
    .list_free_actions = treasurers::list_free_actions,
    .has_free_action = treasurers::has_free_action,
    .decision = treasurers::decision,
    .after_step = treasurers::after_step,
    .on_turn_end = treasurers::on_turn_end,
    .take_step = treasurers::take_step,
    .bounds = treasurers::bounds,
    .fault = treasurers::fault,
    .show = treasurers::show,
    .restore = treasurers::restore,
};

}  // namespace terra::TM_ISA
