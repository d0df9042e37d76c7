#pragma once

// Between Python's values and the library's.

#include <pybind11/stl.h>

#include "interruptible.h"
#include "session/arguments.h"
#include "session/tables.h"

namespace py = pybind11;

namespace petri::python {

using Triple = std::array<std::int64_t, 3>;
using Text = std::optional<std::string>;

inline Point pointOf(const Triple& triple) { return {triple[0], triple[1], triple[2]}; }
inline Box boxOf(const Triple& first, const Triple& size) {
  return {pointOf(first), pointOf(size)};
}
inline py::tuple tupleOf(Point point) { return py::make_tuple(point.x, point.y, point.z); }
inline py::int_ intOf(const BigInt& number) { return {py::str(number.toString())}; }

inline py::tuple tupleOf(const std::array<BigInt, 3>& point) {
  return py::make_tuple(intOf(point[0]), intOf(point[1]), intOf(point[2]));
}

inline BigInt countOf(const py::handle& number) {
  if (const std::optional<BigInt> count = BigInt::parse(std::string(py::str(number)))) {
    return *count;
  }
  throw Error(Subject::Generations, "the limit is 2^4000 generations");
}

/// Arrays come by the buffer protocol and not NumPy's own, so one build serves every NumPy.
template <class Item> std::span<Item> itemsIn(const py::buffer_info& array) {
  if (array.itemsize != sizeof(Item) || PyBuffer_IsContiguous(array.view(), 'C') == 0) {
    throw py::type_error("expected a contiguous array of the right type");
  }
  return {static_cast<Item*>(array.ptr), static_cast<std::size_t>(array.size)};
}

inline auto finderIn(const std::vector<std::string>& folders) {
  return [folders](std::string_view name) { return Rule::fromFolders(name, folders); };
}

/// A record becomes the class of its name in petri/_results.py.
inline py::object objectOf(const session::Value& value) {
  using session::Shape;
  py::list items;
  py::dict fields;
  switch (value.shape) {
  case Shape::Null:
    return py::none();
  case Shape::Boolean:
    return py::bool_(value.number != 0);
  case Shape::Integer:
    return py::int_(static_cast<std::int64_t>(value.number));
  case Shape::Real:
    return py::float_(value.number);
  case Shape::BigInteger:
    return py::int_(py::str(value.text));
  case Shape::Text:
    return py::str(value.text);
  case Shape::Bytes:
    return py::bytes(value.bytes.view);
  case Shape::List:
    for (const session::Value& item : value.items) {
      items.append(objectOf(item));
    }
    // A list of whole numbers is a position.
    return !items.empty() && py::isinstance<py::int_>(items[0]) ? py::object(py::tuple(items))
                                                                : items;
  case Shape::Record:
    for (const session::Value& field : value.items) {
      fields[py::str(session::snakeCase(field.name))] = objectOf(field);
    }
  }
  return py::module_::import("petri._results").attr(value.text.c_str())(**fields);
}

// Each of these is the file of its name.
void bindValues(py::module_& module, py::class_<Shared>& universe);
void bindStudies(py::module_& module, py::class_<Shared>& universe);
void bindOutput(py::class_<Shared>& universe);

} // namespace petri::python
