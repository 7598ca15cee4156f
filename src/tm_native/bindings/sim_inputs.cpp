#include "bindings/sim_inputs.hpp"

#include <string>
#include <utility>

namespace terra::python {
namespace {

using Type = ObservationArrays::Type;

Type type_of(const py::array& array) {
  if (array.dtype().kind() != 'f') return Type::kPlain;
  if (array.itemsize() == 2) return Type::kHalf;
  return array.itemsize() == 4 ? Type::kFloat : Type::kDouble;
}

// The facade has explained what is wrong with an array, but another thread may have changed it.
Rows rows_of(std::optional<py::array> array, std::size_t rows, py::ssize_t numbers, Type type,
             py::ssize_t plain_size) {
  if (!array || rows == 0) return {};
  const py::ssize_t size = type == Type::kPlain ? plain_size : 1 << static_cast<int>(type);
  py::ssize_t row_bytes = size;
  bool fits = array->ndim() > 1 && std::cmp_equal(array->shape(0), rows) &&
              array->itemsize() == size && !array->dtype().attr("hasobject").cast<bool>();
  for (py::ssize_t axis = array->ndim() - 1; fits && axis > 0; --axis) {
    fits = array->strides(axis) == row_bytes;
    row_bytes *= array->shape(axis);
  }
  if (!fits || row_bytes != numbers * size) {
    throw std::invalid_argument("out does not fit the observations");
  }
  return {static_cast<std::byte*>(array->mutable_data()), array->strides(0)};
}

py::dict slices(const std::vector<Field>& fields) {
  py::dict named;
  for (const Field& field : fields) {
    named[field.name.c_str()] = py::slice(field.first, field.first + field.size, std::nullopt);
  }
  return named;
}

py::tuple layout_of(bool compact, int players, int version) {
  if (players < kMinPlayers || players > kMaxPlayers) throw py::index_error("no such game");
  const auto& layout = observation_layout(form_of(compact, version), players);
  return py::make_tuple(version, slices(layout.planes), slices(layout.vector), layout.scales);
}

void observe_game(const py::capsule& capsule, int seat, const Target& target) {
  const Game& game = game_in(capsule);
  if (seat < 0 || seat >= game.state.player_count) throw py::index_error("no such seat");
  observe(*game.board, game.state, static_cast<Seat>(seat),
          arrays_of(target, 1, game.state.player_count), 0);
}

}  // namespace

Form form_of(bool compact, int version) {
  if (version == 1) return compact ? Form::kCompact : Form::kFull;
  if (version != 2) throw py::index_error("no such version");
  return compact ? Form::kCompact2 : Form::kFull2;
}

ObservationArrays arrays_of(const Target& target, std::size_t rows, int players) {
  const auto& [planes, vectors, compact, scaled, version] = target;
  ObservationArrays arrays{.form = form_of(compact, version), .scaled = scaled};
  if (const auto& either = vectors ? vectors : planes) arrays.type = type_of(*either);
  const ObservationLayout& layout = observation_layout(arrays.form, players);
  arrays.planes = rows_of(planes, rows, py::ssize_t{kCells} * layout.plane_count, arrays.type, 1);
  arrays.vectors = rows_of(vectors, rows, layout.vector_size, arrays.type, 2);
  return arrays;
}

py::tuple to_python(ActionLists lists) {
  return py::make_tuple(adopt(std::move(lists.actions)), adopt(std::move(lists.offsets)));
}

void bind_inputs(py::module_& module) {
  module.def("observation_layout", layout_of);
  module.def("observe", observe_game);
}

}  // namespace terra::python
