// Terrains, and the number of spades between them.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace terra {

// The first seven are the wheel, in order.
enum Terrain : std::uint8_t {
  kYellow,
  kBrown,
  kBlack,
  kBlue,
  kGreen,
  kGray,
  kRed,
  kIce,
  kVolcano,
  kRiver,
  kNoTerrain
};
inline constexpr int kColors = 7;
inline constexpr int kLandTerrains = 9;
inline constexpr std::string_view kColorLetters = "YUKBGSR";
inline constexpr std::array<std::string_view, 10> kTerrainNames{
    "yellow", "brown", "black", "blue", "green", "gray", "red", "ice", "volcano", "river"};

// Places between two colours, the short way round the wheel.
[[nodiscard]] constexpr int wheel_distance(int from, int to) noexcept {
  const int clockwise = (to - from + kColors) % kColors;
  return clockwise <= 3 ? clockwise : kColors - clockwise;
}

// Places on the shortest path that does not pass over `home`.
[[nodiscard]] constexpr int path_length(int home, int from, int to) noexcept {
  if (from == home || to == home) return wheel_distance(from, to);
  const int start = (from - home + kColors) % kColors;
  const int end = (to - home + kColors) % kColors;
  return start < end ? end - start : start - end;
}

}  // namespace terra
