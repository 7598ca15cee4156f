// A weights file of any version, loaded.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "search/judge.hpp"

namespace terra {

class Network;

// At most one of the two is set.
struct Brain {
  std::shared_ptr<const Network> first_version;
  std::shared_ptr<const net::Weights> weights;

  // Throws std::invalid_argument if it is empty.
  [[nodiscard]] std::unique_ptr<Judge> judge() const;
};

// Throws std::invalid_argument if the file is damaged or of an unknown version.
[[nodiscard]] Brain load_brain(std::span<const std::uint8_t> bytes);

}  // namespace terra
