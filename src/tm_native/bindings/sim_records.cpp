// The moves of simulated games, as they stand in records.
#include <algorithm>
#include <string_view>

#include "bindings/sim_support.hpp"
#include "sim/scribe.hpp"

namespace terra::python {
namespace {

std::string write_moves(const py::capsule& capsule, std::string_view memory) {
  const Game& game = game_in(capsule);
  std::vector<Step> steps(memory.size() / sizeof(Step));
  std::copy_n(memory.begin(), steps.size() * sizeof(Step), reinterpret_cast<char*>(steps.data()));
  std::string text;
  without_gil([&] { text = stored_moves(*game.board, game.state, steps); });
  return text;
}

}  // namespace

void bind_records(py::module_& module) { module.def("stored_moves", write_moves); }

}  // namespace terra::python
