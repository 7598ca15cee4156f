// The fast auction, apart from any game.
#pragma once

#include <cstdint>

#include "rules/state.hpp"

namespace terra {

struct Lot {
  Seat holder = kNobody;
  std::uint8_t price = 0;
};

// maxima[player][position], each 0 to 40, for 1 to 5 players. Returns a lot for each position.
[[nodiscard]] PerSeat<Lot> resolve_auction(const PerSeat<PerSeat<std::uint8_t>>& maxima,
                                           int players) noexcept;

}  // namespace terra
