// The hot paths, each on a fixed workload, for bench/guard.py to count under callgrind.
// Each measure is dumped under its name and the number of operations that it did.
#include <valgrind/callgrind.h>

#include <atomic>
#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

#include "board/maps.hpp"
#include "rules/game.hpp"
#include "rules/queries.hpp"
#include "search/bot.hpp"
#include "sim/batch.hpp"

namespace {

using namespace terra;

constexpr int kGames = 400;

// Keeps the compiler from dropping the work that made `value`.
template <typename T>
void keep(const T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

// `work` returns the number of its operations.
template <typename Work>
void measure(const std::string& name, Work work) {
  CALLGRIND_ZERO_STATS;
  const std::uint64_t operations = work();
  const std::string label = name + "/" + std::to_string(operations);
  CALLGRIND_DUMP_STATS_AT(label.c_str());
}

struct Sample {
  State state;
  Action action;
};

std::vector<State> openings(const Board& board) {
  std::vector<State> states;
  for (std::uint64_t seed = 0; seed < kGames; ++seed) {
    states.push_back(new_game(board, {.players = 4, .seed = seed}));
  }
  return states;
}

// Every eighth decision of the action phase, with the action that was played.
std::vector<Sample> sample_positions(const Board& board, const std::vector<State>& starts) {
  std::vector<Sample> samples;
  Rng rng(1);
  for (State state : starts) {
    while (!state.is_over()) {
      Moves moves;
      legal_moves(board, state, Payment::kAuto, moves);
      const Action action = random_action(board, moves, rng);
      if (state.phase == Phase::kActions && rng.below(8) == 0) samples.push_back({state, action});
      apply_unchecked(board, state, Payment::kAuto, action);
    }
  }
  return samples;
}

std::uint64_t play_all(const Board& board, const std::vector<State>& starts, Payment payment) {
  Tally tally;
  Rng rng(2);
  for (State state : starts) play_random(board, state, payment, rng, tally);
  return tally.decisions;
}

// Steps through whole games, with the actions chosen beforehand by a twin of the batch.
void measure_batches(const Board& board) {
  constexpr std::size_t kSize = 32;
  const std::atomic<bool> stop = false;
  const auto made = [&] {
    return Batch(board, {.players = 4, .seed = 1}, kSize, {.payment = Payment::kAuto}, stop);
  };
  std::vector script(400, std::vector<std::int64_t>(kSize));
  Batch twin = made();
  for (auto& actions : script) {
    twin.choose({}, {}, actions, stop);
    twin.step(actions, {});
  }
  const auto steps = [&](const std::string& name, auto prepare) {
    Batch batch = made();
    prepare(batch);
    measure(name, [&] {
      for (const auto& actions : script) batch.step(actions, {});
      return script.size() * kSize;
    });
  };
  steps("batch step", [](Batch&) {});
  steps("batch step, masks", [](Batch& batch) { keep(batch.masks()); });
  steps("batch step, observations", [](Batch& batch) {
    keep(batch.masks());
    keep(batch.observations());
  });
}

Brain shipped(const std::string& bot) {
  std::ifstream file(TM_WEIGHTS_FOLDER "/" + bot + ".weights", std::ios::binary | std::ios::ate);
  std::vector<std::uint8_t> bytes(static_cast<std::size_t>(file.tellg()));
  file.seekg(0).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  return load_brain(bytes);
}

// These depend on the weights too, which decide how many units are live and what is played.
void measure_bots(const Board& board, const std::vector<State>& starts,
                  const std::vector<Sample>& samples) {
  const Brain brain = shipped("best");
  const auto judge = brain.judge();
  measure("network, all seats", [&] {
    const auto some = std::span(samples).first(2000);
    for (const Sample& sample : some) {
      judge->look(board, sample.state);
      keep(judge->forecast());
    }
    return some.size();
  });
  const auto plays = [&](const std::string& name, const BotSpec& spec, std::size_t games) {
    const auto bot = make_bot(spec);
    measure(name, [&] {
      Rng rng(3);
      std::uint64_t moves = 0;
      for (State state : std::span(starts).first(games)) {
        for (; !state.is_over(); ++moves) {
          const Action action = bot->choose(board, state, Payment::kAuto, rng, nullptr);
          apply_unchecked(board, state, Payment::kAuto, action);
        }
      }
      return moves;
    });
  };
  plays("fast, a move", {.kind = BotKind::kFast, .brain = shipped("fast")}, 20);
  plays("best(iterations=20), a move", {.kind = BotKind::kBest, .iterations = 20, .brain = brain},
        2);
}

}  // namespace

int main() {
  const Board board = built_in_board("original");
  const std::vector<State> starts = openings(board);
  const std::vector<Sample> samples = sample_positions(board, starts);
  const auto on_samples = [&](const std::string& name, auto operation) {
    measure(name, [&] {
      for (const Sample& sample : samples) operation(sample.state, sample.action);
      return samples.size();
    });
  };

  measure("decision", [&] { return play_all(board, starts, Payment::kAuto); });
  measure("decision, exact payment", [&] { return play_all(board, starts, Payment::kExact); });
  measure("set-up", [&] { return openings(board).size(); });
  on_samples("legal actions", [&](const State& state, Action) {
    Moves moves;
    legal_moves(board, state, Payment::kAuto, moves);
    moves.for_each(board, [](Action action) { keep(action); });
  });
  on_samples("copy and apply", [&](State state, Action action) {
    apply_unchecked(board, state, Payment::kAuto, action);
    keep(state);
  });
  on_samples("reach", [&](const State& state, Action) {
    keep(reachable(board, state, state.current_player));
  });
  on_samples("largest network", [&](const State& state, Action) {
    keep(largest_network(board, state, state.current_player));
  });
  on_samples("key", [&](const State& state, Action) { keep(position_key(board, state)); });
  std::vector<std::int16_t> vector(observation_layout(Form::kCompact).vector_size);
  const ObservationArrays compact{.form = Form::kCompact,
                                  .vectors = {reinterpret_cast<std::byte*>(vector.data())}};
  on_samples("compact observation", [&](const State& state, Action) {
    observe(board, state, state.current_player, compact, 0);
  });
  measure_batches(board);
  measure_bots(board, starts, samples);
}
