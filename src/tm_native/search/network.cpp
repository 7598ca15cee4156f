#include "search/network.hpp"

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>

#include "search/bot.hpp"

namespace terra {
namespace {

constexpr std::array<std::uint8_t, 8> kHeader{'T', 'M', 'N', 'N', 1, 0, 0, 0};
constexpr std::size_t kVersionAt = 4;
constexpr std::size_t kHashBytes = 8;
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

std::array<std::uint8_t, kHashBytes> hash_of(std::span<const std::uint8_t> bytes) {
  std::uint64_t hash = 0xcbf29ce484222325U;
  for (const std::uint8_t byte : bytes) hash = (hash ^ byte) * 0x100000001b3U;
  std::array<std::uint8_t, kHashBytes> digest{};
  for (std::size_t i = 0; i < kHashBytes; ++i)
    digest[i] = static_cast<std::uint8_t>(hash >> (8 * i));
  return digest;
}

}  // namespace

std::vector<std::uint8_t> save_network(const Network& network) {
  std::vector<std::uint8_t> bytes(kHeader.begin(), kHeader.end());
  for_each_weight(network, [&](std::int16_t weight) {
    bytes.push_back(static_cast<std::uint8_t>(weight));
    bytes.push_back(static_cast<std::uint8_t>(static_cast<std::uint16_t>(weight) >> 8U));
  });
  for (const std::uint8_t byte : hash_of(bytes)) bytes.push_back(byte);
  return bytes;
}

std::shared_ptr<const Network> load_network(std::span<const std::uint8_t> bytes) {
  if (bytes.size() < kHeader.size() ||
      !std::ranges::equal(bytes.first(kVersionAt), std::span(kHeader).first(kVersionAt))) {
    throw std::invalid_argument("this is not a weights file");
  }
  if (bytes[kVersionAt] != kHeader[kVersionAt]) {
    throw std::invalid_argument("the weights have version " + std::to_string(bytes[kVersionAt]) +
                                ", and this release reads version 1");
  }
  if (bytes.size() != kHeader.size() + 2 * kWeights + kHashBytes ||
      !std::ranges::equal(hash_of(bytes.first(bytes.size() - kHashBytes)),
                          bytes.last(kHashBytes))) {
    throw std::invalid_argument("the weights file is damaged: its length or checksum is wrong");
  }
  auto network = std::make_shared<Network>();
  std::size_t at = kHeader.size();
  for_each_weight(*network, [&](std::int16_t& weight) {
    weight = static_cast<std::int16_t>(bytes[at] | (bytes[at + 1] << 8U));
    at += 2;
  });
  return network;
}

}  // namespace terra
