#include "search/lookahead.hpp"

#include <algorithm>

#include "rules/queries.hpp"

namespace terra {
namespace {

constexpr int kPromising = 3 * kVp;  // how far below the best an open turn may seem
constexpr int kMostFinished = 3;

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
  if (move.index != player.home) {
    return player.owed.spades != 0 && move.index == default_terrain(board, state, seat, hex) &&
           terrain_at(board, state, hex) != player.home;
  }
  return player.owed.spades != 0 || !moves.contains(board, hex_action(board, kBuildPlane, hex));
}

// What a glance also passes over: a priest's single step beside a free slot, and digging that no
// dwelling follows.
bool is_rare(const Board& board, const State& state, const Moves& moves, Action action) {
  const Decoded move = kDecoded[action];
  if (move.kind == Kind::kSend) return move.index % 3 == 0 && moves.contains(board, action + 1);
  return move.kind == Kind::kTransform && state.phase == Phase::kActions && state.turn.started == 0;
}

bool is_better(const Candidate& a, const Candidate& b) {
  return a.value != b.value ? a.value > b.value : a.action < b.action;
}

}  // namespace

void Lookahead::value_each(const Board& board, const State& state,
                           std::vector<Candidate>& candidates, bool with_rare) {
  Moves moves;
  legal_moves(board, state, Payment::kAuto, moves);
  candidates.clear();
  moves.for_each(board, [&](Action action) {
    if (!with_rare && is_rare(board, state, moves, action)) return;
    if (is_sensible(board, state, moves, action)) candidates.push_back({action});
  });
  if (candidates.empty())
    moves.for_each(board, [&](Action action) { candidates.push_back({action}); });
  for (Candidate& candidate : candidates) {
    State next = state;
    apply_unchecked(board, next, Payment::kAuto, candidate.action);
    candidate.keeps_turn = next.turn.started != 0;
    candidate.value = evaluator_.value(board, next, state.current_player);
  }
}

int Lookahead::finish_turn(const Board& board, State state, Candidate candidate) {
  while (candidate.keeps_turn) {
    apply_unchecked(board, state, Payment::kAuto, candidate.action);
    value_each(board, state, scratch_);
    candidate = std::ranges::min(scratch_, is_better);
  }
  return candidate.value;
}

Action Lookahead::glance(const Board& board, const State& state) {
  value_each(board, state, scratch_, false);
  return std::ranges::min(scratch_, is_better).action;
}

void Lookahead::rank(const Board& board, const State& state, std::vector<Candidate>& candidates) {
  value_each(board, state, candidates);
  std::ranges::sort(candidates, is_better);
  if (candidates.size() == 1) return;
  int finished = 0;
  int best = -1000 * kVp;  // among those whose turn is complete
  for (Candidate& candidate : candidates) {
    if (candidate.keeps_turn) {
      if (finished++ < kMostFinished && candidate.value > best - kPromising) {
        candidate.value = finish_turn(board, state, candidate);
      } else {
        candidate.value = std::min(candidate.value, best - 1);  // unchecked, so never the choice
      }
    }
    best = std::max(best, candidate.value);
  }
  std::ranges::sort(candidates, is_better);
}

}  // namespace terra
