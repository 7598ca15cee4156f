#include "search/version1/network.hpp"

#include <algorithm>
#include <span>
#include <stdexcept>

#include "search/checksum.hpp"

namespace terra {
namespace {

constexpr std::size_t kHeaderBytes = 8;
constexpr std::size_t kWeights = kWeightRows * kWide + kStages * kNarrow * (kWide + 2);

template <typename SomeNetwork, typename Visit>
void for_each_weight(SomeNetwork& network, Visit visit) {
  for (auto& row : network.rows) std::ranges::for_each(row, visit);
  for (auto& stage : network.stages) {
    for (auto& row : stage.weights) std::ranges::for_each(row, visit);
    std::ranges::for_each(stage.bias, visit);
    std::ranges::for_each(stage.output, visit);
  }
}

}  // namespace

std::shared_ptr<const Network> load_network(std::span<const std::uint8_t> bytes) {
  if (bytes.size() != kHeaderBytes + 2 * kWeights + kChecksumBytes || !ends_with_checksum(bytes)) {
    throw std::invalid_argument("the weights file is damaged: its length or checksum is wrong");
  }
  auto network = std::make_shared<Network>();
  std::size_t at = kHeaderBytes;
  for_each_weight(*network, [&](std::int16_t& weight) {
    weight = static_cast<std::int16_t>(bytes[at] | (bytes[at + 1] << 8U));
    at += 2;
  });
  return network;
}

}  // namespace terra
