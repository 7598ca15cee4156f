// Trains the `best` bot's network by self-play.
//
//   train OUT GAMES FIRST_RATE LAST_RATE LAMBDA MEMORY SEED [START]
//
// The learning rate falls geometrically from the first to the last. Batches are drawn from the last
// MEMORY samples. START is a weights file to go on from. OUT is rewritten with every line of
// progress.
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <utility>

#include "search/bot.hpp"
#include "training/selfplay.hpp"

namespace terra {
namespace {

constexpr int kGamesPerRound = 20;  // played with the same weights
constexpr int kGamesPerReport = 2000;
constexpr std::size_t kBatch = 1024;

Model read_model(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  const std::vector<std::uint8_t> bytes{std::istreambuf_iterator<char>(file), {}};
  return Model(*load_network(bytes));
}

void write_model(const Model& model, const std::string& path) {
  const std::vector<std::uint8_t> bytes = save_network(*model.rounded());
  const std::string partial = path + ".partial";
  std::ofstream file(partial, std::ios::binary);
  std::ranges::copy(bytes, std::ostreambuf_iterator<char>(file));
  file.close();
  if (!file) throw std::runtime_error("cannot write " + partial);
  std::filesystem::rename(partial, path);
}

struct Mean {
  double sum = 0;
  int count = 0;

  void add(double value) {
    sum += value;
    ++count;
  }
  double take() { return std::exchange(sum, 0) / std::max(std::exchange(count, 0), 1); }
};

void train(const std::vector<std::string>& arguments) {
  const int games = std::stoi(arguments[1]);
  const double first_rate = std::stod(arguments[2]);
  const double last_rate = std::stod(arguments[3]);
  const float lambda = std::stof(arguments[4]);
  const std::size_t capacity = std::max<std::size_t>(std::stoul(arguments[5]), kBatch);
  Rng rng(std::stoull(arguments[6]));
  Model model = arguments.size() > 7 ? read_model(arguments[7]) : Model(rng);

  std::vector<Sample> memory;
  std::vector<Sample> fresh;
  std::vector<const Sample*> batch(kBatch);
  std::size_t stored = 0;
  std::size_t learned = 0;
  Mean standard;
  Mean varied;
  Mean loss;
  for (int played = kGamesPerRound; played <= games; played += kGamesPerRound) {
    const auto evaluator = make_learned(model.rounded());
    fresh.clear();
    for (int game = 0; game < kGamesPerRound; ++game) {
      const Outcome outcome = play_training_game(*evaluator, lambda, rng, fresh);
      (outcome.is_standard ? standard : varied).add(outcome.mean_score);
    }
    memory.resize(std::min(stored + fresh.size(), capacity));
    for (const Sample& sample : fresh) memory[stored++ % capacity] = sample;

    const double rate = first_rate * std::pow(last_rate / first_rate, 1.0 * played / games);
    for (; learned < stored; learned += kBatch) {
      for (const Sample*& sample : batch) {
        sample = &memory[rng.below(static_cast<unsigned>(memory.size()))];
      }
      loss.add(model.learn(batch, static_cast<float>(rate)));
    }
    if (played % kGamesPerReport != 0 && played + kGamesPerRound <= games) continue;
    write_model(model, arguments[0]);
    std::cout << played << " games: mean VP " << standard.take() << " standard, " << varied.take()
              << " varied; error " << std::sqrt(loss.take()) << " VP\n"
              << std::flush;
  }
}

}  // namespace
}  // namespace terra

int main(int argc, char** argv) {
  if (argc != 8 && argc != 9) {
    std::cerr << "usage: train OUT GAMES FIRST_RATE LAST_RATE LAMBDA MEMORY SEED [START]\n";
    return 2;
  }
  try {
    terra::train({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "train: " << error.what() << '\n';
    return 1;
  }
  return 0;
}
