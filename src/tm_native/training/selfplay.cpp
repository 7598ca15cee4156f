#include "training/selfplay.hpp"

#include <array>

#include "board/maps.hpp"
#include "search/lookahead.hpp"

namespace terra {
namespace {

constexpr unsigned kStandardPercent = 72;
constexpr unsigned kWatchOneIn = 8;  // how often a position is also seen by a player who waits
constexpr int kJitter = 40;          // noise on every choice
constexpr int kWhim = 350;           // a player's liking, for a whole game, for a kind of action

// One position in a player's game.
struct Moment {
  std::size_t sample = 0;
  float vp = 0;
  float value = 0;
  float regret = 0;  // what exploring gave away in the move that led here
};

const Board& draw_board(bool is_standard, Rng& rng) {
  static const std::vector<Board> boards = [] {
    std::vector<Board> all;
    all.reserve(kMaps.size());
    for (const Map& map : kMaps) all.push_back(built_in_board(map.name));
    return all;
  }();
  return boards[is_standard || rng.below(4) == 0 ? 0 : rng.below(kMaps.size())];
}

Setup draw_setup(bool is_standard, Rng& rng) {
  Setup setup;
  setup.seed = rng.next();
  if (is_standard) return setup;
  setup.players = kMinPlayers + static_cast<int>(rng.below(4));
  if (rng.below(4) != 0) setup.rules.options |= kIceFactions | kVolcanoFactions | kVariableFactions;
  if (rng.below(3) == 0) setup.rules.options |= kExtraFinalTile;
  if (rng.below(3) == 0) setup.rules.options |= kLandscapes;
  if (rng.below(8) == 0) setup.rules.options &= ~kVariableTurnOrder;
  return setup;
}

// Noise on single moves never finds a plan such as an early stronghold; a lasting whim does.
class Explorer {
 public:
  explicit Explorer(Rng& rng) {
    if (rng.below(2) == 0) return;
    for (int& whim : whims_) {
      if (rng.below(6) == 0) whim = static_cast<int>(rng.below(kWhim * 3 / 2)) - kWhim / 2;
    }
  }

  const Candidate& choose(const std::vector<Candidate>& candidates, bool in_setup, Rng& rng) const {
    const unsigned jitter = in_setup ? 5 * kJitter : kJitter;
    const Candidate* choice = nullptr;
    int best = 0;
    for (const Candidate& candidate : candidates) {
      const int liking = candidate.value + whims_[kind_of(candidate.action)] +
                         static_cast<int>(rng.below(jitter) + rng.below(jitter));
      if (choice != nullptr && liking <= best) continue;
      choice = &candidate;
      best = liking;
    }
    return *choice;
  }

 private:
  static int kind_of(Action action) {
    return action < id::kOnHex ? action % 128 : 128 + (action - id::kOnHex) / kCells;
  }

  std::array<int, 128 + kPlanes> whims_{};
};

// TD(lambda), with each exploring move's loss given back, so that the values are those of best
// play.
void set_targets(const std::vector<Moment>& moments, float score, float lambda,
                 std::vector<Sample>& samples) {
  float target = score;
  for (auto moment = moments.rbegin(); moment != moments.rend(); ++moment) {
    samples[moment->sample].target = target - moment->vp;
    target = (1 - lambda) * moment->value + lambda * target + moment->regret;
  }
}

}  // namespace

Outcome play_training_game(LearnedEvaluator& evaluator, float lambda, Rng& rng,
                           std::vector<Sample>& samples) {
  const bool is_standard = rng.below(100) < kStandardPercent;
  const Board& board = draw_board(is_standard, rng);
  State state = new_game(board, draw_setup(is_standard, rng));
  std::vector<Explorer> explorers;
  explorers.reserve(state.player_count);
  for (Seat seat = 0; seat < state.player_count; ++seat) explorers.emplace_back(rng);
  PerSeat<std::vector<Moment>> moments;
  Lookahead lookahead(evaluator);
  std::vector<Candidate> candidates;

  while (!state.is_over()) {
    const Seat mover = state.current_player;
    Candidate choice;
    int regret = 0;
    if (state.players[mover].faction == kNoFaction) {
      Moves moves;
      legal_moves(board, state, Payment::kAuto, moves);
      choice.action = random_action(board, moves, rng);
    } else {
      lookahead.rank(board, state, candidates);
      choice = explorers[mover].choose(candidates, state.round == 0, rng);
      regret = candidates.front().value - choice.value;
    }
    apply_unchecked(board, state, Payment::kAuto, choice.action);
    for (Seat seat = 0; seat < state.player_count && !state.is_over(); ++seat) {
      const Player& player = state.players[seat];
      if (player.faction == kNoFaction || (seat != mover && rng.below(kWatchOneIn) != 0)) continue;
      const auto value = static_cast<float>(evaluator.value(board, state, seat));
      moments[seat].push_back({samples.size(), static_cast<float>(player.vp), value / kVp,
                               seat == mover ? static_cast<float>(regret) / kVp : 0});
      samples.push_back({evaluator.features(seat)});
    }
  }
  float total = 0;
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    const float score = state.players[seat].vp;
    set_targets(moments[seat], score, lambda, samples);
    total += score;
  }
  return {is_standard, total / static_cast<float>(state.player_count)};
}

}  // namespace terra
