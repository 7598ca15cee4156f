// The moves of simulated games, as they stand in records.
#include <algorithm>
#include <string_view>

#include "bindings/sim_support.hpp"
#include "sim/scribe.hpp"

namespace terra::python {
namespace {

// Runs without the GIL but for the rare questions. A scribe never leaves the thread that made it.
std::string write_moves(Scribe& scribe, const py::capsule& capsule, std::string_view memory,
                        const py::function& spell, const py::function& repeat) {
  const Game& game = game_in(capsule);
  std::vector<Step> steps(memory.size() / sizeof(Step));
  std::copy_n(memory.begin(), steps.size() * sizeof(Step), reinterpret_cast<char*>(steps.data()));
  std::string text;
  without_gil([&] {
    text = scribe.moves(
        *game.board, game.state, steps,
        [&](const State& state, Step step) {
          const py::gil_scoped_acquire gil;
          return spell(bytes_of<State>({&state, 1}), step.seat, step.action, int{step.argument})
              .cast<std::vector<std::string>>();
        },
        [&](const std::string& command, int times) {
          const py::gil_scoped_acquire gil;
          return repeat(command, times).cast<std::string>();
        });
  });
  return text;
}

}  // namespace

void bind_records(py::module_& module) {
  py::class_<Scribe>(module, "Scribe", py::module_local())
      .def(py::init<>())
      .def("moves", write_moves);
}

}  // namespace terra::python
