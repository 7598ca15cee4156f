// Searches that the user's network guides. They take turns with all else that uses their batch.
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "bindings/sim_batch.hpp"
#include "bindings/sim_inputs.hpp"
#include "sim/forest.hpp"

namespace terra::python {
namespace {

struct HeldLeaves {
  std::shared_ptr<const Leaves> leaves;

  [[nodiscard]] py::tuple arrays() const {
    std::vector<std::int64_t> seats;
    seats.reserve(leaves->states.size());
    for (const State& state : leaves->states) seats.push_back(state.current_player);
    return py::make_tuple(adopt(leaves->lists.actions), adopt(leaves->lists.offsets),
                          adopt(leaves->games), adopt(std::move(seats)));
  }

  [[nodiscard]] py::tuple state(std::size_t row) const {
    State state = leaves->states.at(row);
    hide_bids(state, state.current_player);
    return py::make_tuple(bytes_of<State>({&state, 1}), leaves->seeds[row]);
  }

  void observe(SharedBatch& shared, const Target& target) const {
    std::vector<const State*> positions;
    positions.reserve(leaves->states.size());
    for (const State& state : leaves->states) positions.push_back(&state);
    const ObservationArrays arrays =
        arrays_of(target, positions.size(), positions.front()->player_count);
    shared.use(
        [&](Batch& batch) { observe_all(batch.board(), positions, {}, arrays, batch.pool()); });
  }
};

std::string shape_text(const std::vector<py::ssize_t>& shape) {
  std::string text;
  for (const py::ssize_t size : shape) text += (text.empty() ? "" : ", ") + std::to_string(size);
  return "(" + text + (shape.size() == 1 ? ",)" : ")");
}

class SharedForest {
 public:
  SharedForest(SharedBatch& shared, int simulations, int leaves, double noise, double exploration,
               std::uint64_t seed)
      : shared_(shared),
        forest_(shared.get(),
                {.simulations = simulations,
                 .leaves = leaves,
                 .noise = noise,
                 .exploration = exploration},
                seed) {}

  std::optional<HeldLeaves> leaves(bool resuming) {
    HeldLeaves held;
    use([&] {
      if (resuming) forest_.resume();
      if (forest_.waiting() != nullptr) {
        throw std::invalid_argument(
            "the last leaves have no answer yet: call submit(priors, values) inside the loop");
      }
      held.leaves = forest_.leaves();
    });
    return held.leaves ? std::optional(held) : std::nullopt;
  }

  template <typename T>
  void submit(const Array<T>& priors, const Array<double>& values) {
    const std::vector<py::ssize_t> of_priors(priors.shape(), priors.shape() + priors.ndim());
    const std::vector<py::ssize_t> of_values(values.shape(), values.shape() + values.ndim());
    const std::span logits(priors.data(), static_cast<std::size_t>(priors.size()));
    const std::span worths(values.data(), static_cast<std::size_t>(values.size()));
    use([&] {
      check_shapes(of_priors, of_values);
      forest_.submit(logits, of_priors.size() == 2, worths);
    });
  }

  py::tuple policy() {
    Policies all;
    use([&] { all = forest_.policies(); });
    return py::make_tuple(adopt(std::move(all.lists.actions)), adopt(std::move(all.lists.offsets)),
                          adopt(std::move(all.probabilities)), adopt(std::move(all.values)),
                          adopt(std::move(all.visits)));
  }

  Numbers actions(double temperature) {
    std::vector<std::int64_t> chosen;
    use([&] { chosen = forest_.actions(temperature); });
    return adopt(std::move(chosen));
  }

  py::tuple advance(const Numbers& given, const std::optional<Numbers>& indices) {
    const auto chosen = copy_of(given);
    const Selection selection(indices);
    Steps steps;
    use([&] { steps = forest_.advance(chosen, selection.get()); });
    return py::make_tuple(adopt(std::move(steps.ended)), adopt(std::move(steps.scores)),
                          adopt(std::move(steps.rewards)));
  }

  std::size_t bytes() {
    std::size_t held = 0;
    use([&] { held = forest_.bytes(); });
    return held;
  }

 private:
  template <typename Work>
  void use(Work work) {
    shared_.use([&](const Batch&) { work(); });
  }

  void check_shapes(const std::vector<py::ssize_t>& priors,
                    const std::vector<py::ssize_t>& values) const {
    const Leaves* const leaves = forest_.waiting();
    if (leaves == nullptr) {
      throw std::invalid_argument(
          "no leaves wait for an answer: submit once for each that `for leaves in search` gives, "
          "before advance()");
    }
    const py::ssize_t count = std::ssize(leaves->games);
    const std::vector<py::ssize_t> listed{std::ssize(leaves->lists.actions)};
    const std::vector<py::ssize_t> dense{count, kNumActions};
    const std::vector<py::ssize_t> by_seat{count, static_cast<py::ssize_t>(forest_.players())};
    if (priors != listed && priors != dense) {
      throw std::invalid_argument("priors must have the shape " + shape_text(listed) +
                                  ", a logit for each of leaves.actions, or " + shape_text(dense) +
                                  ", not " + shape_text(priors));
    }
    if (values != by_seat) {
      throw std::invalid_argument("values must have the shape " + shape_text(by_seat) +
                                  ", a row for each leaf and a column for each seat, not " +
                                  shape_text(values));
    }
  }

  SharedBatch& shared_;
  Forest forest_;
};

}  // namespace

void bind_search(py::module_& module) {
  py::class_<HeldLeaves>(module, "Leaves", py::module_local())
      .def("arrays", &HeldLeaves::arrays)
      .def("state", &HeldLeaves::state)
      .def("observe", &HeldLeaves::observe);

  py::class_<SharedForest>(module, "Search", py::module_local())
      .def(py::init<SharedBatch&, int, int, double, double, std::uint64_t>(),
           py::keep_alive<1, 2>())
      .def("leaves", &SharedForest::leaves)
      .def("submit", &SharedForest::submit<float>)
      .def("submit", &SharedForest::submit<double>)
      .def("policy", &SharedForest::policy)
      .def("actions", &SharedForest::actions)
      .def("advance", &SharedForest::advance)
      .def("bytes", &SharedForest::bytes);
}

}  // namespace terra::python
