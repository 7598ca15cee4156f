// A network's inputs as NumPy arrays, for batches and searches alike.
#pragma once

#include <optional>
#include <tuple>

#include "bindings/sim_support.hpp"
#include "sim/inputs.hpp"

namespace terra::python {

// From `observation.Target.native`: planes, vectors, and whether they are compact and scaled, and
// their version.
using Target = std::tuple<std::optional<py::array>, std::optional<py::array>, bool, bool, int>;

Form form_of(bool compact, int version);

// Checks that the arrays have room for just `rows` observations. They must outlive the result.
ObservationArrays arrays_of(const Target& target, std::size_t rows, int players);

// `(actions, offsets)`, which take over the lists' memory.
py::tuple to_python(ActionLists lists);

void bind_inputs(py::module_& module);

}  // namespace terra::python
