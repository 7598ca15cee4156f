#include "search/lookahead.hpp"

#include <algorithm>
#include <utility>

#include "rules/queries.hpp"
#include "search/odds.hpp"

namespace terra {
namespace {

constexpr int kPromising = 3 * kVp;  // how far below the best an open turn may seem
constexpr int kMostFinished = 3;
constexpr int kUnchecked = kVp / 4;  // keeps an open turn that was not played on from being chosen

// Most legal actions are digs that lead away from home, or priests sent for less than they could
// get. Leaving them out makes a search several times as wide for the same time.
bool is_sensible(const Board& board, const State& state, const Moves& moves, Action action) {
  const Decoded move = kDecoded[action];
  if (move.kind == Kind::kSend) {
    const int steps = move.index % 3 + 1;
    return steps != 2 || !moves.contains(board, action + 1);
  }
  if (move.kind != Kind::kTransform) return true;
  const Seat seat = state.current_player;
  const Player& player = state.players[seat];
  const Hex hex = board.hex_of[move.cell];
  const bool has_spade = player.owed.spades != 0 || state.turn.choices.grant == Grant::kSpade;
  if (move.index != player.home && ((dwelling_colors(state, seat) >> move.index) & 1U) == 0) {
    return has_spade && move.index == default_terrain(board, state, seat, hex) &&
           terrain_at(board, state, hex) != player.home;
  }
  return has_spade || !moves.contains(board, hex_action(board, kBuildPlane, hex));
}

class Lookahead final : public Judge {
 public:
  explicit Lookahead(std::unique_ptr<Evaluator> evaluator) noexcept
      : evaluator_(std::move(evaluator)) {}

  void look(const Board& board, const State& state) noexcept override {
    board_ = &board;
    state_ = &state;
  }

  // These evaluations do not know how sure they are, so the spread goes by the rounds left.
  Estimate estimate(Seat seat) noexcept override {
    return {evaluator_->value(*board_, *state_, seat),
            state_->is_over() ? 0 : kVp * (2 * (kRounds - state_->round) + 3)};
  }

  Forecast forecast() noexcept override {
    Forecast forecast;
    Estimate own;
    for (Seat seat = 0; seat < state_->player_count; ++seat) {
      forecast.scores[seat] = (own = estimate(seat)).score;
    }
    forecast.wins = win_chances(*state_, forecast.scores, own.spread * 2 / 3);
    return forecast;
  }

  void list(Breadth /*breadth*/, std::vector<Promise>& actions) override {
    list_sensible(*state_, actions);
  }

  // An action that leaves the turn open and looks promising is valued by how it would best go on.
  void weigh(std::span<Promise> actions) override {
    for (Promise& each : actions) each.promise = value_after(*state_, each.action);
    std::ranges::sort(actions, is_more_promising);
    int finished = 0;
    int best = -1000 * kVp;  // among those whose turn is complete
    for (Promise& each : actions) {
      State next = *state_;
      apply_unchecked(*board_, next, Payment::kAuto, each.action);
      if (next.turn.started != 0) {
        if (finished++ < kMostFinished && each.promise > best - kPromising) {
          each.promise = finish_turn(next);
        } else {
          each.promise = std::min(each.promise, best - kUnchecked);
        }
      }
      best = std::max(best, each.promise);
    }
  }

 private:
  void list_sensible(const State& state, std::vector<Promise>& actions) const {
    Moves moves;
    legal_moves(*board_, state, Payment::kAuto, moves);
    actions.clear();
    moves.for_each(*board_, [&](Action action) {
      if (is_sensible(*board_, state, moves, action)) actions.push_back({action});
    });
    if (actions.empty())
      moves.for_each(*board_, [&](Action action) { actions.push_back({action}); });
  }

  int value_after(const State& state, Action action) {
    State next = state;
    apply_unchecked(*board_, next, Payment::kAuto, action);
    return evaluator_->value(*board_, next, state.current_player);
  }

  int finish_turn(State& state) {
    Promise best;
    while (state.turn.started != 0) {
      list_sensible(state, scratch_);
      for (Promise& each : scratch_) each.promise = value_after(state, each.action);
      best = std::ranges::min(scratch_, is_more_promising);
      apply_unchecked(*board_, state, Payment::kAuto, best.action);
    }
    return best.promise;
  }

  std::unique_ptr<Evaluator> evaluator_;
  const Board* board_ = nullptr;
  const State* state_ = nullptr;
  std::vector<Promise> scratch_;
};

}  // namespace

std::unique_ptr<Judge> make_lookahead(std::unique_ptr<Evaluator> evaluator) {
  return std::make_unique<Lookahead>(std::move(evaluator));
}

}  // namespace terra
