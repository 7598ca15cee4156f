// Self-play, lessons and weights files in the `_sim` module, for terramystica.training.
#include <string>
#include <utility>

#include "bindings/sim_support.hpp"
#include "search/net/weights.hpp"
#include "search/odds.hpp"
#include "training/lessons.hpp"
#include "training/samples.hpp"
#include "training/selfplay.hpp"

namespace terra::python {
namespace {

// Takes over the vector's memory.
template <typename T>
Array<T> array_of(std::vector<T>&& values) {
  auto kept = std::make_unique<std::vector<T>>(std::move(values));
  const py::capsule owner(kept.get(), [](void* vector) {
    std::default_delete<std::vector<T>>()(static_cast<std::vector<T>*>(vector));
  });
  const std::vector<T>& vector = *kept.release();
  return Array<T>(static_cast<py::ssize_t>(vector.size()), vector.data(), owner);
}

py::tuple arrays_of(Bags&& bags) {
  return py::make_tuple(array_of(std::move(bags.offsets)), array_of(std::move(bags.indices)),
                        array_of(std::move(bags.amounts)));
}

Array<float> table_of(const std::vector<PerSeat<float>>& rows) {
  auto table = new_array<float>({rows.size(), kMaxPlayers});
  float* next = table.mutable_data();
  for (const PerSeat<float>& row : rows) next = std::ranges::copy(row, next).out;
  return table;
}

const std::shared_ptr<const net::Weights>& weights_in(const Brain& brain) {
  if (!brain.weights) throw std::invalid_argument("training needs weights of version 2");
  return brain.weights;
}

py::list blocks_of(std::span<const net::Block> blocks) {
  py::list rows;
  for (const net::Block& block : blocks) {
    rows.append(py::make_tuple(block.name, block.cases, block.rows(), block.usual));
  }
  return rows;
}

py::dict network_shape() {
  using namespace pybind11::literals;
  return py::dict("seat_blocks"_a = blocks_of(net::kSeatBlocks),
                  "action_blocks"_a = blocks_of(net::kActionBlocks), "stages"_a = net::kStages,
                  "width_step"_a = net::kWidthStep, "max_width"_a = net::kMaxWidth,
                  "value_units"_a = net::kValueUnits, "policy_units"_a = net::kPolicyUnits,
                  "action_units"_a = net::kActionUnits, "unit_bits"_a = net::kUnitBits,
                  "weight_bits"_a = net::kWeightBits, "score_vp"_a = net::kScoreVp,
                  "spread_vp"_a = net::kSpreadVp, "max_players"_a = kMaxPlayers,
                  "promise_halving"_a = static_cast<double>(kPromiseHalving) / kVp);
}

py::bytes write_weights(const std::string& provenance,
                        const std::map<std::string, Array<std::int16_t>>& tensors) {
  net::WeightsFile file{provenance, {}};
  for (const auto& [name, array] : tensors) {
    if (array.ndim() != 2) throw std::invalid_argument(name + " is not a table");
    file.tensors[name] = {static_cast<int>(array.shape(0)), static_cast<int>(array.shape(1)),
                          copy_of(array)};
  }
  return bytes_of<std::uint8_t>(net::write_weights(file));
}

py::tuple read_weights(const py::bytes& data) {
  net::WeightsFile file = net::read_weights(span_of(data));
  py::dict tensors;
  for (auto& [name, tensor] : file.tensors) {
    tensors[py::str(name)] =
        array_of(std::move(tensor.numbers)).reshape({tensor.rows, tensor.columns});
  }
  return py::make_tuple(py::bytes(file.provenance), tensors);
}

Harvest harvest_of(const SelfPlay& plan, int threads) {
  if (plan.games < 0 || plan.iterations < 0) throw std::invalid_argument("a count is negative");
  std::atomic<bool> stop = false;
  Harvest harvest;
  interruptibly(false, stop, [&] { harvest = play_self(plan, threads, stop); });
  return harvest;
}

py::tuple self_play(const Brain& brain, int iterations, std::uint64_t seed, int games,
                    int threads) {
  Harvest harvest = harvest_of({weights_in(brain), iterations, seed, games}, threads);
  py::list played;
  for (auto& words : harvest.games) played.append(array_of(std::move(words)));
  return py::make_tuple(played, harvest.usual_seats, harvest.usual_vp);
}

py::list lessons(const std::vector<Array<std::uint16_t>>& files, float lambda, float share,
                 int count, std::uint64_t seed) {
  if (count < 1) throw std::invalid_argument("there must be a lesson");
  std::vector<std::span<const std::uint16_t>> words;
  words.reserve(files.size());
  for (const auto& file : files) words.emplace_back(file.data(), file.size());
  std::vector<Lesson> made;
  std::vector<std::pair<Bags, Bags>> transposed;
  without_gil([&] {
    made = make_lessons(words, {lambda, share, count, seed});
    for (const Lesson& lesson : made) {
      transposed.emplace_back(lesson.seats.transposed(net::kSeatRows),
                              lesson.actions.transposed(net::kActionRows));
    }
  });
  py::list result;
  for (std::size_t index = 0; index < made.size(); ++index) {
    Lesson& lesson = made[index];
    result.append(py::make_tuple(
        arrays_of(std::move(lesson.seats)), arrays_of(std::move(transposed[index].first)),
        arrays_of(std::move(lesson.actions)), arrays_of(std::move(transposed[index].second)),
        array_of(std::move(lesson.to_come)), array_of(std::move(lesson.outcome)),
        array_of(std::move(lesson.action_counts)), array_of(std::move(lesson.shares)),
        lesson.groups));
  }
  return result;
}

py::tuple outcomes(const Brain& brain, std::uint64_t seed, int games, int threads) {
  const SelfPlay plan{weights_in(brain), 0, seed, games, /*explores=*/false};
  Outcomes found = sample_outcomes(harvest_of(plan, threads).games, *make_judge(plan.weights));
  return py::make_tuple(array_of(std::move(found.players)), array_of(std::move(found.spreads)),
                        table_of(found.scores), table_of(found.finals));
}

}  // namespace

void bind_training(py::module_& module) {
  module.attr("SAMPLES_VERSION") = kSamplesVersion;
  module.def("network_shape", network_shape);
  module.def("write_weights", write_weights);
  module.def("read_weights", read_weights);
  module.def("self_play", self_play);
  module.def("lessons", lessons);
  module.def("outcomes", outcomes);
}

}  // namespace terra::python
