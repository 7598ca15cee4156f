// Games that the network plays against itself, turned into samples.
#pragma once

#include <vector>

#include "training/model.hpp"

namespace terra {

struct Outcome {
  bool is_standard = false;  // four players, base factions, the original map
  float mean_score = 0;
};

// Plays one game, with some exploring, and appends its samples with TD(lambda) targets.
Outcome play_training_game(LearnedEvaluator& evaluator, float lambda, Rng& rng,
                           std::vector<Sample>& samples);

}  // namespace terra
