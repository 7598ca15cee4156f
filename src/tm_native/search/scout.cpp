#include "search/scout.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace terra {
namespace {

constexpr std::size_t kMostActions = 14;  // below the root
constexpr unsigned kReplyBits = 11;

template <typename Part>
std::uint64_t with(std::uint64_t key, const Part& part) noexcept {
  std::array<std::uint64_t, (sizeof(Part) + 7) / 8> words{};
  std::memcpy(words.data(), &part, sizeof(Part));
  for (const std::uint64_t word : words) key = (std::rotl(key, 29) ^ word) * 0x9e3779b97f4a7c15U;
  return key;
}

// A rival who has the same things and the same question is taken to give the same answer, whatever
// the others have done. That is cheap, and it spares sibling lines the luck of different replies.
std::uint64_t key_of_question(const State& state) noexcept {
  const Offer& offer = state.offers[0];
  const std::array<std::uint8_t, 4> moment{state.round, static_cast<std::uint8_t>(state.phase),
                                           offer.power, state.offer_count != 0};
  return mix(with(with(with(1, state.players[state.current_player]), state.turn), moment));
}

}  // namespace

bool is_major(const State& state) noexcept {
  if (state.phase != Phase::kActions) return state.round == 0;
  return state.current_player == state.turn_player && state.turn.actions_left != 0 &&
         state.offer_count == 0 && !state.turn.choices.any() &&
         !state.players[state.current_player].owed.any();
}

void Scout::begin(const Board& board, Seat searcher, Breadth breadth, std::uint64_t salt) {
  salt_ = salt;
  board_ = &board;
  searcher_ = searcher;
  breadth_ = breadth;
  replies_.assign(std::size_t{1} << kReplyBits, {});
}

std::vector<Promise>& Scout::rank(const State& state, Breadth breadth) {
  judge_->look(*board_, state);
  judge_->list(breadth, promises_);
  if (promises_.size() > 1) judge_->weigh(promises_);
  for (Promise& each : promises_) each.promise += waver(salt_, each.action);
  std::ranges::sort(promises_, is_more_promising);
  return promises_;
}

Action Scout::reply(const State& state) {
  Moves moves;
  legal_moves(*board_, state, Payment::kAuto, moves);
  // If what the rival wanted is gone, their second wish is remembered under another key.
  for (std::uint64_t key = key_of_question(state);;) {
    Reply& known = replies_[key >> (64 - kReplyBits)];
    if (known.key != key) {
      known = {key, rank(state, Breadth::kNarrow).front().action};
      return known.action;
    }
    if (moves.contains(*board_, known.action)) return known.action;
    key = mix(key + known.action + 1);
  }
}

int Scout::add_actions(const State& state, Growth& growth) {
  const bool is_own = state.current_player == searcher_;
  const std::span<const Promise> all = rank(state, is_own ? breadth_ : Breadth::kUsual);
  const auto kept = all.first(std::min(all.size(), kMostActions));
  growth.promises.insert(growth.promises.end(), kept.begin(), kept.end());
  return static_cast<int>(kept.size());
}

void Scout::explore(const Probe& probe, Growth& growth) {
  growth.links.clear();
  growth.promises.clear();
  if (probe.widens) {
    add_actions(probe.state, growth);
    return;
  }
  State& state = growth.last = probe.state;
  while (!state.is_over()) {
    const Seat mover = state.current_player;
    const std::size_t first = growth.promises.size();
    if (narrows_ && mover != searcher_) {
      growth.promises.push_back({reply(state)});
      growth.links.push_back({mover, true, 1});
    } else {
      growth.links.push_back({mover, false, add_actions(state, growth)});
      if (is_major(state)) {
        growth.forecast = judge_->forecast();
        return;
      }
    }
    apply_unchecked(*board_, state, Payment::kAuto, growth.promises[first].action);
  }
  growth.links.emplace_back();
  judge_->look(*board_, state);
  growth.forecast = judge_->forecast();
}

}  // namespace terra
