#include "rules/preview.hpp"

#include <algorithm>
#include <iterator>

namespace terra {
namespace {

constexpr std::size_t kUsualEntries = 24;

void count_asset(Preview& preview, const Effect& effect) {
  const bool paid = effect.kind == EffectKind::kPaid;
  const int change = paid ? -effect.amount : effect.amount;
  Goods& goods = paid ? preview.cost : preview.gain;
  switch (static_cast<Asset>(effect.what)) {
    case Asset::kCoins: goods = goods + Goods{.coins = 1} * effect.amount; break;
    case Asset::kWorkers: goods = goods + Goods{.workers = 1} * effect.amount; break;
    case Asset::kPriests: goods = goods + Goods{.priests = 1} * effect.amount; break;
    case Asset::kPower: goods = goods + Goods{.power = 1} * effect.amount; break;
    case Asset::kTokens: preview.tokens += change; break;
    case Asset::kSteps: preview.cults[effect.where] += change; break;
    case Asset::kSpades: preview.spades += paid ? effect.amount : 0; break;
  }
}

// The trace tells of every track that stops on 9, though most leave nothing to choose.
void count_choice(Preview& preview, const Effect& effect) {
  const auto choice = static_cast<Decision>(effect.what);
  if (choice != Decision::kKey)
    preview.choices.insert(preview.choices.end(), effect.amount, choice);
}

// The choices that follow from where the player then stands, and so are in no trace.
void count_standing_choice(Preview& preview, const State& before, const State& after) {
  if (after.current_player != before.current_player) return;
  const Decision next = decision(after);
  const bool is_seating =
      after.round == 0 && (next == Decision::kColor || next == Decision::kFavor);
  if ((is_seating || next == Decision::kKey) && next != decision(before)) {
    preview.choices.push_back(next);
  }
  if (before.turn.digging.made_home[0] == kNoHex && after.turn.digging.made_home[0] != kNoHex) {
    preview.choices.push_back(Decision::kDwelling);
  }
}

}  // namespace

Preview preview(const Game& game, Action action) {
  State state = game.state;
  Log log;
  log.steps.reserve(kUsualEntries);
  log.trace.reserve(kUsualEntries);
  apply_traced(*game.board, state, game.payment, action, log);

  Preview preview;
  for (const Step* step = log.steps.data(); step->action != action; ++step) {
    preview.conversions.push_back(step->action);
  }
  for (const Effect& effect : log.trace) {
    if (effect.seat != game.state.current_player || effect.step != preview.conversions.size())
      continue;
    switch (effect.kind) {
      case EffectKind::kPaid:
      case EffectKind::kGained: count_asset(preview, effect); break;
      case EffectKind::kBurned: preview.tokens -= effect.amount; break;
      case EffectKind::kScored: preview.vp += effect.amount; break;
      case EffectKind::kOpened: count_choice(preview, effect); break;
      default: break;
    }
  }
  count_standing_choice(preview, game.state, state);
  // Until an auction is over, nobody knows whose faction is whose.
  if (game.state.rules.auction == Auction::kNone || game.state.phase > Phase::kAuction) {
    const Seat seat = game.state.current_player;
    preview.income = income(state, seat) + income(game.state, seat) * -1;
  }
  std::ranges::copy_if(log.events, std::back_inserter(preview.offers),
                       [](const Event& event) { return event.kind == EventKind::kOffer; });
  return preview;
}

}  // namespace terra
