// What the parts of the `_sim` module share: games from `_core`, arrays, and running unlocked.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <future>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "rules/game.hpp"
#include "search/bot.hpp"

namespace terra::python {

namespace py = pybind11;

template <typename T>
using Array = py::array_t<T, py::array::c_style>;

template <typename T>
Array<T> new_array(const std::vector<std::size_t>& shape) {
  return Array<T>(shape);
}

template <typename T>
std::span<T> cells(Array<T>& array) {
  return {array.mutable_data(), static_cast<std::size_t>(array.size())};
}

// An array that takes over the vector's memory.
template <typename T>
Array<T> adopt(std::vector<T> numbers) {
  auto held = std::make_unique<std::vector<T>>(std::move(numbers));
  const py::capsule owner(held.get(), [](void* it) { delete static_cast<std::vector<T>*>(it); });
  const std::vector<T>& kept = *held.release();
  return Array<T>(static_cast<py::ssize_t>(kept.size()), kept.data(), owner);
}

// Another thread could change the array between its being checked and its being used.
template <typename T>
std::vector<T> copy_of(const Array<T>& array) {
  return {array.data(), array.data() + array.size()};
}

// The capsule keeps the game and its board alive.
inline const Game& game_in(const py::capsule& capsule) {
  const void* const game = PyCapsule_GetPointer(capsule.ptr(), "terramystica.Game");
  if (game == nullptr) throw py::error_already_set();
  return *static_cast<const Game*>(game);
}

inline const Board& board_in(const py::capsule& capsule) {
  const void* const board = PyCapsule_GetPointer(capsule.ptr(), "terramystica.Board");
  if (board == nullptr) throw py::error_already_set();
  return *static_cast<const Board*>(board);
}

template <typename T>
py::bytes bytes_of(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

inline std::span<const std::uint8_t> span_of(const py::bytes& data) {
  const std::string_view bytes = data;
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

// From `Start.native()`.
Setup setup_from(const py::dict& fields);

// Not gil_scoped_release: at exit, Python ends a daemon thread by unwinding it as it takes the GIL
// back, and unwinding out of a destructor aborts the process.
template <typename Work>
void without_gil(Work work) {
  std::exception_ptr failure;
  PyThreadState* const thread = PyEval_SaveThread();
  try {
    work();
  } catch (...) {
    failure = std::current_exception();
  }
  PyEval_RestoreThread(thread);
  if (failure) std::rethrow_exception(failure);
}

// Runs `work`, which must return soon after `stop` is set, without the GIL. Unless it is known to
// be `brief`, it gets a thread of its own while this one listens for Ctrl-C.
template <typename Work>
void interruptibly(bool brief, std::atomic<bool>& stop, Work work) {
  if (brief) return without_gil(work);
  std::future<void> done = std::async(std::launch::async, work);
  for (bool ready = false; !ready;) {
    without_gil(
        [&] { ready = done.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready; });
    if (PyErr_CheckSignals() != 0) {
      stop = true;
      without_gil([&] { done.wait(); });
      throw py::error_already_set();
    }
  }
  done.get();
}

void bind_batch(py::module_& module);
void bind_bots(py::module_& module);
void bind_records(py::module_& module);
void bind_search(py::module_& module);
void bind_training(py::module_& module);

}  // namespace terra::python
