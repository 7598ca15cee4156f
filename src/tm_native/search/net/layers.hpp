// The network's arithmetic.
#pragma once

#include "search/net/lanes.hpp"

// NOLINTBEGIN(*-c-arrays, *-member-init): vector types lose their attributes in std::array, and
// every buffer is written before it is read.
namespace terra::TM_ISA {

// Enough sums at once to hide the latency, and few enough to stay in registers.
inline constexpr int kRegisters = 8;

template <int kAtOnce>
TM_INLINE void add_part_of_rows(std::int16_t* sums, const std::int16_t* rows, int width,
                                std::span<const net::Input> inputs) noexcept {
  lanes::Shorts part[kAtOnce];
  for (int i = 0; i < kAtOnce; ++i) part[i] = lanes::load(sums + i * lanes::kShorts);
  for (const net::Input& input : inputs) {
    const std::int16_t* row = rows + std::ptrdiff_t{input.row} * width;
    const lanes::Shorts amount = lanes::all(input.amount);
    for (int i = 0; i < kAtOnce; ++i) {
      part[i] = lanes::add_scaled(part[i], amount, lanes::load(row + i * lanes::kShorts));
    }
  }
  for (int i = 0; i < kAtOnce; ++i) lanes::store(sums + i * lanes::kShorts, part[i]);
}

// Adds scaled rows to `sums`, of `width` units.
TM_INLINE void add_rows(std::int16_t* sums, const std::int16_t* rows, int width,
                        std::span<const net::Input> inputs) noexcept {
  constexpr int kUnits = kRegisters * lanes::kShorts;
  int first = 0;
  for (; first + kUnits <= width; first += kUnits) {
    add_part_of_rows<kRegisters>(sums + first, rows + first, width, inputs);
  }
  if constexpr (kUnits > net::kWidthStep) {
    if (first < width) add_part_of_rows<kRegisters / 2>(sums + first, rows + first, width, inputs);
  }
}

// The rows to add to the sums of `before` to get those of `after`. Near positions differ in few.
class Changes {
 public:
  TM_INLINE Changes(const net::SeatInputs& before, const net::SeatInputs& after) noexcept {
    // First the slots that differ, side by side, and then the rows that they stand for.
    std::array<net::Input, net::kSeatSlots + lanes::kInts> olds, nows;
    net::Input* old_end = olds.data();
    net::Input* now_end = nows.data();
    for (int slot = 0; slot < net::kSeatSlots; slot += lanes::kInts) {
      const lanes::Shorts old = lanes::load(&before.slots[slot]);
      const lanes::Shorts now = lanes::load(&after.slots[slot]);
      const unsigned changed = lanes::unequal_pairs(old, now);
      old_end = lanes::append(old_end, old, changed);
      now_end = lanes::append(now_end, now, changed);
    }
    std::fill_n(old_end, lanes::kInts, net::Input{});
    std::fill_n(now_end, lanes::kInts, net::Input{});
    const lanes::Shorts negate = lanes::all_pairs(std::bit_cast<std::int32_t>(net::Input{1, -1}));
    net::Input* end = rows_.data();
    for (int i = 0; i < old_end - olds.data(); i += lanes::kInts) {
      const lanes::Shorts old = lanes::load(&olds[i]);
      const lanes::Shorts now = lanes::load(&nows[i]);
      const lanes::Shorts kept = lanes::second_if_firsts_match(old, now);
      end = put(end, lanes::add_scaled(kept, old, negate));
      end = put(end, lanes::add_scaled(now, kept, negate));
    }
    for (std::size_t i = 0; i < after.planes.size(); ++i) {
      const auto& [old_row, old] = before.planes[i];
      const auto& [row, now] = after.planes[i];
      const Bitboard kept = old_row == row ? old & now : Bitboard{};
      for (const Hex hex : old - kept) *end++ = {static_cast<std::uint16_t>(old_row + hex), -1};
      for (const Hex hex : now - kept) *end++ = {static_cast<std::uint16_t>(row + hex), 1};
    }
    count_ = static_cast<std::size_t>(end - rows_.data());
  }

  [[nodiscard]] std::span<const net::Input> rows() const noexcept { return {rows_.data(), count_}; }

 private:
  // Leaves out the inputs whose amount is zero.
  TM_INLINE static net::Input* put(net::Input* end, lanes::Shorts inputs) noexcept {
    const lanes::Shorts amounts = lanes::second_if_firsts_match(inputs, inputs);
    return lanes::append(end, inputs, lanes::unequal_pairs(amounts, lanes::all(0)));
  }

  std::array<net::Input, 2 * net::kSeatSlots + 4 * kHexBits> rows_;
  std::size_t count_ = 0;
};

// Rectified units. Many are zero, so the other pairs are marked.
template <int kMost>
struct Units {
  static constexpr int kSpan = 128;  // the units that a word of marks covers

  TM_INLINE void take(const std::int16_t* sums, int new_width) noexcept {
    width = new_width;
    for (int first = 0; first < new_width; first += kSpan) {
      std::uint64_t marks = 0;
      for (int i = 0; i < std::min(kSpan, new_width - first); i += lanes::kShorts) {
        const lanes::Shorts rectified = lanes::rectify(lanes::load(sums + first + i));
        lanes::store(&values[first + i], rectified);
        marks |= std::uint64_t{lanes::unequal_pairs(rectified, lanes::all(0))} << (i / 2);
      }
      live[first / kSpan] = marks;
    }
  }

  alignas(32) std::array<std::int16_t, kMost> values;
  std::array<std::uint64_t, (kMost + kSpan - 1) / kSpan> live;
  int width;
};

template <int kOutputs, int kMost>
TM_INLINE void run_layer(const net::Layer& layer, const Units<kMost>& units,
                         std::int16_t* outputs) noexcept {
  constexpr int kAll = kOutputs / lanes::kInts;
  constexpr int kAtOnce = kAll <= 12 ? kAll : kRegisters;
  static_assert(kAll % kAtOnce == 0);
  for (int first = 0; first < kOutputs; first += kAtOnce * lanes::kInts) {
    lanes::Ints sums[kAtOnce];
    for (int i = 0; i < kAtOnce; ++i) sums[i] = lanes::load(&layer.bias[first + i * lanes::kInts]);
    for (int start = 0; start < units.width; start += units.kSpan) {
      const std::int16_t* values = &units.values[start];
      const std::int16_t* rows = layer.weights.data() + start * kOutputs + 2 * first;
      for (std::uint64_t live = units.live[start / units.kSpan]; live != 0; live &= live - 1) {
        const std::size_t unit = 2 * static_cast<std::size_t>(std::countr_zero(live));
        std::int32_t pair = 0;
        std::memcpy(&pair, values + unit, sizeof pair);
        const lanes::Shorts both = lanes::all_pairs(pair);
        const std::int16_t* weights = rows + unit * kOutputs;
        for (int i = 0; i < kAtOnce; ++i) {
          sums[i] =
              lanes::add_pair_products(sums[i], both, lanes::load(weights + i * lanes::kShorts));
        }
      }
    }
    for (int i = 0; i < kAtOnce; i += 2) {
      lanes::store(outputs + first + i * lanes::kInts, lanes::narrow(sums[i], sums[i + 1]));
    }
  }
}

using WideUnits = Units<net::kMaxWidth>;

// The VP to come and their spread, in hundredths.
inline Estimate run_value(const net::Weights::Stage& stage, const WideUnits& wide,
                          int plain_sum) noexcept {
  alignas(32) std::array<std::int16_t, 2 * net::kValueUnits> sums;
  Units<net::kValueUnits> units;
  run_layer<net::kValueUnits>(stage.value, wide, sums.data());
  units.take(sums.data(), net::kValueUnits);
  run_layer<net::kValueUnits>(stage.deeper, units, &sums[net::kValueUnits]);
  std::array<int, 2> outputs{plain_sum * kVp, 0};
  for (int index = 0; index < 2; ++index) {
    const auto& weights = stage.outputs[index];
    lanes::Ints sum = lanes::zeros();
    for (int i = 0; i < 2 * net::kValueUnits; i += lanes::kShorts) {
      sum = lanes::add_pair_products(sum, lanes::rectify(lanes::load(&sums[i])),
                                     lanes::load(&weights[i]));
    }
    outputs[index] += ((lanes::total(sum) >> net::kWeightBits) + weights.back()) * kVp;
  }
  return {(outputs[0] * net::kScoreVp) >> net::kUnitBits,
          (outputs[1] * net::kSpreadVp) >> net::kUnitBits};
}

struct Context {
  TM_OUTLINE void take(const net::Weights& weights, int stage, const WideUnits& wide) noexcept {
    rows = weights.action_rows.data();
    alignas(32) std::array<std::int16_t, net::kPolicyUnits> sums;
    Units<net::kPolicyUnits> units;
    run_layer<net::kPolicyUnits>(weights.stages[stage].policy, wide, sums.data());
    units.take(sums.data(), net::kPolicyUnits);
    run_layer<2 * net::kActionUnits>(weights.context, units, halves.data());
  }

  const std::int16_t* rows = nullptr;
  alignas(32) std::array<std::int16_t, 2 * net::kActionUnits> halves{};
};

// An action's units, which sum its inputs as they are found.
class ActionUnits {
 public:
  TM_INLINE explicit ActionUnits(const Context& context) noexcept
      : rows_(context.rows), factors_(&context.halves[net::kActionUnits]) {
    for (int i = 0; i < kParts; ++i) sums_[i] = lanes::load(&context.halves[i * lanes::kShorts]);
  }

  TM_INLINE void add(net::Input input) noexcept {
    const std::int16_t* row = rows_ + std::size_t{input.row} * net::kActionUnits;
    const lanes::Shorts amount = lanes::all(input.amount);
    for (int i = 0; i < kParts; ++i) {
      sums_[i] = lanes::add_scaled(sums_[i], amount, lanes::load(row + i * lanes::kShorts));
    }
  }

  // In hundredths of a VP.
  [[nodiscard]] TM_INLINE int promise() const noexcept {
    lanes::Ints sum = lanes::zeros();
    for (int i = 0; i < kParts; ++i) {
      sum = lanes::add_pair_products(sum, lanes::rectify(sums_[i]),
                                     lanes::load(factors_ + i * lanes::kShorts));
    }
    return ((lanes::total(sum) >> net::kUnitBits) * kVp) >> net::kUnitBits;
  }

 private:
  static constexpr int kParts = net::kActionUnits / lanes::kShorts;

  const std::int16_t* rows_;
  const std::int16_t* factors_;
  lanes::Shorts sums_[kParts];
};

}  // namespace terra::TM_ISA
// NOLINTEND(*-c-arrays, *-member-init)
