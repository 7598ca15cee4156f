// The masks of legal actions of many games, kept current at a small cost.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

#include "rules/moves.hpp"
#include "sim/pages.hpp"
#include "sim/spread.hpp"

namespace terra {

// Beside each mask is a short note of what is set in it. With that, an action is checked without
// listing the moves again or trusting memory that users can reach, and a few bytes of the mask are
// wiped in place of three thousand. Different threads may work on different games.
class Masks {
 public:
  explicit Masks(std::size_t games) : notes_(games), bytes_(games * kNumActions) {}

  [[nodiscard]] const std::uint8_t* data() const noexcept { return bytes_.data(); }

  // No answer if the game has too many actions for its note.
  [[nodiscard]] std::optional<bool> has(std::size_t game, Action action) const noexcept {
    const Note& note = notes_[game];
    if (action < kCommon) return ((note.common[action / 64] >> (action % 64)) & 1U) != 0;
    if (note.count > kRoom) return std::nullopt;
    const std::span ids(note.ids.data(), note.count);
    return std::ranges::find(ids, action) != ids.end();
  }

  void write(std::size_t game, const Board& board, const Moves& moves) noexcept {
    std::uint8_t* const mask = &bytes_[game * kNumActions];
    Note& note = notes_[game];
    if (note.count > kRoom) {
      std::memset(mask, 0, kNumActions);
    } else {
      for (const Action action : std::span(note.ids.data(), note.count)) mask[action] = 0;
    }

    note.common = moves.common;
    // Every supported platform is little-endian.
    const auto common = std::bit_cast<std::array<std::uint8_t, kCommon / 8>>(moves.common);
    for (std::size_t i = 0; i < common.size(); ++i) {
      std::memcpy(mask + 8 * i, kSpread<std::uint8_t>[common[i]].data(), 8);
    }

    note.count = static_cast<std::uint16_t>(moves.on_hexes + moves.rare_count);
    if (note.count > kRoom) {
      each_other_action(board, moves, [mask](int action) { mask[action] = 1; });
      return;
    }
    Action* next = note.ids.data();
    each_other_action(board, moves, [mask, &next](int action) {
      mask[action] = 1;
      *next++ = static_cast<Action>(action);
    });
  }

  // Asks for the memory that write() is about to need.
  void fetch(std::size_t game) const noexcept {
    const std::uint8_t* const mask = &bytes_[game * kNumActions];
    for (const int place : {0, 64, kCommon - 1}) prefetch(mask + place);
    for (const int place : {0, 1, 2, 3, 5, 7}) prefetch(mask + notes_[game].ids[place]);
  }

 private:
  static constexpr int kCommon = 128;
  static constexpr std::uint16_t kRoom = 55;

  struct Note {
    std::array<std::uint64_t, 2> common{};
    std::uint16_t count = 0;  // of the other actions; if above kRoom, `ids` is not used
    std::array<Action, kRoom> ids{};
  };

  // Like Moves::for_each without the common ids, and in any order, which is quicker.
  template <typename Visit>
  static void each_other_action(const Board& board, const Moves& moves, Visit visit) {
    const auto each_bit = [](std::uint64_t bits, auto use) {
      for (; bits != 0; bits &= bits - 1) use(std::countr_zero(bits));
    };
    for (int word = 0; moves.rare_count > 0 && word < Moves::kRareWords; ++word) {
      each_bit(moves.rare[word], [&](int bit) { visit(kCommon + 64 * word + bit); });
    }
    for (const MoveGroup& group : std::span(moves.groups.data(), moves.group_count)) {
      const std::uint32_t planes = group.planes;
      for (const Hex hex : group.hexes()) {
        const int first = hex_action(board, 0, hex);
        each_bit(planes, [&](int plane) { visit(first + plane * kCells); });
      }
    }
  }

  std::vector<Note> notes_;
  std::vector<std::uint8_t> bytes_;
};

}  // namespace terra
