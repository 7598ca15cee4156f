// The list of legal actions while it is being made.
#pragma once

#include "rules/engine/payment.hpp"

namespace terra::TM_ISA {

// A record may do a little more than a player who is asked in order: see apply_recorded().
enum class Mode : std::uint8_t { kExact, kAuto, kRecorded };

struct Listing {
  const Board& board;
  const State& state;
  const Player& player;
  Moves& moves;

  // Adds `first + i` for each bit i. A run never crosses a multiple of 64.
  TM_INLINE void ids(int first, std::uint64_t bits) const noexcept {
    moves.common[first / 64] |= bits << (first % 64);
  }

  void rare_ids(int first, std::uint64_t bits) const noexcept {
    if (moves.rare_count == 0) moves.rare = {};
    moves.rare[first / 64 - 2] |= bits << (first % 64);
    moves.rare_count += static_cast<std::uint32_t>(std::popcount(bits));
  }
};

inline void list_id(const Listing& list, Action action) noexcept {
  if (action < id::kRemoveToken) {
    list.ids(action, 1);
  } else {
    list.rare_ids(action, 1);
  }
}

// The planes that are open on each colour, and how many they are.
struct alignas(32) ColorPlanes {
  std::array<std::uint16_t, kColors> planes;
  std::array<std::uint8_t, kColors> counts;

  constexpr void allow(int from, std::uint32_t plane) noexcept {
    set_bits(planes[from], plane);
    ++counts[from];
  }
};

// Appends groups with its counters in registers; they reach the list when it goes out of scope.
// For a playout, which only draws one action, it is cheaper to let the empty groups stand.
template <bool kDropsEmpty = true>
class GroupWriter {
 public:
  TM_INLINE explicit GroupWriter(Moves& moves) noexcept
      : moves_(moves), count_(moves.group_count), total_(moves.on_hexes) {}
  GroupWriter(const GroupWriter&) = delete;
  GroupWriter& operator=(const GroupWriter&) = delete;
  TM_INLINE ~GroupWriter() {
    moves_.group_count = static_cast<std::uint32_t>(count_);
    moves_.on_hexes = total_;
  }

  // An empty group is written too and then overwritten, which spares a branch.
  TM_INLINE void add(Bitboard hexes, std::uint32_t planes) noexcept {
    const auto size = static_cast<std::uint32_t>(hexes.count() * std::popcount(planes));
    total_ += size;
    moves_.groups[count_] = {hexes.low, hexes.high, planes, total_};
    count_ += !kDropsEmpty || size != 0 ? 1 : 0;
  }

  TM_INLINE void add_by_color(const State& state, Bitboard hexes,
                              const ColorPlanes& open) noexcept {
    MoveGroup* group = held_in_register(&moves_.groups[count_]);
    for (int color = 0; color < kColors; ++color) {
      const Bitboard some = state.terrain[color] & hexes;
      const auto size = static_cast<std::uint32_t>(some.count()) * open.counts[color];
      total_ += size;
      *group = {some.low, some.high, open.planes[color], total_};
      group += !kDropsEmpty || size != 0 ? 1 : 0;
    }
    count_ =
        kDropsEmpty ? static_cast<std::size_t>(group - moves_.groups.data()) : count_ + kColors;
  }

 private:
  Moves& moves_;
  std::size_t count_;
  std::uint32_t total_;
};

inline void list_hexes(const Listing& list, Bitboard hexes, std::uint32_t planes) noexcept {
  GroupWriter(list.moves).add(hexes, planes);
}

}  // namespace terra::TM_ISA
