// From the sets and numbers of a description to arrays of each type.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <functional>
#include <stdexcept>

#include "sim/observation/description.hpp"
#include "sim/pages.hpp"

namespace terra {
namespace {

using namespace observation;

// Drops the spare bits that part a bitboard's rows, which leaves each hex on the bit of its cell.
TM_FORCE_INLINE Bitboard by_cell(const Board& board, Bitboard hexes) noexcept {
  const auto drop = [](std::uint64_t bits, unsigned place) {
    const std::uint64_t below = (std::uint64_t{1} << place) - 1;
    return (bits & below) | ((bits >> 1U) & ~below);
  };
  if (board.first_row_is_long) {  // bits 13, 40, 67 and 94
    const std::uint64_t high = drop(drop(hexes.high, 94 - 64), 67 - 64);
    return {drop(drop(hexes.low, 40), 13) | (high << 62U), high >> 2U};
  }
  const std::uint64_t high = drop(drop(hexes.high, 108 - 64), 81 - 64);  // and 0, 27 and 54
  return {(drop(drop(hexes.low, 54), 27) >> 1U) | (high << 61U), high >> 3U};
}

#ifdef TM_HAS_SSE2
// A byte for each cell, sixteen at a time.
TM_FORCE_INLINE void draw_bytes(Bitboard cells, std::uint8_t* plane) noexcept {
  const __m128i own_bit = _mm_set1_epi64x(static_cast<std::int64_t>(0x8040201008040201U));
  const auto put = [&](int cell, __m128i eightfold) {
    _mm_storeu_si128(reinterpret_cast<__m128i*>(plane + cell),
                     _mm_min_epu8(_mm_and_si128(eightfold, own_bit), _mm_set1_epi8(1)));
  };
  const auto put_64 = [&](int cell, std::uint64_t bits) {
    const __m128i once = _mm_set_epi64x(0, static_cast<std::int64_t>(bits));
    const __m128i twice = _mm_unpacklo_epi8(once, once);
    const __m128i low = _mm_unpacklo_epi16(twice, twice);
    const __m128i high = _mm_unpackhi_epi16(twice, twice);
    put(cell, _mm_shuffle_epi32(low, 0x50));
    put(cell + 16, _mm_shuffle_epi32(low, 0xfa));
    put(cell + 32, _mm_shuffle_epi32(high, 0x50));
    put(cell + 48, _mm_shuffle_epi32(high, 0xfa));
  };
  constexpr unsigned kSecond = kCells - 64;  // overlaps the first, so as to end with the plane
  put_64(0, cells.low);
  put_64(kSecond, (cells.low >> kSecond) | (cells.high << (64 - kSecond)));
}
#endif

// `Bits` is an unsigned integer of the size of a number, and kOne the pattern of 1.
template <typename Bits, Bits kOne>
void draw(const Board& board, Bitboard hexes, void* plane) noexcept {
  const Bitboard cells = by_cell(board, hexes);
#ifdef TM_HAS_SSE2
  if constexpr (sizeof(Bits) == 1) return draw_bytes(cells, static_cast<std::uint8_t*>(plane));
#endif
  const auto put = [plane](unsigned cell, std::uint64_t bits) {
    std::memcpy(static_cast<Bits*>(plane) + cell, kSpread<Bits, kOne>[bits & 255U].data(),
                8 * sizeof(Bits));
  };
  for (unsigned cell = 0; cell < 64; cell += 8) put(cell, cells.low >> cell);
  for (unsigned cell = 0; cell + 72 < kCells; cell += 8) put(64 + cell, cells.high >> cell);
  put(kCells - 8, cells.high >> (kCells - 72U));
}

template <typename Bits, Bits kOne>
void draw_all(const Board& board, const PlaneSets& sets, int count, std::byte* planes) noexcept {
  for (int i = 0; planes != nullptr && i < count; ++i) {
    std::byte* const plane = planes + sizeof(Bits) * kCells * i;
    if (sets[i].none()) {
      std::memset(plane, 0, kCells * sizeof(Bits));
    } else {
      draw<Bits, kOne>(board, sets[i], plane);
    }
  }
}

// For zero and the numbers that a half holds as normal ones, which all of ours are.
constexpr std::uint16_t to_half(float value) noexcept {
  const auto bits = std::bit_cast<std::uint32_t>(value);
  const std::uint32_t size = bits & 0x7fffffffU;
  const std::uint32_t rounded = (size + 0xfffU + ((size >> 13U) & 1U)) >> 13U;
  const std::uint32_t half = size == 0 ? 0 : rounded - ((127U - 15U) << 10U);
  return static_cast<std::uint16_t>(half | ((bits >> 16U) & 0x8000U));
}

template <typename T, typename Convert>
void convert(const std::int16_t* numbers, const ObservationLayout& layout, bool scaled,
             std::byte* row, Convert to) noexcept {
  if (row == nullptr) return;
  T* const out = reinterpret_cast<T*>(row);
  const float* const scales = layout.scales.data();
  const int size = layout.vector_size;
  if (scaled) {
    for (int i = 0; i < size; ++i) out[i] = to(static_cast<float>(numbers[i]) * scales[i]);
  } else {
    for (int i = 0; i < size; ++i) out[i] = to(static_cast<float>(numbers[i]));
  }
}

std::byte* row_of(Rows rows, std::size_t row) noexcept {
  return rows.data == nullptr ? nullptr
                              : rows.data + static_cast<std::ptrdiff_t>(row) * rows.stride;
}

std::size_t numbers_in_use(const ObservationLayout& layout, int players) {
  const std::string first_absent = "player" + std::to_string(players) + ".seated";
  const auto field = std::ranges::find(layout.vector, first_absent, &Field::name);
  return field == layout.vector.end() ? layout.vector_size : field->first;
}

}  // namespace

void Surveyor::add(const char* name, int count, Scale scale) {
  layout.vector.push_back({prefix_ + name, layout.vector_size, count});
  layout.vector_size += count;
  layout.scales.resize(layout.vector_size, 1.0F / static_cast<float>(scale));
  if (layout.vector_size > kMostNumbers || layout.plane_count > kMostPlanes) {
    throw std::logic_error("an observation has outgrown its buffers");
  }
}

const ObservationLayout& observation_layout(Form form, int players) {
  if (!is_compact(form)) {
    static const std::array kFull{full_layout(Form::kFull), full_layout(Form::kFull2)};
    return kFull[shows_fans(form) ? 1 : 0];
  }
  static const auto kCompact = [] {
    std::array<std::array<ObservationLayout, 2>, kMaxPlayers + 1> layouts;
    for (int count = kMinPlayers; count <= kMaxPlayers; ++count) {
      layouts[count] = {compact_layout(Form::kCompact, count),
                        compact_layout(Form::kCompact2, count)};
    }
    return layouts;
  }();
  return kCompact[players][shows_fans(form) ? 1 : 0];
}

void Supplies::count(const State& state) noexcept {
  std::uint32_t change = 0;
  const auto note = [&](int place, std::uint32_t value) {
    change |= counted_for_[place] ^ value;
    counted_for_[place] = value;
  };
  for (int seat = 0; seat < kMaxPlayers; ++seat) {
    note(seat, state.players[seat].favors | (std::uint32_t{state.players[seat].towns} << 16U));
  }
  note(kMaxPlayers, ~state.rules.options);  // never 0, so the first call counts
  if (change == 0) return;
  for (int i = 0; i < kFavorTiles; ++i) {
    favors[i] = static_cast<std::int16_t>(favor_copies_left(state, i));
  }
  for (int i = 0; i < kTownTiles; ++i) {
    towns[i] = static_cast<std::int16_t>(town_copies_left(state, i));
  }
}

void observe(const Board& board, const State& state, Seat viewer, const ObservationArrays& arrays,
             std::size_t row) {
  const ObservationLayout& layout = observation_layout(arrays.form, state.player_count);
  PlaneSets sets;
  std::array<std::int16_t, kMostNumbers> numbers;
  std::fill_n(numbers.begin(), layout.vector_size, std::int16_t{0});
  Supplies supplies;
  const View view{board, state, viewer, supplies, shows_fans(arrays.form)};
  if (!is_compact(arrays.form)) {
    supplies.count(state);
    write_full_planes(view, sets);
    write_full_vector(view, numbers.data(), nullptr);
  } else {
    write_compact(view, sets, numbers.data());
  }

  std::byte* const planes = row_of(arrays.planes, row);
  std::byte* const vector = row_of(arrays.vectors, row);
  const int count = layout.plane_count;
  switch (arrays.type) {
    case ObservationArrays::Type::kPlain:
      draw_all<std::uint8_t, 1>(board, sets, count, planes);
      if (vector == nullptr) return;
      std::memcpy(vector, numbers.data(), layout.vector_size * sizeof(std::int16_t));
      return;
    case ObservationArrays::Type::kHalf:
      draw_all<std::uint16_t, to_half(1)>(board, sets, count, planes);
      return convert<std::uint16_t>(numbers.data(), layout, arrays.scaled, vector,
                                    [](float value) { return to_half(value); });
    case ObservationArrays::Type::kFloat:
      draw_all<std::uint32_t, std::bit_cast<std::uint32_t>(1.0F)>(board, sets, count, planes);
      return convert<float>(numbers.data(), layout, arrays.scaled, vector, std::identity{});
    case ObservationArrays::Type::kDouble:
      draw_all<std::uint64_t, std::bit_cast<std::uint64_t>(1.0)>(board, sets, count, planes);
      return convert<double>(numbers.data(), layout, arrays.scaled, vector, std::identity{});
  }
}

Observations::Observations(std::size_t games, int players, Form form)
    : form_(form),
      layout_(observation_layout(form)),
      in_use_(numbers_in_use(layout_, players)),
      notes_(large_array<Note>(games)),
      planes_(large_array<std::uint8_t>(games * layout_.plane_count * kCells)),
      vectors_(large_array<std::int16_t>(games * layout_.vector_size)) {}

// Each part is asked for well before it is written.
void Observations::write(std::size_t game, const Board& board, const State& state, Seat viewer,
                         std::size_t next) noexcept {
  prefetch(&notes_[next], sizeof(Supplies) + layout_.plane_count * sizeof(Bitboard));
  Note& note = notes_[game];
  const View view{board, state, viewer, note.supplies, shows_fans(form_)};
  std::uint8_t* const planes = &planes_[game * layout_.plane_count * kCells];
  const std::uint64_t changed = write_full_planes(view, note.planes);
  const auto each_changed = [changed](auto use) {
    for (std::uint64_t left = changed; left != 0; left &= left - 1) {
      use(static_cast<std::size_t>(std::countr_zero(left)));
    }
  };
  each_changed([&](std::size_t i) {
    for (const int cell : {0, kCells / 2, kCells - 1}) prefetch(planes + i * kCells + cell);
  });

  std::int16_t* const vector = &vectors_[game * layout_.vector_size];
  std::fill_n(vector, in_use_, std::int16_t{0});
  note.supplies.count(state);
  write_full_vector(view, vector, &vectors_[next * layout_.vector_size]);
  each_changed(
      [&](std::size_t i) { draw<std::uint8_t, 1>(board, note.planes[i], planes + i * kCells); });
}

}  // namespace terra
