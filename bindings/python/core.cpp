// The library as petri/_core.pyi declares it. The package's Python gives it its public form.

#include <ostream>
#include <pybind11/stl.h>

#include "interruptible.h"
#include "session/results.h"

namespace py = pybind11;

namespace petri::python {
namespace {

using Triple = std::array<std::int64_t, 3>;
using Text = std::optional<std::string>;

Point pointOf(const Triple& triple) { return {triple[0], triple[1], triple[2]}; }
Box boxOf(const Triple& first, const Triple& size) { return {pointOf(first), pointOf(size)}; }
py::tuple tupleOf(Point point) { return py::make_tuple(point.x, point.y, point.z); }
py::int_ intOf(const BigInt& number) { return {py::str(number.toString())}; }

py::tuple tupleOf(const std::array<BigInt, 3>& point) {
  return py::make_tuple(intOf(point[0]), intOf(point[1]), intOf(point[2]));
}

BigInt countOf(const py::handle& number) {
  if (const std::optional<BigInt> count = BigInt::parse(std::string(py::str(number)))) {
    return *count;
  }
  throw Error(Subject::Generations, "the limit is 2^4000 generations");
}

/// Arrays come by the buffer protocol and not NumPy's own, so one build serves every NumPy.
std::span<State> statesIn(const py::buffer_info& array) {
  if (array.itemsize != 1 || PyBuffer_IsContiguous(array.view(), 'C') == 0) {
    throw py::type_error("expected a contiguous array of bytes");
  }
  return {static_cast<State*>(array.ptr), static_cast<std::size_t>(array.size)};
}

/// Hands what is written to a Python file, taking the GIL for each piece. Python's signal handlers
/// run then too, so Ctrl-C stops a save.
class FileBuffer : public std::streambuf {
public:
  explicit FileBuffer(const py::object& file) : write_(file.attr("write")) {
    setp(bytes_.data(), bytes_.data() + bytes_.size());
  }

  template <class Write> auto fill(Write write) {
    std::ostream out(this);
    out.exceptions(std::ios::badbit); // So that the file's own exception comes through.
    auto result = write(out);
    drain();
    return result;
  }

private:
  int_type overflow(int_type next) override {
    drain();
    return next == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(next));
  }

  void drain() {
    const py::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) {
      throw py::error_already_set();
    }
    write_(py::bytes(pbase(), pptr() - pbase()));
    setp(bytes_.data(), bytes_.data() + bytes_.size());
  }

  py::object write_;
  std::vector<char> bytes_ = std::vector<char>(1 << 16);
};

auto finderIn(const std::vector<std::string>& folders) {
  return [&folders](std::string_view name) { return Rule::fromFolders(name, folders); };
}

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

Shot shotOf(const py::dict& options) {
  const auto real = [&](const char* key) { return options[key].cast<double>(); };
  Shot shot{.look = {Theme::named(options["theme"].cast<std::string>()),
                     options["width"].cast<int>(), options["height"].cast<int>(), real("scale"),
                     real("yaw"), real("pitch"), options["by_age"].cast<bool>(),
                     options["plain"].cast<bool>()},
            .from = countOf(options["start"]),
            .step = countOf(options["step"]),
            .fps = real("fps"),
            .spin = real("spin")};
  if (!options["generations"].is_none()) {
    shot.generations = countOf(options["generations"]);
  }
  if (!options["view"].is_none()) {
    const auto [first, size] = options["view"].cast<std::pair<Triple, Triple>>();
    shot.view = boxOf(first, size);
  }
  return shot;
}

/// A record becomes the class of its name in petri/_results.py.
py::object objectOf(const session::Value& value) {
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

py::object identityOf(Shared& shared, std::int64_t generations) {
  return objectOf(shared.atLength([&](Universe& universe, const Monitor& monitor) {
    return session::toValue(identify(universe.snapshot(), generations, monitor));
  }));
}

py::object census(const std::string& rule, const std::string& symmetry, std::uint64_t seed,
                  int side, int percent, std::uint64_t soups, int threads) {
  return objectOf(runInterruptibly([&](const Monitor& monitor) {
    Census counter({Rule::parse(rule), symmetry, seed, side, percent}, {.threads = threads});
    counter.run(soups, monitor);
    return session::toValue(counter);
  }));
}

/// The edge at which Python's arguments are parsed. Each is named as in `Start`.
Setup setupOf(const std::optional<Pattern>& pattern, const py::dict& texts,
              const std::vector<std::string>& folders) {
  const auto text = [&](const char* name) {
    return texts.contains(name) && !texts[name].is_none() ? Text(py::str(texts[name])) : Text();
  };
  return Setup::parse({pattern, text("rule"), text("size"), text("edges"), text("fill"),
                       text("seed"), text("soup_size"), finderIn(folders)});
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
  fact(
      "seed", [](Universe& u) { return u.soup() ? std::optional(u.soup()->seed) : std::nullopt; },
      plain);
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
             const std::span all = statesIn(array);
             shared.briefly([&](Universe& u) { u.readRegion(boxOf(first, size), 0, all); });
           });
  type.def("write",
           [](Shared& shared, const Triple& first, const Triple& size, const py::buffer& states) {
             const py::buffer_info array = states.request();
             const std::span all = statesIn(array);
             shared.briefly([&](Universe& u) { u.writeRegion(boxOf(first, size), all); });
           });
  type.def("paste", [](Shared& shared, Shared& other, const Triple& offset) {
    const Pattern pattern = other.briefly([](Universe& u) { return u.snapshot(); });
    shared.briefly([&](Universe& u) { u.paste(pattern, pointOf(offset)); });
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
    return std::make_unique<Shared>(Universe::from(setup, {engine, threads, memory}));
  }));
  type.def("clone", [](Shared& shared) {
    return std::make_unique<Shared>(shared.briefly([](Universe& u) { return u.clone(); }));
  });
  type.def("step", step).def("identify", identityOf);
  type.def("save",
           [](Shared& shared, const py::object& file, const std::string& path, const Text& format) {
             FileBuffer buffer(file);
             const FileType fileType = FileType::forPath(path, format);
             return shared.briefly([&](Universe& u) {
               return buffer.fill([&](std::ostream& out) { return u.write(out, fileType); });
             });
           });
  type.def("save_all", [](Shared& shared, const py::object& file) {
    FileBuffer buffer(file);
    shared.briefly([&](Universe& u) {
      return buffer.fill([&](std::ostream& out) { return u.write(out, u.losslessType()); });
    });
  });
  type.def("render", [](Shared& shared, const py::object& file, const std::string& path,
                        const py::dict& options) {
    FileBuffer buffer(file);
    const Shot shot = shotOf(options);
    shared.atLength([&](Universe& universe, const Monitor& monitor) {
      buffer.fill(
          [&](std::ostream& out) { return render(universe, out, mediumFor(path), shot, monitor); });
    });
  });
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
  module.def("built_in_pattern", builtInPattern).def("largest_file", largestFile);
  module.def("pattern_names", [] {
    std::vector<std::string_view> names;
    for (const BuiltIn& entry : builtInPatterns()) {
      names.push_back(entry.name);
    }
    return names;
  });
  module.def("census", census);
  bindUniverse(module);
}

} // namespace petri::python
