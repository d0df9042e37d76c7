// Analysis and experiments.

#include "conversions.h"

namespace petri::python {
namespace {

using Texts = std::vector<std::string>;

/// Work on so few cells, for so few generations, ends sooner than a thread would start.
constexpr int fewCellsToStudy = 300;
constexpr std::int64_t fewGenerations = 1024;

bool isSmall(Shared& shared) {
  return shared.briefly([](Universe& u) { return u.population() <= fewCellsToStudy; });
}

py::object identityOf(Shared& shared, std::int64_t generations) {
  const bool isUnbounded = shared.briefly(
      [](Universe& u) { return u.grid() == Grid::unbounded(u.grid().dimensions()); });
  if (isUnbounded && isSmall(shared)) {
    const Identity identity = shared.briefly(
        [&](Universe& u) { return identify(u.snapshot(), std::min(generations, fewGenerations)); });
    if (identity.kind != Kind::Unknown) {
      return objectOf(session::toValue(identity));
    }
  }
  return objectOf(shared.atLength([&](Universe& u, const Monitor& monitor) {
    return session::toValue(identify(u.snapshot(), generations, monitor));
  }));
}

py::object objectsOf(Shared& shared, const std::optional<Pattern>& sought) {
  const auto work = [&](Universe& u, const Monitor& monitor) {
    return session::toValue(sought ? findIn(u, *sought, monitor) : objectsIn(u, monitor));
  };
  return objectOf(isSmall(shared) ? shared.briefly([&](Universe& u) { return work(u, {}); })
                                  : shared.atLength(work));
}

/// The result, and its haul if the soups are Catagolue's.
py::tuple census(const std::string& rule, const std::string& symmetry, std::uint64_t seed, int side,
                 std::optional<double> fill, const std::string& root, std::uint64_t soups,
                 int threads) {
  const int percent = fill ? session::percentOf(*fill) : 0;
  const auto [result, haul] = runInterruptibly([&](const Monitor& monitor) {
    Census counter({Rule::parse(rule), symmetry, seed, side, percent, root}, {.threads = threads});
    counter.run(soups, monitor);
    return std::pair(session::toValue(counter), root.empty() ? "" : counter.haul());
  });
  return py::make_tuple(objectOf(result), haul);
}

py::object searchFor(const std::string& goal, const std::optional<Pattern>& target,
                     const py::kwargs& options) {
  const Search sought = session::searchOf(
      {.goal = session::chosen<Search::Goal>(goal),
       .period = options["period"].cast<int>(),
       .target = target,
       .margin = options["margin"].cast<int>(),
       .symmetry = options["symmetry"].cast<std::string>(),
       .templateText = options["template"].cast<Text>(),
       .maxPopulation = options["max_population"].cast<std::optional<std::int64_t>>(),
       .smallest = options["smallest"].cast<bool>(),
       .all = options["all"].cast<bool>(),
       .several = options["several"].cast<bool>(),
       .seed = options["seed"].cast<std::uint64_t>()},
      options["rule"].cast<Text>(), options["box"].cast<Text>(),
      options["move"].cast<std::vector<std::int64_t>>());
  const auto timeout = options["timeout"].cast<std::optional<double>>();
  const Resources resources{.threads = options["threads"].cast<int>(),
                            .memory = options["memory"].cast<std::uint64_t>()};
  return objectOf(runInterruptibly([&](Monitor monitor) {
    monitor.seconds = timeout;
    return session::toValue(search(sought, resources, monitor));
  }));
}

py::tuple measure(Shared& shared, const py::int_& generations, const py::int_& every, bool plots) {
  const BigInt total = countOf(generations);
  const BigInt stride = countOf(every);
  const auto [rows, plot] = shared.atLength([&](Universe& u, const Monitor& monitor) {
    const std::vector<Measurement> run = session::measureRun(u, total, stride, monitor);
    return std::pair(session::toValue(run), plots ? session::plotOf(run, u.ruleText()) : "");
  });
  return py::make_tuple(objectOf(rows), plot);
}

std::unique_ptr<Sweep> makeSweep(const std::array<Texts, 5>& lists, const Text& edges,
                                 std::uint64_t seeds, std::uint64_t seed, std::int64_t generations,
                                 const Texts& folders, int threads) {
  const auto& [rules, sizes, fills, noises, updateRates] = lists;
  return std::make_unique<Sweep>(SweepOptions{rules, sizes, edges, fills, noises, updateRates,
                                              seeds, seed, generations, finderIn(folders)},
                                 Resources{.threads = threads});
}

void stepGrids(const std::string& rule, int dimensions, const Triple& size, const py::buffer& from,
               const py::buffer& to, std::int64_t generations, int threads) {
  const py::buffer_info given = from.request();
  const py::buffer_info result = to.request(true);
  const std::span source = itemsIn<State>(given);
  const std::span target = itemsIn<State>(result);
  const Rule parsed = Rule::parse(rule, dimensions);
  const auto work = [&](const Monitor& monitor) {
    stepMany(parsed, pointOf(size), source, target, generations, {.threads = threads}, monitor);
  };
  constexpr double fewCellSteps = 1 << 28;
  if (parsed.range() > 1 ||
      static_cast<double>(source.size()) * static_cast<double>(generations) > fewCellSteps) {
    runInterruptibly(work);
  } else {
    const py::gil_scoped_release released;
    work({});
  }
}

} // namespace

void bindStudies(py::module_& module, py::class_<Shared>& universe) {
  universe.def("identify", identityOf).def("objects", objectsOf).def("measure", measure);
  universe.def("settle", [](Shared& shared, const py::int_& generations) {
    const BigInt limit = countOf(generations);
    return objectOf(shared.atLength([&](Universe& u, const Monitor& monitor) {
      return session::toValue(u.settle(limit, monitor));
    }));
  });
  universe.def("box_of_history", [](Shared& shared, std::int64_t frames, const py::int_& step) {
    const BigInt stride = countOf(step);
    const Box box = shared.atLength([&](Universe& u, const Monitor& monitor) {
      return boxOfHistory(u, frames, stride, monitor);
    });
    return py::make_tuple(tupleOf(box.first), tupleOf(box.size));
  });
  universe.def("read_history", [](Shared& shared, const Triple& first, const Triple& size,
                                  const py::int_& step, const py::buffer& states) {
    const BigInt stride = countOf(step);
    const py::buffer_info array = states.request(true);
    const std::span all = itemsIn<State>(array);
    shared.atLength([&](Universe& u, const Monitor& monitor) {
      readHistory(u, boxOf(first, size), all, stride, monitor);
    });
  });

  module.def("census", census).def("step_many", stepGrids);
  module.def("search", searchFor);
  module.def("explore", [](const Texts& rules, int count, int dimensions, std::uint64_t seed,
                           int threads) {
    return objectOf(runInterruptibly([&](const Monitor& monitor) {
      return session::toValue(
          rules.empty() ? explore(dimensions, count, seed, {.threads = threads}, monitor)
                        : explore(session::rulesIn(rules), seed, {.threads = threads}, monitor));
    }));
  });
  py::class_<Sweep>(module, "Sweep")
      .def(py::init(&makeSweep))
      .def("run",
           [](Sweep& sweep) {
             runInterruptibly([&](const Monitor& monitor) { sweep.run(monitor); });
           })
      .def("rows",
           [](const Sweep& sweep) { return objectOf(session::toValue(session::rowsOf(sweep))); })
      .def("plot", [](const Sweep& sweep) { return session::plotOf(sweep); })
      .def("checkpoint", &Sweep::checkpoint)
      .def("resume", &Sweep::resume);
}

} // namespace petri::python
