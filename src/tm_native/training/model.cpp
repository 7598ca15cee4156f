#include "training/model.hpp"

#include <algorithm>
#include <cmath>

namespace terra {
namespace {

constexpr float kOne = 1 << kWeightBits;
constexpr float kLimit = kUnitLimit;
constexpr float kHuberVp = 10;
constexpr float kMomentumDecay = 0.9F;
constexpr float kVarianceDecay = 0.999F;
constexpr float kAverageDecay = 0.99F;
constexpr float kWeightDecay = 0.02F;

// Calls visit(row index or -1, one array from each of `all`) for every array of weights.
template <typename Visit, typename... All>
void for_each_array(Visit visit, All&... all) {
  for (int row = 0; row < kWeightRows; ++row) visit(row, all.rows[row]...);
  for (int stage = 0; stage < kStages; ++stage) {
    for (int next = 0; next < kNarrow; ++next) visit(-1, all.stages[stage].weights[next]...);
    visit(-1, all.stages[stage].bias...);
    visit(-1, all.stages[stage].output...);
  }
}

}  // namespace

Model::Model(Rng& rng) {
  const auto scatter = [&](int row, auto& weights) {
    const float width = row < 0 ? 0.12F : 0.012F;
    for (float& weight : weights) weight = width * (static_cast<float>(rng.below(2001)) / 1000 - 1);
  };
  for_each_array(scatter, *weights_);
  weights_->rows[0].fill(0.2F);  // the first input is the constant 1: units start alive
  weights_->stages.fill(weights_->stages[0]);
  *average_ = *weights_;
}

Model::Model(const Network& network) {
  const auto widen = [](int, auto& weights, const auto& fixed) {
    std::ranges::transform(fixed, weights.begin(), [](float weight) { return weight / kOne; });
  };
  for_each_array(widen, *weights_, network);
  *average_ = *weights_;
}

float Model::add_gradient(const Sample& sample) {
  const Weights::Stage& stage = weights_->stages[sample.features.stage];
  Weights::Stage& stage_gradient = gradient_->stages[sample.features.stage];
  std::array<Features::Input, kInputs> inputs{};
  int count = 0;
  for (const Features::Input input : sample.features.inputs) {
    inputs[count] = input;
    count += input.amount != 0 ? 1 : 0;
  }

  // Half the units at a time, so that their sums stay in registers.
  constexpr int kHalf = kWide / 2;
  alignas(32) std::array<float, kWide> wide{};
  for (int first = 0; first < kWide; first += kHalf) {
    alignas(32) std::array<float, kHalf> sums{};
    for (int i = 0; i < count; ++i) {
      const float* row = &weights_->rows[inputs[i].row][first];
      const float amount = inputs[i].amount;
      for (int unit = 0; unit < kHalf; ++unit) sums[unit] += amount * row[unit];
    }
    std::ranges::copy(sums, wide.begin() + first);
  }
  float output = wide[0];
  for (float& unit : wide) unit = std::min(std::max(unit, 0.0F), kLimit);
  std::array<float, kNarrow> narrow{};
  for (int next = 0; next < kNarrow; ++next) {
    float sum = stage.bias[next];
    for (int unit = 0; unit < kWide; ++unit) sum += wide[unit] * stage.weights[next][unit];
    narrow[next] = std::clamp(sum, 0.0F, kLimit);
    output += narrow[next] * stage.output[next];
  }

  const float error = output * kOutputVp - sample.target;
  const float slope = std::clamp(error, -kHuberVp, kHuberVp);
  alignas(32) std::array<float, kWide> back{};
  for (int next = 0; next < kNarrow; ++next) {
    stage_gradient.output[next] += slope * narrow[next];
    if (narrow[next] <= 0 || narrow[next] >= kLimit) continue;
    const float inner = slope * stage.output[next];
    stage_gradient.bias[next] += inner;
    for (int unit = 0; unit < kWide; ++unit) back[unit] += inner * stage.weights[next][unit];
    for (int unit = 0; unit < kWide; ++unit)
      stage_gradient.weights[next][unit] += inner * wide[unit];
  }
  for (int unit = 0; unit < kWide; ++unit) {
    back[unit] = wide[unit] > 0 && wide[unit] < kLimit ? back[unit] : 0;
  }
  back[0] += slope;
  for (int i = 0; i < count; ++i) {
    const float amount = inputs[i].amount;
    auto& row = gradient_->rows[inputs[i].row];
    for (int unit = 0; unit < kWide; ++unit) row[unit] += amount * back[unit];
    float& square = amount_squares_[inputs[i].row];
    square += (square == 0 ? 1 : 0.002F) * (amount * amount - square);
  }
  return error * error;
}

float Model::learn(std::span<const Sample* const> batch, float rate) {
  float loss = 0;
  for (const Sample* sample : batch) loss += add_gradient(*sample);
  const auto steps = static_cast<float>(++steps_);
  rate *= std::sqrt(1 - std::pow(kVarianceDecay, steps)) * std::min(1.0F, steps / 200);
  const auto step = [&](int row, auto& weights, auto& average, auto& gradient, auto& momentum,
                        auto& variance) {
    if (row >= 0 && amount_squares_[row] == 0) return;
    const float size = row < 0 ? rate : rate / std::sqrt(amount_squares_[row]);
    const float kept = 1 - rate * kWeightDecay;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      momentum[i] += (1 - kMomentumDecay) * (gradient[i] - momentum[i]);
      variance[i] += (1 - kVarianceDecay) * (gradient[i] * gradient[i] - variance[i]);
      weights[i] = kept * weights[i] - size * momentum[i] / std::sqrt(variance[i] + 1e-2F);
      average[i] += (1 - kAverageDecay) * (weights[i] - average[i]);
      gradient[i] = 0;
    }
  };
  for_each_array(step, *weights_, *average_, *gradient_, *momentum_, *variance_);
  return loss / static_cast<float>(batch.size());
}

std::shared_ptr<Network> Model::rounded() const {
  auto network = std::make_shared<Network>();
  const auto narrow = [](int, auto& fixed, const auto& weights) {
    std::ranges::transform(weights, fixed.begin(), [](float weight) {
      return static_cast<std::int16_t>(std::nearbyint(std::clamp(weight, -31.0F, 31.0F) * kOne));
    });
  };
  for_each_array(narrow, *network, *average_);
  return network;
}

}  // namespace terra
