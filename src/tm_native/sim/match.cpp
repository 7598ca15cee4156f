#include "sim/match.hpp"

#include <algorithm>

#include "rules/queries.hpp"

namespace terra {
namespace {

constexpr std::uint64_t kPlayStream = 0x706c6179;  // keeps the play's draws apart from the set-up's

bool is_random(const Entrant& entrant) noexcept {
  return entrant.bot && entrant.bot->kind == BotKind::kRandom;
}

}  // namespace

Match::Match(const Table& table, bool logged)
    : table_(table),
      logged_(logged),
      tuned_loop_(!logged && std::ranges::all_of(table.entrants, [&](const Entrant& entrant) {
        return is_random(entrant) && entrant.payment == table.entrants[0].payment;
      })) {
  for (const Entrant& entrant : table.entrants) {
    bots_.push_back(entrant.bot && !is_random(entrant) ? make_bot(*entrant.bot) : nullptr);
  }
}

void Match::start(std::uint64_t seed, const Lineup& lineup) {
  if (table_.position) {
    state_ = *table_.position;
  } else {
    Setup setup = table_.setups[seed % table_.setups.size()];
    setup.seed = seed;
    state_ = new_game(*table_.board, setup);
  }
  for (const auto& bot : bots_) {
    if (bot) bot->forget();
  }
  lineup_ = lineup;
  rng_ = Rng(derive_seed(seed, kPlayStream));
  tally_ = {};
  log_.steps.clear();
  played_.clear();
  payment_ = Payment::kExact;
  settle(*table_.board, state_, payment_, logged_ ? &log_ : nullptr);
  settle_for_next_player();
}

void Match::advance(const std::atomic<bool>& stop) {
  const Board& board = *table_.board;
  if (tuned_loop_) {
    play_random(board, state_, payment_, rng_, tally_);
    return;
  }
  Moves moves;
  while (!state_.is_over() && !stop) {
    legal_moves(board, state_, payment_, moves);
    const std::uint8_t entrant = lineup_[state_.current_player];
    if (is_random(table_.entrants[entrant]) || draws_pick()) {
      play(moves, random_action(board, moves, rng_));
    } else if (bots_[entrant]) {
      const Action action = bots_[entrant]->choose(board, state_, payment_, rng_, &stop);
      if (!stop) play(moves, action);  // a search that was cut short must not reach the results
    } else {
      return;
    }
  }
}

bool Match::apply(int action) {
  Moves moves;
  legal_moves(*table_.board, state_, payment_, moves);
  if (!moves.contains(*table_.board, action)) return false;
  play(moves, static_cast<Action>(action));
  return true;
}

bool Match::forfeit(Seat seat) {
  Log* const log = logged_ ? &log_ : nullptr;
  if (!apply_recorded(*table_.board, state_, {seat, 1, id::kResign}, log).empty()) return false;
  payment_ = Payment::kExact;
  settle(*table_.board, state_, payment_, log);
  settle_for_next_player();
  return true;
}

std::span<const Step> Match::disclosed() const noexcept {
  const bool sealed = state_.phase == Phase::kAuction && state_.rules.auction == Auction::kFast;
  std::size_t count = played_.size();
  while (sealed && count > 0 && kDecoded[played_[count - 1].action].kind == Kind::kBid) --count;
  return played().first(count);
}

void Match::play(const Moves& moves, Action action) {
  if (logged_) played_.push_back({.seat = state_.current_player, .action = action});
  if (moves.size() > 1) ++tally_.decisions;
  if (starts_action(*table_.board, state_, action)) ++tally_.turns;
  apply_unchecked(*table_.board, state_, payment_, action, logged_ ? &log_ : nullptr);
  log_.events.clear();
  log_.trace.clear();
  settle_for_next_player();
}

// Seats may pay in different ways, and what is nobody's decision depends on the way.
void Match::settle_for_next_player() {
  while (!state_.is_over()) {
    const Payment next = table_.entrants[lineup_[state_.current_player]].payment;
    if (next == payment_) return;
    payment_ = next;
    settle(*table_.board, state_, payment_, logged_ ? &log_ : nullptr);
  }
}

bool Match::draws_pick() const noexcept {
  if (!table_.random_picks || state_.phase > Phase::kColors) return false;
  const Decision asked = decision(state_);
  return asked == Decision::kFaction || asked == Decision::kColor;
}

}  // namespace terra
