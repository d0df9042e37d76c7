// Patterns as values, and as lists of cells.

#include "conversions.h"

namespace petri::python {

void bindValues(py::module_& module, py::class_<Shared>& universe) {
  using Released = py::call_guard<py::gil_scoped_release>;
  module.def(
      "rotated",
      [](const Pattern& pattern, int degrees, const std::string& axis) {
        return rotated(pattern, degrees, session::axisNamed(axis));
      },
      Released());
  module.def(
      "flipped",
      [](const Pattern& pattern, const std::string& axis) {
        return flipped(pattern, session::axisNamed(axis));
      },
      Released());
  module.def(
      "moved",
      [](const Pattern& pattern, const Triple& offset) { return moved(pattern, pointOf(offset)); },
      Released());
  module.def(
      "cropped",
      [](const Pattern& pattern, const Triple& first, const Triple& size) {
        return cropped(pattern, boxOf(first, size));
      },
      Released());
  module.def(
      "combined",
      [](const Pattern& first, const Pattern& second, const std::string& mode) {
        return combined(first, second, session::chosen<Mode>(mode));
      },
      Released());
  module.def("have_same_cells", haveSameCells, Released());
  module.def("pattern_of", [](const py::buffer& points, int dimensions, const py::buffer& states,
                              const std::optional<Triple>& size) {
    const py::buffer_info rows = points.request();
    const py::buffer_info column = states.request();
    Pattern pattern =
        session::patternOfRows(itemsIn<std::int64_t>(rows), dimensions, itemsIn<State>(column));
    if (size) {
      pattern.grid =
          dimensions == 2 ? Grid::flat((*size)[0], (*size)[1]) : Grid::solid(pointOf(*size));
      pattern.position = pattern.grid->box().first;
    }
    return pattern;
  });

  universe.def("snapshot", [](Shared& shared) {
    return shared.briefly([](Universe& u) { return u.snapshot(); });
  });
  universe.def(
      "holding",
      [](const Shared& shared, const Pattern& pattern) {
        return std::make_unique<Shared>(Universe::from({pattern}, shared.resources()),
                                        shared.resources());
      },
      Released());
  module.def("require_text", [](const std::string& format) { session::textType(format); });
  universe.def("paste", [](Shared& shared, const Pattern& pattern, const Triple& offset,
                           const std::string& mode) {
    shared.briefly(
        [&](Universe& u) { u.paste(pattern, pointOf(offset), session::chosen<Mode>(mode)); });
  });
  universe.def("list_cells",
               [](Shared& shared, bool neighbours, bool state, const py::buffer& rows) {
                 const py::buffer_info array = rows.request(true);
                 const std::span numbers = itemsIn<std::int64_t>(array);
                 shared.briefly([&](Universe& u) {
                   session::listCells(u, {u.grid().dimensions(), neighbours, state}, numbers);
                 });
               });
}

} // namespace petri::python
