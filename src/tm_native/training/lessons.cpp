#include "training/lessons.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "training/samples.hpp"

namespace terra {
namespace {

constexpr float kOnlookerShare = 0.2F;  // of seats that neither decide nor have just moved
constexpr std::size_t kOutcomeStride = 16;

// A stored game with its positions and their targets.
class Replay {
 public:
  struct Targets {
    PerSeat<float> bootstrapped, outcome;  // final scores
  };

  void read(std::span<const std::uint16_t>& words, float lambda) {
    take_game(words, game);
    board = &dealer_.board(game.deal);
    State state = new_game(*board, game.deal.setup());
    states.clear();
    for (const SampledDecision& decision : game.decisions) {
      states.push_back(state);
      if (!is_legal(state, decision.action)) refuse();
      game.deal.play(*board, state, decision.action);
    }
    if (!state.is_over()) refuse();

    // Each exploring move's loss is given back, so that the values are those of best play.
    Targets later{};
    for (Seat seat = 0; seat < state.player_count; ++seat) {
      later.bootstrapped[seat] = later.outcome[seat] = state.players[seat].vp;
    }
    targets.resize(states.size());
    for (std::size_t index = states.size(); index-- > 0;) {
      const SampledDecision& decision = game.decisions[index];
      if (decision.share_count != 0) {
        const Seat mover = states[index].current_player;
        const float best = static_cast<float>(decision.best) / kVp;
        const float played = static_cast<float>(decision.played) / kVp;
        later.bootstrapped[mover] = best + lambda * (later.bootstrapped[mover] - played);
        later.outcome[mover] += best - played;
      }
      targets[index] = later;
    }
  }

  SampledGame game;
  const Board* board = nullptr;
  std::vector<State> states;  // before each decision
  std::vector<Targets> targets;

 private:
  [[noreturn]] static void refuse() {
    throw std::invalid_argument("a sampled game is damaged, or was played under other rules");
  }

  [[nodiscard]] bool is_legal(const State& state, Action action) const noexcept {
    const bool converts = action < kNumActions && kDecoded[action].kind == Kind::kConvert;
    Moves moves;
    legal_moves(*board, state, converts ? Payment::kExact : Payment::kAuto, moves);
    return moves.contains(*board, action);
  }

  Dealer dealer_;
};

std::vector<float> scales_of(std::span<const net::Block> blocks) {
  std::vector<float> scales;
  for (const net::Block& block : blocks) {
    scales.insert(scales.end(), block.rows(), 1 / static_cast<float>(block.usual));
  }
  return scales;
}

void put(Bags& bags, std::span<const net::Input> inputs, const std::vector<float>& scales) {
  std::size_t next = bags.indices.size();
  bags.indices.resize(next + inputs.size());
  bags.amounts.resize(next + inputs.size());
  for (const auto [row, amount] : inputs) {
    bags.indices[next] = row;
    bags.amounts[next] = static_cast<float>(amount) * scales[row];
    next += amount != 0 ? 1 : 0;
  }
  bags.indices.resize(next);
  bags.amounts.resize(next);
}

template <typename T>
void append(std::vector<T>& to, const std::vector<T>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

class Teacher {
 public:
  explicit Teacher(const Syllabus& syllabus)
      : syllabus_(syllabus),
        parts_(static_cast<std::size_t>(syllabus.lessons)),
        rng_(syllabus.seed) {}

  void read_game(std::span<const std::uint16_t>& words) {
    replay_.read(words, syllabus_.lambda);
    std::span<const Share> shares = replay_.game.shares;
    Seat last = kNobody;
    for (std::size_t index = 0; index < replay_.states.size(); ++index) {
      const State& state = replay_.states[index];
      const std::size_t count = replay_.game.decisions[index].share_count;
      if (last == kNobody && count == 0) continue;  // the prelude to an ending
      judge_->look(*replay_.board, state);
      for (Seat seat = 0; seat < state.player_count; ++seat) {
        const bool decides = seat == state.current_player && count != 0;
        if (!draws(syllabus_.share * (decides || seat == last ? 1 : kOnlookerShare))) continue;
        teach(index, seat, shares.first(decides ? count : 0));
      }
      shares = shares.subspan(count);
      last = state.current_player;
    }
  }

  [[nodiscard]] std::vector<Lesson> lessons() const {
    std::vector<Lesson> lessons(parts_.size());
    for (std::size_t index = 0; index < parts_.size(); ++index) {
      Lesson& lesson = lessons[index];
      for (std::size_t group = 0; group < lesson.groups.size(); ++group) {
        const Lesson& part = parts_[index][group];
        lesson.groups[group] = static_cast<std::int32_t>(part.to_come.size());
        lesson.seats.append(part.seats);
        lesson.actions.append(part.actions);
        append(lesson.to_come, part.to_come);
        append(lesson.outcome, part.outcome);
        append(lesson.action_counts, part.action_counts);
        append(lesson.shares, part.shares);
      }
    }
    return lessons;
  }

 private:
  bool draws(float chance) noexcept {
    constexpr unsigned kSteps = 1U << 20U;
    return static_cast<float>(rng_.roll(kSteps)) < chance * kSteps;
  }

  void teach(std::size_t index, Seat seat, std::span<const Share> shares) {
    net::SeatInputs inputs;
    judge_->describe(seat, inputs);
    next_ = (next_ + 1) % parts_.size();
    Lesson& part = parts_[next_][2 * inputs.stage + (shares.empty() ? 1 : 0)];
    put(part.seats, inputs.slots, seat_scales_);
    for (const auto& [row, hexes] : inputs.planes) {
      for (const Hex hex : hexes) {
        part.seats.indices.push_back(row + hex);
        part.seats.amounts.push_back(seat_scales_[row]);
      }
    }
    part.seats.close_bag();
    const float vp = replay_.states[index].players[seat].vp;
    part.to_come.push_back(replay_.targets[index].bootstrapped[seat] - vp);
    part.outcome.push_back(replay_.targets[index].outcome[seat] - vp);
    if (!shares.empty()) teach_policy(part, shares);
  }

  void teach_policy(Lesson& part, std::span<const Share> shares) {
    judge_->list(replay_.game.deal.converts != 0 ? Breadth::kConverting : Breadth::kUsual,
                 promises_);
    const std::size_t first = part.shares.size();
    for (const Promise& promise : promises_) {
      const auto found = std::ranges::find(shares, promise.action, &Share::action);
      net::ActionInputs inputs;
      judge_->describe(promise.action, inputs);
      put(part.actions, std::span(inputs.rows).first(inputs.count), action_scales_);
      part.actions.close_bag();
      part.shares.push_back(found == shares.end() ? 0
                                                  : static_cast<float>(found->share) / UINT16_MAX);
    }
    const std::size_t sketches = part.shares.size();
    std::array<std::size_t, net::kMoveKinds> places{};
    for (std::size_t index = 0; index < promises_.size(); ++index) {
      net::ActionInputs inputs;
      std::size_t& place = places[judge_->sketch(promises_[index].action, inputs)];
      if (place == 0) {
        place = part.shares.size();
        put(part.actions, std::span(inputs.rows).first(inputs.count), action_scales_);
        part.actions.close_bag();
        part.shares.push_back(0);
      }
      part.shares[place] += part.shares[first + index];
    }
    part.action_counts.push_back(static_cast<std::int32_t>(sketches - first));
    part.action_counts.push_back(static_cast<std::int32_t>(part.shares.size() - sketches));
  }

  const Syllabus& syllabus_;
  std::vector<std::array<Lesson, 2 * net::kStages>> parts_;  // by lesson and group
  std::size_t next_ = 0;
  Rng rng_;
  std::unique_ptr<LearnedJudge> judge_ = make_judge(nullptr);
  std::vector<float> seat_scales_ = scales_of(net::kSeatBlocks);
  std::vector<float> action_scales_ = scales_of(net::kActionBlocks);
  Replay replay_;
  std::vector<Promise> promises_;
};

}  // namespace

void Bags::append(const Bags& others) {
  const std::int32_t shift = offsets.back();
  for (const std::int32_t end : std::span(others.offsets).subspan(1))
    offsets.push_back(shift + end);
  terra::append(indices, others.indices);
  terra::append(amounts, others.amounts);
}

Bags Bags::transposed(int rows) const {
  Bags result{std::vector<std::int32_t>(static_cast<std::size_t>(rows) + 1),
              std::vector<std::int32_t>(indices.size()), std::vector<float>(indices.size())};
  for (const std::int32_t index : indices) ++result.offsets[index + 1];
  std::partial_sum(result.offsets.begin(), result.offsets.end(), result.offsets.begin());
  std::vector<std::int32_t> next = result.offsets;
  for (std::int32_t bag = 0; bag + 1 < std::ssize(offsets); ++bag) {
    for (std::int32_t entry = offsets[bag]; entry < offsets[bag + 1]; ++entry) {
      const std::int32_t place = next[indices[entry]]++;
      result.indices[place] = bag;
      result.amounts[place] = amounts[entry];
    }
  }
  return result;
}

std::vector<Lesson> make_lessons(std::span<const std::span<const std::uint16_t>> files,
                                 const Syllabus& syllabus) {
  Teacher teacher(syllabus);
  for (std::span<const std::uint16_t> words : files) {
    while (!words.empty()) teacher.read_game(words);
  }
  return teacher.lessons();
}

Outcomes sample_outcomes(std::span<const std::vector<std::uint16_t>> games, Judge& judge) {
  Outcomes outcomes;
  Replay replay;
  for (std::span<const std::uint16_t> words : games) {
    replay.read(words, 1);
    for (std::size_t index = replay.game.deal.seed % kOutcomeStride; index < replay.states.size();
         index += kOutcomeStride) {
      const Seat players = replay.states[index].player_count;
      judge.look(*replay.board, replay.states[index]);
      PerSeat<float>& scores = outcomes.scores.emplace_back();
      float spread = 0;
      for (Seat seat = 0; seat < players; ++seat) {
        const Estimate estimate = judge.estimate(seat);
        scores[seat] = static_cast<float>(estimate.score) / kVp;
        spread += static_cast<float>(estimate.spread) / kVp;
      }
      outcomes.players.push_back(players);
      outcomes.spreads.push_back(spread / static_cast<float>(players));
      outcomes.finals.push_back(replay.targets[index].outcome);
    }
  }
  return outcomes;
}

}  // namespace terra
