// What the parts of validate() share. Each throws std::invalid_argument at the first fault.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "board/board.hpp"
#include "rules/state.hpp"

namespace terra::validation {

// Far above any game, and low enough that no conversion or gain overflows its field.
inline constexpr int kMostGoods = 9000;

// Names a faulty field within its part of the state: "players[1].coins".
class Check {
 public:
  explicit Check(std::string_view part = {}, int index = -1) : part_(part), index_(index) {}

  void operator()(bool holds, std::string_view field, std::string_view cause) const {
    if (!holds) fail(field, cause);
  }

  void range(int value, int least, int most, std::string_view field) const {
    if (value >= least && value <= most) return;
    const std::string allowed = least >= most ? "" : "from " + std::to_string(least) + " to ";
    fail(field, "must be " + allowed + std::to_string(most) + ", not " + std::to_string(value));
  }

  // The hexes in `wrong`, if there are any, break the rule that `cause` states.
  void hexes(const Board& board, Bitboard wrong, std::string_view field,
             std::string_view cause) const {
    if (wrong.none()) return;
    const std::string name = board.name(wrong.first());
    fail(field, (name.empty() ? "a place off the board" : name) + " " + std::string(cause));
  }

 private:
  [[noreturn]] void fail(std::string_view field, std::string_view cause) const {
    std::string place(part_);
    if (index_ >= 0) place += "[" + std::to_string(index_) + "]";
    if (!place.empty() && !field.empty()) place += '.';
    throw std::invalid_argument(place.append(field).append(": ").append(cause));
  }

  std::string_view part_;
  int index_;
};

template <typename T>
bool same_bytes(const T& a, const T& b) {
  using Bytes = std::array<std::uint8_t, sizeof(T)>;
  return std::bit_cast<Bytes>(a) == std::bit_cast<Bytes>(b);
}

inline bool is_land(const Board& board, Hex hex) { return hex < kHexBits && board.land.has(hex); }

inline int count_of(const State& state, const Player& player, int building) {
  return (player.buildings & state.buildings[building]).count();
}

// Nominations have no stock: the winner of each gets it when the auction closes.
inline bool awaits_auction(const State& state) {
  return state.rules.auction != Auction::kNone && state.phase <= Phase::kAuction;
}

void check_player(const State& state, Seat seat);
void check_map(const Board& board, const State& state);
void check_offers(const State& state);
// Needs the derived fields.
void check_turn(const Board& board, const State& state);

}  // namespace terra::validation
