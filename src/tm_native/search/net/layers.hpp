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
  for (const net::Input input : inputs) {
    const std::int16_t* row = rows + input.row * width;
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
    for (int first = 0; first < net::kSeatSlots; first += 64) {
      std::uint64_t changed = 0;
      for (int i = 0; i < std::min(64, net::kSeatSlots - first); i += lanes::kInts) {
        changed |= std::uint64_t{lanes::unequal_pairs(slots_at(before, first + i),
                                                      slots_at(after, first + i))}
                   << i;
      }
      for (; changed != 0; changed &= changed - 1) {
        const int slot = first + std::countr_zero(changed);
        const net::Input old = before.slots[slot];
        const net::Input now = after.slots[slot];
        const bool same_row = old.row == now.row;
        put(old.row, same_row ? 0 : -old.amount);
        put(now.row, now.amount - (same_row ? old.amount : 0));
      }
    }
    for (std::size_t i = 0; i < after.planes.size(); ++i) {
      const auto& [old_row, old] = before.planes[i];
      const auto& [row, now] = after.planes[i];
      const Bitboard kept = old_row == row ? old & now : Bitboard{};
      for (const Hex hex : old - kept) put(old_row + hex, -1);
      for (const Hex hex : now - kept) put(row + hex, 1);
    }
  }

  [[nodiscard]] std::span<const net::Input> rows() const noexcept { return {rows_.data(), count_}; }

 private:
  TM_INLINE static lanes::Shorts slots_at(const net::SeatInputs& inputs, int slot) noexcept {
    lanes::Shorts slots;
    std::memcpy(&slots, &inputs.slots[slot], sizeof slots);
    return slots;
  }
  TM_INLINE void put(int row, int amount) noexcept {
    rows_[count_] = {static_cast<std::uint16_t>(row), static_cast<std::int16_t>(amount)};
    count_ += amount != 0 ? 1 : 0;
  }

  std::array<net::Input, 2 * net::kSeatSlots + 4 * kHexBits> rows_;
  std::size_t count_ = 0;
};

// Rectified units. Most are zero, so only the other pairs are kept.
template <int kMost>
struct Units {
  TM_INLINE void take(const std::int16_t* sums, int width) noexcept {
    int kept = 0;
    for (int first = 0; first < width; first += 128) {
      std::uint64_t live = 0;
      for (int i = 0; i < std::min(128, width - first); i += lanes::kShorts) {
        const lanes::Shorts rectified = lanes::rectify(lanes::load(sums + first + i));
        lanes::store(&values[first + i], rectified);
        live |= std::uint64_t{lanes::unequal_pairs(rectified, lanes::all(0))} << (i / 2);
      }
      for (; live != 0; live &= live - 1) {
        pairs[kept++] = static_cast<std::uint16_t>(first + 2 * std::countr_zero(live));
      }
    }
    count = kept;
  }

  alignas(32) std::array<std::int16_t, kMost> values;
  std::array<std::uint16_t, kMost / 2> pairs;  // the first unit of each
  int count;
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
    for (int index = 0; index < units.count; ++index) {
      const int unit = units.pairs[index];
      std::int32_t pair = 0;
      std::memcpy(&pair, &units.values[unit], sizeof pair);
      const lanes::Shorts both = lanes::all_pairs(pair);
      const std::int16_t* weights = layer.weights.data() + unit * kOutputs + 2 * first;
      for (int i = 0; i < kAtOnce; ++i) {
        sums[i] =
            lanes::add_pair_products(sums[i], both, lanes::load(weights + i * lanes::kShorts));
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

  // In hundredths of a VP.
  [[nodiscard]] TM_INLINE int promise(const net::ActionInputs& inputs) const noexcept {
    constexpr int kParts = net::kActionUnits / lanes::kShorts;
    lanes::Shorts sums[kParts];
    for (int i = 0; i < kParts; ++i) sums[i] = lanes::load(&halves[i * lanes::kShorts]);
    for (int index = 0; index < inputs.count; ++index) {
      const std::int16_t* row = rows + inputs.rows[index].row * net::kActionUnits;
      const lanes::Shorts amount = lanes::all(inputs.rows[index].amount);
      for (int i = 0; i < kParts; ++i) {
        sums[i] = lanes::add_scaled(sums[i], amount, lanes::load(row + i * lanes::kShorts));
      }
    }
    lanes::Ints sum = lanes::zeros();
    for (int i = 0; i < kParts; ++i) {
      sum = lanes::add_pair_products(sum, lanes::rectify(sums[i]),
                                     lanes::load(&halves[net::kActionUnits + i * lanes::kShorts]));
    }
    return ((lanes::total(sum) >> net::kUnitBits) * kVp) >> net::kUnitBits;
  }

  const std::int16_t* rows = nullptr;
  alignas(32) std::array<std::int16_t, 2 * net::kActionUnits> halves{};
};

}  // namespace terra::TM_ISA
// NOLINTEND(*-c-arrays, *-member-init)
