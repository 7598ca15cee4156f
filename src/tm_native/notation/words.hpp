// The names that commands use, both ways.
#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rules/action.hpp"
#include "rules/state.hpp"

namespace terra::notation {

// Why a command of a known form means nothing.
struct Senseless : std::invalid_argument {
  using invalid_argument::invalid_argument;
};

// By Benefit, and in the order of their ids.
inline constexpr std::array<std::string_view, kCultStep + 1> kBenefitNames{
    "SPADE", "BRIDGE", "FREE_D", "FREE_TP", "FREE_TF", "3CONVERT_W_TO_P", "GAIN_P3_FOR_VP", "CULT"};
inline constexpr std::array<std::string_view, 2> kPiecePlaces{"row", "ninth"};
// In the order of the ids that adjust them by hand. The first three can be deposited.
inline constexpr std::array<std::string_view, 5> kGoodNames{"C", "W", "P", "PW", "VP"};

// A conversion as commands give it: `1P to 2W+2C`.
struct Rate {
  int price = 0;
  std::string_view source;
  int gain = 0;
  std::string_view target;
  int coins = 0;  // gained besides
};

[[nodiscard]] constexpr Rate rate_of(const Exchange& exchange) noexcept {
  const auto side = [](Goods goods, int vp, int others, std::string_view other) {
    const std::array<int, 5> amounts{goods.coins, goods.workers, goods.priests, goods.power, vp};
    for (std::size_t good = amounts.size(); good-- > 0;) {
      if (amounts[good] > 0) return std::pair(amounts[good], kGoodNames[good]);
    }
    return std::pair(others, other);
  };
  const auto [price, source] = side(exchange.price, -exchange.vp, exchange.floor, "FLOOR");
  const auto [gain, target] = side(exchange.gain, exchange.vp, exchange.tokens, "TOKEN");
  return {price, source, gain, target, exchange.gain.workers != 0 ? exchange.gain.coins : 0};
}

[[nodiscard]] std::string text_of(const Rate& rate);

// These take a name in any letter case and with any spaces, or throw Senseless.
[[nodiscard]] int terrain_named(std::string_view name);
[[nodiscard]] int color_named(std::string_view name);
[[nodiscard]] int building_named(std::string_view name);
[[nodiscard]] int cult_named(std::string_view name);
[[nodiscard]] int space_named(std::string_view name);
[[nodiscard]] int faction_named(std::string_view name);
[[nodiscard]] int bonus_named(std::string_view name);
[[nodiscard]] int favor_named(std::string_view name);
[[nodiscard]] int town_named(std::string_view name);
[[nodiscard]] Hex hex_named(const Board& board, std::string_view name);
// `PW` for `POWER`, and so on. Any other name stays as it is.
[[nodiscard]] std::string_view good_named(std::string_view name) noexcept;

// The seat's faction, or `player2` while it has none.
[[nodiscard]] std::string speaker(const State& state, Seat seat);
// Someone's text for a message, cut short.
[[nodiscard]] std::string quoted(std::string_view text);
// The parts between marks, without spaces at their ends. Empty ones are left out.
[[nodiscard]] std::vector<std::string_view> pieces_of(std::string_view text, char mark);
[[nodiscard]] std::string_view trimmed(std::string_view text) noexcept;
[[nodiscard]] std::string upper(std::string_view text);
[[nodiscard]] std::string lower(std::string_view text);

[[nodiscard]] constexpr bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr bool is_letter(char c) noexcept {
  return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
}

// Text or a number, for say() to join.
struct Part {
  // NOLINTBEGIN(google-explicit-constructor)
  Part(const char* words) noexcept : text(words) {}
  Part(std::string_view words) noexcept : text(words) {}
  Part(const std::string& words) noexcept : text(words) {}
  Part(int value) noexcept : number(value), is_number(true) {}
  // NOLINTEND(google-explicit-constructor)

  std::string_view text;
  int number = 0;
  bool is_number = false;
};
[[nodiscard]] std::string say(std::initializer_list<Part> parts);

}  // namespace terra::notation
