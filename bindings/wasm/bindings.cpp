// Session for JavaScript. web/src/worker/engine.ts declares the same shapes.

#include <emscripten/bind.h>

#include "session.h"

namespace petri::app {
namespace {

using emscripten::val;

std::optional<std::string> textAt(const val& object, const char* key) {
  const val value = object[key];
  return value.isUndefined() ? std::nullopt : std::optional(value.as<std::string>());
}

Point pointAt(const val& object, const char* key, std::int64_t z) {
  return {object[key]["x"].as<int>(), object[key]["y"].as<int>(), z};
}

template <class List> val arrayOf(const List& items) {
  val array = val::array();
  for (const auto& item : items) {
    array.call<void>("push", item);
  }
  return array;
}

/// A copy, since a view would be spoilt when memory grows.
template <class T> val typedArrayOf(std::span<const T> items) {
  return val(emscripten::typed_memory_view(items.size(), items.data())).call<val>("slice");
}

Start startOf(const val& request) {
  Start start{std::nullopt,
              textAt(request, "rule"),
              textAt(request, "size"),
              textAt(request, "edges"),
              textAt(request, "fill"),
              textAt(request, "seed"),
              textAt(request, "soup")};
  if (const auto file = textAt(request, "file")) {
    start.pattern =
        readPattern(*file, textAt(request, "fileName").value_or("pattern"), Session::memory);
  } else if (const auto name = textAt(request, "pattern")) {
    start.pattern = builtInPattern(*name);
  }
  return start;
}

void perform(Session& session, const val& edit) {
  const auto type = edit["type"].as<std::string>();
  if (type == "open") {
    session.open(startOf(edit["start"]));
  } else if (type == "screen") {
    session.setScreen({pointAt(edit, "forSoup", 1), pointAt(edit, "forPattern", 1)});
  } else if (type == "rule") {
    session.setRule(edit["text"].as<std::string>());
  } else if (type == "counts") {
    session.setCounts(emscripten::vecFromJSArray<int>(edit["birth"]),
                      emscripten::vecFromJSArray<int>(edit["survival"]));
  } else if (type == "size") {
    session.setSize(edit["text"].as<std::string>());
  } else if (type == "edges") {
    session.setEdges(edit["dead"].as<bool>() ? Edges::Dead : Edges::Wrap);
  } else if (type == "threads") {
    session.setThreads(edit["count"].as<int>());
  } else if (type == "randomise") {
    session.randomise(edit["fill"].as<double>(), edit["seed"].as<std::uint32_t>());
  } else if (type == "clear") {
    session.clear();
  } else if (type == "stroke") {
    session.stroke(pointAt(edit, "from", 0), pointAt(edit, "to", 0), edit["state"].as<State>());
  }
}

/// Null, or the problem that stopped the action.
template <class Action> val guarded(Action action) {
  val problem = val::object();
  try {
    action();
    return val::null();
  } catch (const Error& error) {
    constexpr std::array subjects{"pattern", "rule",  "size",  "fill",
                                  "seed",    "other", "other", "other"};
    problem.set("subject", std::string(subjects[static_cast<std::size_t>(error.subject())]));
    problem.set("message", std::string(error.what()));
  } catch (const std::bad_alloc&) {
    problem.set("subject", std::string("other"));
    problem.set("message", std::string("the browser has no more memory"));
  }
  return problem;
}

val apply(Session& session, const val& edit) {
  return guarded([&] { perform(session, edit); });
}

val advance(Session& session, double generations, bool watched) {
  return guarded([&] { session.advance(static_cast<std::int64_t>(generations), watched); });
}

val describe(const Session& session) {
  const Universe& universe = session.universe();
  const Rule& rule = universe.rule();
  const Grid& grid = universe.grid();
  const bool plain = grid.isBounded() ? grid.edges() == Edges::Dead ||
                                            (grid.edges() == Edges::Wrap && grid.shift() == Point{})
                                      : grid.suffix().empty();
  std::vector<std::uint8_t> palette;
  for (const Colour colour : paletteFor(rule)) {
    palette.insert(palette.end(), {colour.red, colour.green, colour.blue, 0xff});
  }
  val world = val::object();
  world.set("dimensions", grid.dimensions());
  world.set("rule", rule.text() + (plain ? "" : grid.suffix()));
  world.set("neighbours", static_cast<int>(rule.neighbours().size()));
  world.set("totalistic", rule.isTotalistic());
  world.set("birth", arrayOf(rule.birth()));
  world.set("survival", arrayOf(rule.survival()));
  world.set("size", grid.sizeText());
  world.set("cells", static_cast<double>(grid.size().x * grid.size().y * grid.size().z));
  const auto [x, y, z] = session.extent();
  world.set("extent",
            arrayOf(std::array{static_cast<int>(x), static_cast<int>(y), static_cast<int>(z)}));
  world.set("edges", std::string(!plain ? "other" : grid.edges() == Edges::Dead ? "dead" : "wrap"));
  world.set("followsScreen", session.followsScreen());
  world.set("title", session.title());
  world.set("warnings", arrayOf(session.warnings()));
  world.set("threads", universe.threads());
  world.set("palette", typedArrayOf<std::uint8_t>(palette));
  if (const std::optional<Soup>& soup = universe.soup()) {
    world.set("fill", soup->fill);
    world.set("seed", std::to_string(soup->seed));
  }
  return world;
}

val frame(Session& session) {
  const Universe& universe = session.universe();
  val result = val::object();
  result.set("generation", universe.generation().toString());
  result.set("population", universe.population().toString());
  result.set("dimensions", universe.grid().dimensions());
  if (universe.grid().dimensions() == 2) {
    const Picture& picture = session.picture();
    result.set("width", picture.width());
    result.set("height", picture.height());
    result.set("shades", typedArrayOf(picture.shades()));
  } else {
    const Particles& particles = session.particles();
    result.set("points", typedArrayOf(particles.points()));
    result.set("states", typedArrayOf(particles.states()));
  }
  return result;
}

val presets() {
  val list = val::array();
  for (const NamedRule& named : namedRules()) {
    const Rule rule = Rule::parse(named.notation);
    val preset = val::object();
    preset.set("name", std::string(named.name));
    preset.set("rule", rule.text());
    preset.set("dimensions", rule.dimensions());
    preset.set("fill", named.fill);
    preset.set("soupSide", named.soupSide);
    list.call<void>("push", preset);
  }
  return list;
}

} // namespace

EMSCRIPTEN_BINDINGS(petri) {
  emscripten::class_<Session>("Session")
      .constructor<>()
      .function("apply", &apply)
      .function("advance", &advance)
      .function("describe", &describe)
      .function("frame", &frame);
  emscripten::function("presets", &presets);
}

} // namespace petri::app
