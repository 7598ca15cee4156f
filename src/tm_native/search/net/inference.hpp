// The judge: describes a position and runs the network on it.
#pragma once

#include "search/net/action_inputs.hpp"
#include "search/net/candidates.hpp"
#include "search/net/layers.hpp"
#include "search/net/seat_inputs.hpp"
#include "search/net/shortlist.hpp"

namespace terra::TM_ISA {

class NetworkJudge final : public LearnedJudge {
 public:
  explicit NetworkJudge(std::shared_ptr<const net::Weights> weights)
      : weights_(std::move(weights)) {}

  void look(const Board& board, const State& state) noexcept override {
    board_ = &board;
    state_ = &state;
    has_scene_ = false;
    seen_ = 0;
    has_context_ = false;
  }

  Estimate estimate(Seat seat) noexcept override {
    const Player& player = state_->players[seat];
    if (state_->is_over()) return {kVp * player.vp, 0};
    if (state_->has_dropped(seat)) return {kVp * projected_scores(*board_, *state_)[seat], kVp};
    const View& view = see(seat);
    const Estimate to_come = run_value(weights_->stages[view.stage()], view.units, view.sums[0]);
    return {std::clamp(kVp * player.vp + to_come.score, 0, kMostScore),
            std::clamp(to_come.spread, kVp / 10, kMostScore)};
  }

  Forecast forecast() noexcept override {
    const Seat players = state_->player_count;
    Forecast forecast;
    std::int64_t spread = 0;
    for (Seat seat = 0; seat < players; ++seat) {
      const Estimate own = estimate(seat);
      forecast.scores[seat] = own.score;
      spread += own.spread;
    }
    const auto halving = (spread * weights_->halvings[players] / players) >> net::kUnitBits;
    forecast.wins = win_chances(*state_, forecast.scores,
                                static_cast<int>(std::min<std::int64_t>(halving, kMostScore)));
    return forecast;
  }

  void list(Breadth breadth, std::vector<Promise>& actions) override {
    Moves moves;
    legal_moves(*board_, *state_, Payment::kAuto, moves);
    actions.clear();
    list_plain_actions(*board_, *state_, breadth, moves, actions);
    if (moves.group_count != 0) list_hex_actions(scene(), breadth, moves, actions);
    if (actions.empty())
      moves.for_each(*board_, [&](Action action) { actions.push_back({action}); });
    if (breadth == Breadth::kConverting) list_useful_conversions(*state_, actions);
    if (breadth == Breadth::kNarrow && actions.size() > 1) sift(actions);
  }

  void shortlist(std::uint64_t salt, std::vector<Promise>& actions) override {
    Moves moves;
    legal_moves(*board_, *state_, Payment::kAuto, moves);
    actions.clear();
    shortlist_.clear();
    list_plain_actions(*board_, *state_, Breadth::kNarrow, moves, actions);
    answer_plain_offer(*state_, actions);
    if (moves.group_count != 0) shortlist_.take_hex_actions(scene(), moves, actions);
    if (shortlist_.empty() && actions.empty()) return list(Breadth::kNarrow, actions);
    if (shortlist_.empty() && actions.size() == 1) return;
    shortlist_.sift(scene(), context(), salt, actions);
  }

  void weigh(std::span<Promise> actions) noexcept override {
    const Context& context = this->context();
    for (Promise& entry : actions) {
      ActionUnits units(context);
      ActionDescriber(scene_, units).describe(entry.action, next_);
      entry.promise = units.promise();
    }
  }

  void describe(Seat seat, net::SeatInputs& inputs) noexcept override {
    describe_seat(scene(), seat, inputs);
  }

  void describe(Action action, net::ActionInputs& inputs) noexcept override {
    inputs.count = 0;
    ActionDescriber(scene(), inputs).describe(action, next_);
  }

  int sketch(Action action, net::ActionInputs& inputs) noexcept override {
    const int kind = sketch_kind(scene(), action);
    inputs.count = 0;
    ActionDescriber(scene_, inputs).sketch(kind);
    return kind;
  }

 private:
  // Kinds of action whose sketch promises this much less than the best are not described.
  static constexpr int kSiftMargin = 3 * kVp / 2;
  static constexpr int kMostScore = 4000 * kVp;  // keeps any weights' numbers from overflowing

  // The sums of the last position stay, so that only what has changed is added.
  struct View {
    std::array<net::SeatInputs, 2> inputs;  // the latest, and room for the next
    int latest = 0;
    alignas(32) std::array<std::int16_t, net::kMaxWidth> sums{};
    WideUnits units{};

    [[nodiscard]] int stage() const noexcept { return inputs[latest].stage; }
  };

  void sift(std::vector<Promise>& actions) noexcept {
    const Context& context = this->context();
    int best = INT32_MIN;
    int latest_kind = -1;
    int promise = 0;
    for (Promise& entry : actions) {
      if (const int kind = sketch_kind(scene_, entry.action); kind != latest_kind) {
        promise = promise_of_kind(scene_, context, latest_kind = kind);
        best = std::max(best, promise);
      }
      entry.promise = promise;
    }
    std::size_t kept = 0;
    for (const Promise entry : actions) {
      actions[kept] = {entry.action};
      kept += entry.promise >= best - kSiftMargin ? 1 : 0;
    }
    actions.resize(kept);
  }

  const Context& context() noexcept {
    if (!std::exchange(has_context_, true)) {
      const View& view = see(state_->current_player);
      context_.take(*weights_, view.stage(), view.units);
    }
    return context_;
  }

  const Scene& scene() noexcept {
    if (!std::exchange(has_scene_, true)) scene_.set(*board_, *state_);
    return scene_;
  }

  const View& see(Seat seat) noexcept {
    View& view = views_[seat];
    if ((seen_ & bit(seat)) != 0) return view;
    seen_ |= bit(seat);
    const net::SeatInputs& before = view.inputs[view.latest];
    net::SeatInputs& after = view.inputs[view.latest ^= 1];
    describe_seat(scene(), seat, after);
    add_rows(view.sums.data(), weights_->seat_rows.data(), weights_->width,
             Changes(before, after).rows());
    view.units.take(view.sums.data(), weights_->width);
    return view;
  }

  std::shared_ptr<const net::Weights> weights_;
  const Board* board_ = nullptr;
  const State* state_ = nullptr;
  bool has_scene_ = false;
  bool has_context_ = false;
  unsigned seen_ = 0;  // a bit for each seat whose view is of this position
  Scene scene_;
  PerSeat<View> views_;
  Context context_;
  Shortlist shortlist_;
  alignas(32) State next_;
};

}  // namespace terra::TM_ISA
