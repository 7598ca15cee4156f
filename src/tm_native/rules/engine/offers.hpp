// Power offers: making them, answering them, and the builder's reward.
#pragma once

#include "rules/engine/goods.hpp"

namespace terra::TM_ISA {

inline constexpr Goods kCampCoins{.coins = 1};

enum class Answer : std::uint8_t { kAccept, kDecline, kCoin };

inline bool is_answer(Action action) noexcept {
  return action == id::kLeech || action == id::kDecline || action == id::kCampCoin;
}

// The offers that one build made and that are still open: [first, last).
inline std::pair<int, int> same_build(const State& state, int index) noexcept {
  int first = index;
  int last = index + 1;
  while (first > 0 && (state.offers[first].flags & kOfferSameBuild) != 0) --first;
  while (last < state.offer_count && (state.offers[last].flags & kOfferSameBuild) != 0) ++last;
  return {first, last};
}

// Takes this offer out of the judging of its build, adding `verdict` to what is known of it.
TM_OUTLINE void judge_build(const Play& __restrict play, int index, unsigned verdict) {
  State& state = play.state;
  Offer& offer = state.offers[index];
  Player& builder = state.players[offer.from];
  const bool counted = (offer.flags & kOfferCounts) != 0;
  const bool settled = (offer.flags & kOfferTaken) != 0;
  clear_bits(offer.flags, kOfferCounts);
  if (!counted && verdict == kOfferTaken) return;

  unsigned known = 0;
  const auto [first, last] = same_build(state, index);
  for (int i = first; i < last; ++i) {
    set_bits(state.offers[i].flags, verdict);
    known |= state.offers[i].flags;
  }
  if (!counted || settled) return;

  const Stock before = stock_of(builder);
  if (verdict == kOfferTaken) {
    const int steps = builder.owed.cult_steps;
    tell<&Abilities::on_offer_taken>(builder.faction, play, builder);
    report(play, EventKind::kAccepted, offer.from, builder.owed.cult_steps - steps, before);
    if (state.has_dropped(offer.from)) builder.owed = {};
  } else if ((known & (kOfferCounts | kOfferRefused)) == kOfferRefused &&
             state.rules.has(kCultistErratum)) {
    gain_power(play, builder, 1);
    report(play, EventKind::kAllDeclined, offer.from, 0, before);
  }
}

TM_INLINE bool is_judged(const State& state, const Offer& offer) noexcept {
  return bends<&Abilities::on_offer_taken>(state.players[offer.from].faction);
}

TM_INLINE void remove_offer(State& state, int index) noexcept {
  const int count = --state.offer_count;
  if (index < count && (state.offers[index].flags & kOfferSameBuild) == 0) {
    clear_bits(state.offers[index + 1].flags, kOfferSameBuild);
  }
  // Carried down from the end, since a forward copy compiles to a call that costs more.
  Offer carried{};
  for (int i = count; i >= index; --i) std::swap(carried, state.offers[i]);
}

TM_INLINE void leech(Trace trace, Player& player, int offered) {
  const int free = ask<&Abilities::free_leech>(player.faction, 1);
  const int power = std::min({offered, player.capacity(), spare_vp(player) + free});
  gain_power(trace, player, power);
  score(trace, player, kVpLeech, -std::max(power - free, 0));
}

TM_INLINE void answer_offer(const Play& play, int index, Answer answer) {
  State& state = play.state;
  const Seat seat = state.offers[index].to;
  Player& player = player_at(state, seat);
  if (is_judged(state, state.offers[index])) {
    judge_build(play, index, answer == Answer::kAccept ? kOfferTaken : kOfferRefused);
  }
  if (answer == Answer::kAccept) leech(play, player, state.offers[index].power);
  if (answer == Answer::kCoin) gain(play, player, kCampCoins);
  remove_offer(state, index);
  if (answer != Answer::kAccept || (index == 0 && player.capacity() != 0)) return;
  for (int i = 0; i < state.offer_count; ++i) {
    if (state.offers[i].to != seat) continue;
    if (i < index) set_bits(state.offers[i].flags, kOfferLate);
    // Whoever is full has no say in the builder's reward.
    if (player.capacity() == 0 && is_judged(state, state.offers[i])) judge_build(play, i, 0);
  }
}

TM_OUTLINE void decline_offers(const Play& __restrict play, Seat seat) {
  for (int i = 0; i < play.state.offer_count;) {
    if (play.state.offers[i].to == seat) {
      answer_offer(play, i, Answer::kDecline);
    } else {
      ++i;
    }
  }
}

TM_OUTLINE void decline_oldest_offer(const Play& __restrict play) {
  answer_offer(play, 0, Answer::kDecline);
}

TM_INLINE bool may_accept(const State& state, const Offer& offer) noexcept {
  return (offer.flags & kOfferLate) == 0 || !state.rules.has(kStrictLeech);
}

// Nothing can come of it, so it is nobody's decision.
TM_INLINE bool is_void(const State& state, const Offer& offer) noexcept {
  return state.players[offer.to].capacity() == 0 && (offer.flags & kOfferByCamp) == 0;
}

// `beside` holds the opponents' buildings that are directly adjacent to the builder's hex.
TM_OUTLINE void make_offers(const Play& __restrict play, Seat builder, Bitboard beside) {
  State& state = play.state;
  const bool judged = bends<&Abilities::on_offer_taken>(state.players[builder].faction);
  int place = 0;
  while (state.ring[place] != builder) ++place;
  unsigned same = 0;
  while (beside.any()) {
    if (++place == state.player_count) place = 0;
    const Seat seat = state.ring[place];
    const Player& player = player_at(state, seat);
    const Bitboard theirs = beside & player.buildings;
    if (theirs.none()) continue;
    beside -= theirs;
    const int power = strength_of(state, player, theirs);
    report(play, EventKind::kOffer, seat, power, stock_of(player));
    if (state.has_dropped(seat)) continue;
    if (state.offer_count == kMaxOffers) decline_oldest_offer(play);
    unsigned flags = std::exchange(same, kOfferSameBuild);
    if (judged && player.capacity() != 0) flags |= kOfferCounts;
    flags |= ask<&Abilities::offer_flags>(player.faction, 0U, player, theirs);
    note_choice(play, player, Decision::kLeech);
    state.offers[state.offer_count++] = {builder, seat, static_cast<std::uint8_t>(power),
                                         static_cast<std::uint8_t>(flags)};
  }
}

}  // namespace terra::TM_ISA
