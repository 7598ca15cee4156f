#include "search/brain.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>

#include "search/lookahead.hpp"
#include "search/net/weights.hpp"
#include "search/version1/network.hpp"

namespace terra {

std::unique_ptr<Judge> Brain::judge() const {
  if (weights) return make_judge(weights);
  if (first_version) return make_lookahead(make_learned(first_version));
  throw std::invalid_argument("this bot needs its weights");
}

Brain load_brain(std::span<const std::uint8_t> bytes) {
  constexpr std::string_view kMagic = "TMNN";
  if (bytes.size() <= kMagic.size() || !std::ranges::equal(bytes.first(kMagic.size()), kMagic)) {
    throw std::invalid_argument("this is not a weights file");
  }
  const int version = bytes[kMagic.size()];
  if (version == 1) return {load_network(bytes), nullptr};
  if (version == 2) return {nullptr, std::make_shared<net::Weights>(net::read_weights(bytes))};
  throw std::invalid_argument("the weights have version " + std::to_string(version) +
                              ", and this release reads versions 1 and 2");
}

}  // namespace terra
