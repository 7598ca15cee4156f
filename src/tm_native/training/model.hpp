// The network in floating point, and how it learns.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "search/network.hpp"

namespace terra {

struct Sample {
  Features features;
  float target = 0;  // VP still to come
};

class Model {
 public:
  explicit Model(Rng& rng);
  explicit Model(const Network& network);

  // One step of Adam on the Huber loss. Returns the mean squared error in VP.
  float learn(std::span<const Sample* const> batch, float rate);

  // The running average of recent weights, which is steadier than the latest, in fixed point.
  [[nodiscard]] std::shared_ptr<Network> rounded() const;

 private:
  struct Weights {
    struct Stage {
      std::array<std::array<float, kWide>, kNarrow> weights;
      std::array<float, kNarrow> bias, output;
    };
    alignas(32) std::array<std::array<float, kWide>, kWeightRows> rows;
    alignas(32) std::array<Stage, kStages> stages;
  };

  float add_gradient(const Sample& sample);

  std::unique_ptr<Weights> weights_ = std::make_unique<Weights>();
  std::unique_ptr<Weights> average_ = std::make_unique<Weights>();
  std::unique_ptr<Weights> gradient_ = std::make_unique<Weights>();
  std::unique_ptr<Weights> momentum_ = std::make_unique<Weights>();
  std::unique_ptr<Weights> variance_ = std::make_unique<Weights>();
  // The mean square of each row's amounts: a row scaled by 20 coins must take smaller steps.
  std::vector<float> amount_squares_ = std::vector<float>(kWeightRows, 0);
  int steps_ = 0;
};

}  // namespace terra
