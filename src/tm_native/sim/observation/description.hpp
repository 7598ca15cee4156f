// A layout is spelled out once, in templates. A Writer runs them to get the numbers and a Surveyor
// to name the parts, so the two cannot disagree.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string>

#include "board/maps.hpp"
#include "rules/game.hpp"
#include "rules/isa.hpp"
#include "rules/queries.hpp"
#include "sim/observation.hpp"
#include "sim/pages.hpp"
#include "sim/spread.hpp"

namespace terra::observation {

inline constexpr int kFactionSlots = 40;  // with room for later factions
inline constexpr int kPhases = static_cast<int>(Phase::kOver) + 1;
inline constexpr int kDecisions = static_cast<int>(Decision::kEndTurn) + 1;  // of version 1
inline constexpr int kOwnSpaces = kActW - kActBon1 + 1;
inline constexpr int kMostNumbers = 2048;  // in any vector

// What a scaled number is divided by, so that it seldom exceeds 1 by much.
enum Scale : std::uint8_t { kFlag = 1, kFew = 4, kSome = 8, kMany = 32, kPoints = 128 };

// Seats are told as places after the viewer, who is player 0.
struct View {
  const Board& board;
  const State& state;
  Seat viewer;
  const Supplies& supplies;
  bool shows_fans;

  [[nodiscard]] bool seated(int place) const noexcept { return place < state.player_count; }
  [[nodiscard]] Seat seat(int place) const noexcept {
    const int seat = viewer + place;
    return static_cast<Seat>(seat < state.player_count ? seat : seat - state.player_count);
  }
  [[nodiscard]] int place(Seat seat) const noexcept {
    if (seat == kNobody) return -1;
    return seat >= viewer ? seat - viewer : seat + state.player_count - viewer;
  }
};

// Gives the hexes of each plane, and fills a vector that is already zero. Inlined whole, every
// number has a fixed place.
class Writer {
 public:
  // `next` is a vector to be written after this one.
  Writer(Bitboard* planes, std::int16_t* vector, const std::int16_t* next = nullptr) noexcept
      : planes_(planes), vector_(vector), matched_(vector), next_(next) {}

  template <typename Hexes>
  TM_FORCE_INLINE void planes(const char* /*name*/, int count, Hexes hexes) noexcept {
    for (int i = 0; i < count; ++i, ++plane_) {
      const Bitboard now = hexes(i);
      Bitboard& set = planes_[plane_];
      changed |= std::uint64_t{((set.low ^ now.low) | (set.high ^ now.high)) != 0} << plane_;
      set = now;
    }
  }
  template <typename Value>
  TM_FORCE_INLINE void numbers(const char* /*name*/, int count, Value value,
                               Scale /*scale*/ = kFlag) noexcept {
    for (int i = 0; i < count; ++i) vector_[i] = static_cast<std::int16_t>(value(i));
    vector_ += count;
  }
  // Numbers of kWidth bits each.
  template <int kWidth>
  TM_FORCE_INLINE void bits(const char* /*name*/, int count, std::uint32_t packed) noexcept {
    constexpr int kPerByte = 8 / kWidth;
    for (int i = 0; i < count; i += kPerByte, packed >>= 8U) {
      std::memcpy(vector_ + i, kSpread<std::int16_t, 1, kWidth>[packed & 255U].data(),
                  std::min(kPerByte, count - i) * sizeof(std::int16_t));
    }
    vector_ += count;
  }
  // `runs` fields of `count` numbers under one name.
  template <typename Index>
  TM_FORCE_INLINE void one_hots(const char* /*name*/, int runs, int count, Index index) noexcept {
    for (int run = 0; run < runs; ++run, vector_ += count) {
      if (const int hot = index(run); hot >= 0 && hot < count) vector_[hot] = 1;
    }
  }
  TM_FORCE_INLINE void one_hot(const char* name, int count, int index) noexcept {
    one_hots(name, 1, count, [index](int) { return index; });
  }
  // Passes over the next `count` numbers if they are known to be 0.
  TM_FORCE_INLINE bool skips(bool are_zero, int count) noexcept {
    if (are_zero) vector_ += count;
    return are_zero;
  }
  static void group(const char* /*name*/, int /*number*/) noexcept {}
  // Asks for as much of the next vector as is written of this one. Asked for at once, its lines
  // would outnumber the processor's buffers and stall it.
  TM_FORCE_INLINE void fetch_next() noexcept {
    const auto count = static_cast<std::size_t>(vector_ - matched_);
    matched_ = vector_;
    if (next_ == nullptr) return;
    prefetch(next_, count * sizeof(std::int16_t));
    next_ += count;
  }

  std::uint64_t changed = 0;  // a bit for each plane whose set was another

 private:
  unsigned plane_ = 0;
  Bitboard* planes_;
  std::int16_t* vector_;
  const std::int16_t* matched_;
  const std::int16_t* next_;
};

class Surveyor {
 public:
  template <typename Hexes>
  void planes(const char* name, int count, Hexes /*hexes*/) {
    layout.planes.push_back({name, layout.plane_count, count});
    layout.plane_count += count;
  }
  template <typename Value>
  void numbers(const char* name, int count, Value /*value*/, Scale scale = kFlag) {
    add(name, count, scale);
  }
  template <int kWidth>
  void bits(const char* name, int count, std::uint32_t /*packed*/) {
    add(name, count, kFlag);
  }
  template <typename Index>
  void one_hots(const char* name, int runs, int count, Index /*index*/) {
    add(name, runs * count, kFlag);
  }
  void one_hot(const char* name, int count, int /*index*/) { add(name, count, kFlag); }
  static bool skips(bool /*are_zero*/, int /*count*/) noexcept { return false; }
  void group(const char* name, int number) { prefix_ = name + std::to_string(number) + "."; }
  static void fetch_next() noexcept {}

  ObservationLayout layout;

 private:
  void add(const char* name, int count, Scale scale);

  std::string prefix_;
};

// The layout that `describe(view, out)` writes for this many players.
template <typename Describe>
ObservationLayout survey(Form form, int players, Describe describe) {
  const Board board = built_in_board(kMaps[0].name);
  const State state = new_game(board, {.players = players});
  Surveyor surveyor;
  describe(View{board, state, 0, Supplies{}, shows_fans(form)}, surveyor);
  return surveyor.layout;
}

template <typename Out>
TM_FORCE_INLINE void number(Out& out, const char* name, int value, Scale scale = kFlag) {
  out.numbers(name, 1, [value](int) { return value; }, scale);
}

template <int kWidth = 1, typename Out>
TM_FORCE_INLINE void bits(Out& out, const char* name, int count, std::uint32_t packed) {
  out.template bits<kWidth>(name, count, packed);
}

template <typename Out, typename Array>
TM_FORCE_INLINE void array(Out& out, const char* name, Array values, Scale scale = kFlag) {
  out.numbers(name, static_cast<int>(values.size()), [&](int i) { return values[i]; }, scale);
}

template <typename Out>
TM_FORCE_INLINE void plane(Out& out, const char* name, Bitboard hexes) {
  out.planes(name, 1, [&](int) { return hexes; });
}

// Each form has a layout, and writes the sets of its planes and a vector that is already zero.
[[nodiscard]] ObservationLayout full_layout(Form form);
std::uint64_t write_full_planes(const View& view, PlaneSets& planes) noexcept;  // Writer::changed
void write_full_vector(const View& view, std::int16_t* vector, const std::int16_t* next) noexcept;
[[nodiscard]] ObservationLayout compact_layout(Form form, int players);
void write_compact(const View& view, PlaneSets& planes, std::int16_t* vector) noexcept;

}  // namespace terra::observation
