// Native values as Python objects and back: numbers as ints, arrays as lists, a Bitboard as one
// 128-bit int, and structs as SimpleNamespaces. Failure leaves a Python exception set.
#pragma once

#include <Python.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <type_traits>

#include "bindings/fields.hpp"
#include "bindings/table_fields.hpp"

namespace terra {

struct Release {
  void operator()(PyObject* object) const noexcept { Py_DECREF(object); }
};
using Owned = std::unique_ptr<PyObject, Release>;

// `type` is types.SimpleNamespace.
template <typename T>
PyObject* to_python(const T& value, PyObject* type) {
  if constexpr (std::is_convertible_v<T, std::string_view>) {
    const std::string_view text = value;
    return PyUnicode_FromStringAndSize(text.data(), std::ssize(text));
  } else if constexpr (std::is_same_v<T, bool>) {
    return PyBool_FromLong(value);
  } else if constexpr (std::is_scalar_v<T>) {
    return PyLong_FromLongLong(static_cast<long long>(value));
  } else if constexpr (std::is_same_v<T, Bitboard>) {
    const Owned low(PyLong_FromUnsignedLongLong(value.low));
    const Owned high(PyLong_FromUnsignedLongLong(value.high));
    const Owned places(PyLong_FromLong(64));
    const Owned upper(low && high && places ? PyNumber_Lshift(high.get(), places.get()) : nullptr);
    return upper ? PyNumber_Or(upper.get(), low.get()) : nullptr;
  } else if constexpr (requires { value.size(); }) {
    Owned list(PyList_New(0));
    for (const auto& element : value) {
      const Owned item(list ? to_python(element, type) : nullptr);
      if (!item || PyList_Append(list.get(), item.get()) != 0) return nullptr;
    }
    return list.release();
  } else {
    Owned object(PyObject_CallNoArgs(type));
    T fields = value;  // each_field() also serves writers, so it takes no constant
    each_field(fields, [&](const char* name, const auto& field) {
      const Owned item(object ? to_python(field, type) : nullptr);
      if (!item || PyObject_SetAttrString(object.get(), name, item.get()) != 0) object.reset();
    });
    return object.release();
  }
}

// One field of a state, for a fraction of the cost of them all.
inline PyObject* field_to_python(State state, std::string_view wanted, PyObject* type) {
  PyObject* result = nullptr;
  each_field(state, [&](std::string_view name, const auto& field) {
    if (name == wanted) result = to_python(field, type);
  });
  if (result == nullptr && PyErr_Occurred() == nullptr) PyErr_SetNone(PyExc_KeyError);
  return result;
}

template <typename T>
bool from_python(PyObject* object, T& value) {
  if constexpr (std::is_scalar_v<T>) {
    const long long number = PyLong_AsLongLong(object);
    if (number == -1 && PyErr_Occurred() != nullptr) return false;
    value = static_cast<T>(number);
    if (static_cast<long long>(value) == number) return true;
    PyErr_Format(PyExc_OverflowError, "%lld does not fit its field", number);
    return false;
  } else if constexpr (std::is_same_v<T, Bitboard>) {
    const Owned places(PyLong_FromLong(64));
    const Owned high(places ? PyNumber_Rshift(object, places.get()) : nullptr);
    if (!high) return false;
    value = {PyLong_AsUnsignedLongLongMask(object), PyLong_AsUnsignedLongLongMask(high.get())};
    return PyErr_Occurred() == nullptr;
  } else if constexpr (requires { value.size(); }) {
    for (std::size_t i = 0; i < value.size(); ++i) {
      const Owned item(PySequence_GetItem(object, static_cast<Py_ssize_t>(i)));
      if (!item || !from_python(item.get(), value[i])) return false;
    }
    return true;
  } else {
    bool ok = true;
    each_field(value, [&](const char* name, auto& field) {
      const Owned item(ok ? PyObject_GetAttrString(object, name) : nullptr);
      ok = item && from_python(item.get(), field);
    });
    return ok;
  }
}

}  // namespace terra
