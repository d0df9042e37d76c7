// The library as petri/_core.pyi declares it. The package's Python gives it its public form.

#include "conversions.h"

namespace petri::python {
namespace {

void step(Shared& shared, const py::int_& generations) {
  BigInt left = countOf(generations);
  // Most calls end sooner than a thread would start. One pass over a vast grid does not.
  left -= shared.briefly([&](Universe& universe) {
    const auto [x, y, z] = universe.grid().size();
    return 1.0 * x * y * z <= 1 << 28 ? universe.advance(left, {.seconds = 0.02}) : 0;
  });
  if (left != 0) {
    shared.atLength([&](Universe& u, const Monitor& monitor) { u.advance(left, monitor); });
  }
}

/// The edge at which Python's arguments are parsed. Each is named as in `Start`.
Setup setupOf(const std::optional<Pattern>& pattern, const py::dict& texts,
              const std::vector<std::string>& folders) {
  const auto text = [&](const char* name) {
    return texts.contains(name) && !texts[name].is_none() ? Text(py::str(texts[name])) : Text();
  };
  return Setup::parse({pattern, text("rule"), text("size"), text("edges"), text("fill"),
                       text("seed"), text("soup_size"), finderIn(folders), text("noise"),
                       text("update_rate")});
}

void bindFacts(py::class_<Shared>& type) {
  const auto fact = [&](const char* name, auto read, auto convert) {
    type.def(name, [=](Shared& shared) { return convert(shared.briefly(read)); });
  };
  const auto plain = [](auto value) { return value; };
  fact("generation", [](Universe& u) { return u.generation(); }, intOf);
  fact("population", [](Universe& u) { return u.population(); }, intOf);
  fact("rule", [](Universe& u) { return u.ruleText(); }, plain);
  fact("warnings", [](Universe& u) { return u.warnings(); }, plain);
  fact("dimensions", [](Universe& u) { return u.grid().dimensions(); }, plain);
  fact("engine", [](Universe& u) { return std::string(u.engineName()); }, plain);
  fact("seed", [](Universe& u) { return session::seedOf(u); }, plain);
  fact(
      "bounds", [](Universe& u) { return u.bounds(); },
      [](const std::optional<Bounds>& bounds) -> py::object {
        return bounds ? py::object(py::make_tuple(tupleOf(bounds->min), tupleOf(bounds->max)))
                      : py::none();
      });
  fact(
      "grid", [](Universe& u) { return u.grid(); },
      [](const Grid& grid) -> py::object {
        return grid.isBounded() ? py::object(tupleOf(grid.size())) : py::none();
      });
}

void bindCells(py::class_<Shared>& type) {
  type.def("get", [](Shared& shared, const Triple& cell) {
    return shared.briefly([&](Universe& u) { return u.get(pointOf(cell)); });
  });
  type.def("set", [](Shared& shared, const Triple& cell, State state) {
    shared.briefly([&](Universe& u) { u.set(pointOf(cell), state); });
  });
  type.def("read",
           [](Shared& shared, const Triple& first, const Triple& size, const py::buffer& states) {
             const py::buffer_info array = states.request(true);
             const std::span all = itemsIn<State>(array);
             shared.briefly([&](Universe& u) { u.readRegion(boxOf(first, size), 0, all); });
           });
  type.def("write",
           [](Shared& shared, const Triple& first, const Triple& size, const py::buffer& states) {
             const py::buffer_info array = states.request();
             const std::span all = itemsIn<State>(array);
             shared.briefly([&](Universe& u) { u.writeRegion(boxOf(first, size), all); });
           });
  type.def("erase", [](Shared& shared, const Triple& first, const Triple& size) {
    shared.briefly([&](Universe& u) { u.erase(boxOf(first, size)); });
  });
  type.def("clear", [](Shared& shared) { shared.briefly([](Universe& u) { u.clear(); }); });
}

void bindUniverse(py::module_& module) {
  py::class_<Shared> type(module, "Universe");
  type.def(py::init([](const std::optional<Pattern>& pattern, const py::dict& texts,
                       const std::string& engine, int threads, std::uint64_t memory,
                       const std::vector<std::string>& folders) {
    const Setup setup = setupOf(pattern, texts, folders);
    const py::gil_scoped_release released;
    const Resources resources{engine, threads, memory};
    return std::make_unique<Shared>(Universe::from(setup, resources), resources);
  }));
  type.def("clone", [](Shared& shared) {
    return std::make_unique<Shared>(shared.briefly([](Universe& u) { return u.clone(); }),
                                    shared.resources());
  });
  type.def("step", step);
  type.def("set_noise", [](Shared& shared, double flip, double updateRate, std::uint64_t seed) {
    shared.briefly([&](Universe& u) { u.setNoise({flip, updateRate, seed}); });
  });
  bindValues(module, type);
  bindStudies(module, type);
  bindOutput(type);
  bindFacts(type);
  bindCells(type);
}

} // namespace

PYBIND11_MODULE(_core, module) {
  py::register_exception<Error>(module, "Error", PyExc_ValueError).attr("__module__") = "petri";
  module.attr("version") = version();
  const py::class_<Pattern> pattern(module, "Pattern");
  module.def(
      "read_pattern",
      [](std::string_view bytes, const std::string& source, std::uint64_t memory,
         const std::string& format, const std::vector<std::string>& folders) {
        return readPattern(bytes, source, memory, {format, finderIn(folders)});
      },
      py::call_guard<py::gil_scoped_release>());
  module.def(
      "read_pattern_file",
      [](const std::string& path, std::uint64_t memory, const std::string& format,
         const std::vector<std::string>& folders) {
        return readPatternFile(path, memory, {format, finderIn(folders)});
      },
      py::call_guard<py::gil_scoped_release>());
  module.def("is_pattern_name", isPatternName);
  module.def("built_in_pattern", builtInPattern).def("largest_file", largestFile);
  module.def("pattern_names", [] {
    std::vector<std::string_view> names;
    for (const BuiltIn& entry : builtInPatterns()) {
      names.push_back(entry.name);
    }
    return names;
  });
  module.def("frame_name", session::frameName);
  bindUniverse(module);
}

} // namespace petri::python
