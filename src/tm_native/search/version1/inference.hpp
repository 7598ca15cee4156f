// Runs the network. The loops are shaped for the compiler's vectoriser; AVX2 has two by hand.
#pragma once

#include "search/version1/features.hpp"

namespace terra::TM_ISA {

// Sums wrap round, so adding a row and taking it away again restores them exactly.
using Sums = std::array<std::uint16_t, kWide>;

TM_INLINE void add_row(Sums& sums, const Network& network, int row, int amount) noexcept {
  for (int unit = 0; unit < kWide; ++unit) {
    sums[unit] = static_cast<std::uint16_t>(sums[unit] + amount * network.rows[row][unit]);
  }
}

// A bit for each of the 16 inputs from `first` on that differs.
TM_INLINE unsigned changed_inputs(const Features& a, const Features& b, int first) noexcept {
  unsigned changed = 0;
#ifdef TM_BUILDING_AVX2
  // NOLINTBEGIN(portability-simd-intrinsics, cppcoreguidelines-pro-type-reinterpret-cast)
  for (int half = 0; half < 16; half += 8) {
    const __m256i same = _mm256_cmpeq_epi32(
        _mm256_load_si256(reinterpret_cast<const __m256i*>(&a.inputs[first + half])),
        _mm256_load_si256(reinterpret_cast<const __m256i*>(&b.inputs[first + half])));
    changed |= (255U ^ static_cast<unsigned>(_mm256_movemask_ps(_mm256_castsi256_ps(same))))
               << half;
  }
  // NOLINTEND(portability-simd-intrinsics, cppcoreguidelines-pro-type-reinterpret-cast)
#else
  for (int i = 0; i < 16; ++i) {
    const bool same = std::bit_cast<std::uint32_t>(a.inputs[first + i]) ==
                      std::bit_cast<std::uint32_t>(b.inputs[first + i]);
    changed |= same ? 0U : bit(i);
  }
#endif
  return changed;
}

// Neighbouring positions share most inputs, so only the changed ones are summed again.
inline void update_sums(Sums& stored, const Network& network, const Features& before,
                        const Features& after) noexcept {
  static_assert(kInputs % 16 == 0);
  std::array<Features::Input, 2 * kInputs> changes;  // NOLINT(*-member-init): written before use
  int count = 0;
  for (int first = 0; first < kInputs; first += 16) {
    for (unsigned bits = changed_inputs(before, after, first); bits != 0; bits &= bits - 1) {
      const Features::Input old = before.inputs[first + std::countr_zero(bits)];
      Features::Input now = after.inputs[first + std::countr_zero(bits)];
      const bool same_row = old.row == now.row;
      changes[count] = {old.row, static_cast<std::int16_t>(-old.amount)};
      count += !same_row && old.amount != 0 ? 1 : 0;
      add(now.amount, same_row ? -old.amount : 0);
      changes[count] = now;
      count += now.amount != 0 ? 1 : 0;
    }
  }
#ifdef TM_BUILDING_AVX2
  // NOLINTBEGIN(portability-simd-intrinsics, cppcoreguidelines-pro-type-reinterpret-cast,
  // *-c-arrays)
  auto* memory = reinterpret_cast<__m256i*>(stored.data());
  __m256i sums[kWide / 16];
  for (int part = 0; part < kWide / 16; ++part) sums[part] = _mm256_loadu_si256(memory + part);
  for (int i = 0; i < count; ++i) {
    const auto* row = reinterpret_cast<const __m256i*>(network.rows[changes[i].row].data());
    const __m256i amount = _mm256_set1_epi16(changes[i].amount);
    for (int part = 0; part < kWide / 16; ++part) {
      sums[part] = _mm256_add_epi16(sums[part], _mm256_mullo_epi16(amount, row[part]));
    }
  }
  for (int part = 0; part < kWide / 16; ++part) _mm256_storeu_si256(memory + part, sums[part]);
  // NOLINTEND(portability-simd-intrinsics, cppcoreguidelines-pro-type-reinterpret-cast, *-c-arrays)
#else
  for (int i = 0; i < count; ++i) add_row(stored, network, changes[i].row, changes[i].amount);
#endif
}

// The VP still to come, in hundredths.
inline int output_of(const Sums& sums, const Network::Stage& stage) noexcept {
  constexpr std::int16_t kTop = kUnitLimit << kWeightBits;
  alignas(32) std::array<std::int16_t, kWide> units;  // NOLINT(*-member-init): written next
  for (int unit = 0; unit < kWide; ++unit) {
    units[unit] = std::min(std::max(static_cast<std::int16_t>(sums[unit]), std::int16_t{0}), kTop);
  }
  // Unsigned totals wrap where a foreign weights file would make signed ones overflow.
  std::array<std::uint32_t, kNarrow> totals;  // NOLINT(*-member-init): written next
#ifdef TM_BUILDING_AVX2
  // NOLINTBEGIN(portability-simd-intrinsics, cppcoreguidelines-pro-type-reinterpret-cast,
  // *-c-arrays)
  const auto* inputs = reinterpret_cast<const __m256i*>(units.data());
  for (int first = 0; first < kNarrow; first += 4) {
    __m256i dots[4];
    for (int i = 0; i < 4; ++i) {
      const auto* weights = reinterpret_cast<const __m256i*>(stage.weights[first + i].data());
      dots[i] = _mm256_madd_epi16(inputs[0], weights[0]);
      for (int part = 1; part < kWide / 16; ++part) {
        dots[i] = _mm256_add_epi32(dots[i], _mm256_madd_epi16(inputs[part], weights[part]));
      }
    }
    const __m256i halves =
        _mm256_hadd_epi32(_mm256_hadd_epi32(dots[0], dots[1]), _mm256_hadd_epi32(dots[2], dots[3]));
    _mm_storeu_si128(
        reinterpret_cast<__m128i*>(&totals[first]),
        _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1)));
  }
  // NOLINTEND(portability-simd-intrinsics, cppcoreguidelines-pro-type-reinterpret-cast, *-c-arrays)
#else
  for (int next = 0; next < kNarrow; ++next) {
    std::uint32_t total = 0;
    for (int unit = 0; unit < kWide; ++unit) {
      total += static_cast<std::uint32_t>(units[unit] * stage.weights[next][unit]);
    }
    totals[next] = total;
  }
#endif
  std::uint32_t output = 0;
  for (int next = 0; next < kNarrow; ++next) {
    const int unit = (static_cast<std::int32_t>(totals[next]) >> kWeightBits) + stage.bias[next];
    output += static_cast<std::uint32_t>(std::clamp<int>(unit, 0, kTop) * stage.output[next]);
  }
  const int total =
      (static_cast<std::int32_t>(output) >> kWeightBits) + static_cast<std::int16_t>(sums[0]);
  return static_cast<int>((std::int64_t{total} * kOutputVp * kVp) >> kWeightBits);
}

class Inference final : public Evaluator {
 public:
  explicit Inference(std::shared_ptr<const Network> network) : network_(std::move(network)) {}

 private:
  struct View {
    std::array<Features, 2> features;  // the latest, and room for the next
    Sums sums{};
    int latest = 0;
  };

  int still_to_come(const Board& board, const State& state, Seat seat) override {
    View& view = views_[seat];
    const Features& before = view.features[view.latest];
    Features& after = view.features[view.latest ^= 1];
    write_features(board, state, seat, board.key == original_key_, surveyor_, after);
    update_sums(view.sums, *network_, before, after);
    return output_of(view.sums, network_->stages[after.stage]);
  }

  static std::uint64_t original_key() {
    static const std::uint64_t key = built_in_board("original").key;
    return key;
  }

  std::shared_ptr<const Network> network_;
  std::uint64_t original_key_ = original_key();
  PerSeat<View> views_;
  Surveyor surveyor_;
};

}  // namespace terra::TM_ISA
