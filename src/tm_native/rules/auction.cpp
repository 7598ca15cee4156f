#include "rules/auction.hpp"

#include <tuple>

#include "rules/action.hpp"

namespace terra {

PerSeat<Lot> resolve_auction(const PerSeat<PerSeat<std::uint8_t>>& maxima, int players) noexcept {
  PerSeat<Lot> lots{};
  PerSeat<bool> holds{};
  for (int held = 0, seat = 0; held < players; seat = (seat + 1) % players) {
    if (holds[seat]) continue;
    // The greatest value wins; ties go to a held faction, one's own nomination, the first position.
    std::tuple best{-kMaxPrice - 1, false, false};
    int choice = 0;
    int price = 0;
    for (int position = 0; position < players; ++position) {
      const bool taken = lots[position].holder != kNobody;
      const int ask = taken ? lots[position].price + 1 : 0;
      const std::tuple value{maxima[seat][position] - ask, taken, position == seat};
      if (ask > kMaxPrice || value <= best) continue;
      best = value;
      choice = position;
      price = ask;
    }
    if (lots[choice].holder == kNobody) {
      ++held;
    } else {
      holds[lots[choice].holder] = false;
    }
    lots[choice] = {static_cast<Seat>(seat), static_cast<std::uint8_t>(price)};
    holds[seat] = true;
  }
  return lots;
}

}  // namespace terra
