// To add a field to a result in every shell, add one line here, and build the target
// `update_types`. Python takes the fields in this order, so a new one goes last.

#include "session/results.h"

#include <fmt/format.h>
#include <sstream>

#include "base/streams.h"
#include "base/text.h"
#include "session/links.h"

namespace petri::session {

template <class T> struct Range {
  T min;
  T max;
};

template <class T> void describe(Fields& field, const Range<T>& range) {
  if constexpr (std::is_integral_v<T>) {
    field.begin("PopulationRange", "The least and the most cells.");
  } else if constexpr (std::is_same_v<T, std::string>) {
    field.begin("RuleRange",
                "The least and the greatest rule in which a pattern behaves the same.");
  } else {
    field.begin("Bounds", "The least and the greatest coordinates of the cells, inclusive.");
  }
  field("min", range.min);
  field("max", range.max);
}

/// Converts the value in an optional, if there is one.
template <class T, class Convert> auto mapped(const std::optional<T>& value, Convert convert) {
  return value ? std::optional(convert(*value)) : std::nullopt;
}

template <class Enum> Choices choicesUpTo(const char* type, Enum last) {
  Choices choices{type};
  for (int index = 0; index <= static_cast<int>(last); ++index) {
    choices.names.push_back(petri::nameOf(static_cast<Enum>(index)));
  }
  return choices;
}

Choices choicesOf(Tag<Kind> /*type*/) { return choicesUpTo("Kind", Kind::Unknown); }
Choices choicesOf(Tag<Growth> /*type*/) { return choicesUpTo("Growth", Growth::Other); }
Choices choicesOf(Tag<Temper> /*type*/) { return choicesUpTo("Temper", Temper::Lively); }

Range<std::vector<BigInt>> rangeOf(const Bounds& bounds, int dimensions) {
  return {{bounds.min.begin(), bounds.min.begin() + dimensions},
          {bounds.max.begin(), bounds.max.begin() + dimensions}};
}

std::optional<std::vector<std::int64_t>> coordinatesOf(const std::optional<Point>& move,
                                                       int dimensions) {
  return mapped(move, [&](Point point) {
    std::vector coordinates{point.x, point.y, point.z};
    coordinates.resize(dimensions);
    return coordinates;
  });
}

void describe(Fields& field, const Universe& universe) {
  const Grid& grid = universe.grid();
  const bool hasEdges = grid != Grid::unbounded(grid.dimensions());
  field.begin("Status", "Where a universe has got to.");
  field("generation", universe.generation());
  field("population", universe.population());
  field.evenIfNull("bounds", mapped(universe.bounds(), [&](const Bounds& bounds) {
                     return rangeOf(bounds, grid.dimensions());
                   }));
  field("rule", universe.ruleText());
  field("engine", universe.engineName());
  field("size", grid.sizeText());
  field.notPrinted("dimensions", grid.dimensions());
  field.unlessEmpty("edges", hasEdges ? nameOf(grid.edges()) : "");
  field.unlessEmpty("simd", universe.simdTarget());
  field("seed", mapped(seedOf(universe), [](std::uint64_t seed) { return BigInt(seed); }));
  field("fill", mapped(universe.soup(), [](const Soup& soup) { return soup.fill; }));
  field("noise", mapped(universe.noise(), [](const Noise& noise) { return noise.flip; }));
  field("updateRate",
        mapped(universe.noise(), [](const Noise& noise) { return noise.updateRate; }));
}

void describe(Fields& field, const Find& find) {
  field.begin("Find", "An object, and how many of it there are. A census's sample can be opened.");
  field("apgcode", find.apgcode);
  field.unlessEmpty("name", find.name);
  field("count", find.count);
  field.unlessEmpty("sample", find.sample);
  field.addedLater();
  // A haul does not say when a soup's run ended.
  const std::string replay = find.generation > 0
                                 ? fmt::format("petri run {} -g {}", find.sample, find.generation)
                                 : "petri identify " + find.sample;
  field.unlessEmpty("replay", find.sample.empty() ? "" : replay);
  field.unlessEmpty("catagolueCode", find.catagolueCode);
}

void describe(Fields& field, const Emission& emission) {
  field.begin("Emission", "What a gun or a puffer sends one way, or leaves, in each period.");
  field("apgcode", emission.apgcode);
  field.unlessEmpty("name", emission.name);
  field("count", emission.count);
  field.unlessEmpty("speed", emission.speed);
  field.unlessEmpty("direction", emission.direction);
}

void describe(Fields& field, const GridFate& fate) {
  field.begin("GridFate", "What becomes of a pattern on its own grid.");
  field("kind", fate.kind);
  field("lifespan", fate.lifespan);
  field("period", fate.period);
  field("grid", fate.grid);
}

void describe(Fields& field, const Identity& identity) {
  field.begin("Identity", "What a pattern is. What does not apply to its kind is absent or empty.");
  field("kind", identity.kind);
  field.unlessEmpty("apgcode", identity.apgcode);
  field.unlessEmpty("name", identity.name);
  field("period", identity.period);
  field("displacement", coordinatesOf(identity.displacement, identity.rule.dimensions()));
  field.unlessEmpty("speed", identity.speed);
  field("lifespan", identity.lifespan);
  field("finalPopulation", identity.finalPopulation);
  field("heat", identity.heat);
  field.unlessEmpty("objects", identity.objects);
  field.unlessEmpty("reason", identity.reason);
  field.addedLater();
  field("population", mapped(identity.population, [](const auto& ends) {
          return Range<std::int64_t>{ends[0], ends[1]};
        }));
  field("rule", identity.rule.text());
  field("rules", mapped(identity.rules, [](const auto& ends) {
          return Range<std::string>{ends[0].text(), ends[1].text()};
        }));
  field.unlessEmpty("emits", identity.emits);
  field("growth", identity.growth);
  field("growthRate", identity.growthRate);
  field("growthExponent", identity.growthExponent);
  field("mod", identity.mod);
  field.unlessEmpty("symmetry", identity.symmetry);
  field("rotor", identity.rotor);
  field("stator", identity.stator);
  field("volatility", identity.volatility);
  field("strictVolatility", identity.strictVolatility);
  field("temperature", identity.temperature);
  field("onGrid", identity.onGrid);
  field.unlessEmpty("grid", identity.isOnGrid ? identity.onGrid->grid : "");
  field.unlessEmpty("catagolueCode", identity.catagolueCode);
}

void describe(Fields& field, const PlacedObject& object) {
  field.begin("PlacedObject", "An object and its place. Cells that do not repeat have no apgcode.");
  field("apgcode", object.apgcode);
  field("name", object.name);
  field("bounds", rangeOf(Bounds::of(object.box), object.dimensions));
  field("population", object.population);
  field("period", object.period);
  field("displacement", coordinatesOf(object.displacement, object.dimensions));
}

void describe(Fields& field, const Measurement& measurement) {
  field.begin("Measurement",
              "One generation. The births and deaths are of the step that led to it.");
  field("generation", measurement.generation);
  field("population", measurement.population);
  field("births", measurement.births);
  field("deaths", measurement.deaths);
  field("density", measurement.density);
}

void describe(Fields& field, const Settling& settling) {
  field.begin("Settling", "The first generation whose cells come back, and how soon they do.");
  field("settledAt", settling.generation);
  field("period", settling.period);
}

void describeSettling(Fields& field, const std::optional<Settling>& settling) {
  field.evenIfNull("settledAt", mapped(settling, [](const Settling& at) { return at.generation; }));
  field.evenIfNull("period", mapped(settling, [](const Settling& at) { return at.period; }));
}

void describe(Fields& field, const SweepRow& row) {
  field.begin("SweepRow", "One run of a sweep, at its last generation.");
  field("rule", row.rule);
  field("size", row.size);
  field("edges", nameOf(row.edges));
  field("fill", row.fill);
  field("noise", row.noise.flip);
  field("updateRate", row.noise.updateRate);
  field("seed", BigInt(row.noise.seed));
  field("generation", BigInt(row.generation));
  field("population", BigInt(row.population));
  field("density", row.density);
  describeSettling(field, row.settling);
}

void describe(Fields& field, const LongLife& life) {
  field.begin("LongLife", "A soup that took long to settle.");
  field("lifespan", life.lifespan);
  field("sample", life.sample);
  field("replay", "petri identify " + life.sample);
}

void describe(Fields& field, const Census& census) {
  const Soups& soups = census.soups();
  field.begin("Census", "The objects that soups left, the commonest first.");
  field("rule", soups.rule.text());
  field("symmetry", soups.symmetry);
  field("seed", BigInt(soups.seed));
  field("soups", census.done());
  field("objects", census.finds());
  field.addedLater();
  field("side", soups.side);
  field("fill", soups.percent / 100.0);
  field("settled", census.settled());
  field("longestLived", census.longestLived());
  field.unlessEmpty("root", soups.root);
}

void describe(Fields& field, const Survey& survey) {
  field.begin("Survey", "What soups do under a rule.");
  field("rule", survey.rule.text());
  field("behaviour", survey.temper);
  field("soups", survey.soups);
  field.notPrinted("fill", survey.percent / 100.0);
  field("spaceships", survey.spaceships);
  field("oscillators", survey.oscillators);
  field("command", "petri serve " + survey.exhibit);
  field("link", linkTo(survey));
}

void describe(Fields& field, const Solution& solution) {
  field.begin("Solution", "A pattern that a search found.");
  field("population", solution.population);
  field("rle", textOf(solution));
  field("apgcode", solution.apgcode);
  field("name", solution.name);
  field("link", linkTo(solution));
}

void describe(Fields& field, const SearchResult& result) {
  const bool isFound = !result.solutions.empty();
  field.begin("SearchResult",
              "What a search found. The population and the RLE are its first solution's.");
  field("result", std::string(isFound ? "found" : result.isComplete ? "none" : "timeout"));
  field("complete", result.isComplete);
  field("scope", result.scope);
  field("population", isFound ? std::optional(result.solutions[0].population) : std::nullopt);
  field("rle", isFound ? std::optional(textOf(result.solutions[0])) : std::nullopt);
  field("solutions", result.solutions);
}

void describe(Fields& field, const BuiltIn& entry) {
  const Rule rule = Rule::parse(entry.rule);
  field.begin("BuiltIn", "An entry in the library of patterns.");
  field("name", entry.name);
  field("title", entry.title);
  field("discoverer", entry.discoverer);
  field("description", entry.description);
  field("behaviour", entry.behaviour);
  field("rule", rule.text());
  field.notPrinted("dimensions", rule.dimensions());
}

void describe(Fields& field, const NamedRule& named) {
  const Rule rule = Rule::parse(named.notation);
  field.begin("NamedRule", "A well-known rule, with a soup that shows it off.");
  field("name", named.name);
  field("rule", rule.text());
  field.notPrinted("dimensions", rule.dimensions());
  field.notPrinted("fill", named.fill);
  field.notPrinted("soupSide", named.soupSide);
}

void describe(Fields& field, const Gpu& gpu) {
  field.begin("Gpu");
  field("name", gpu.name);
  field("api", gpu.api);
  field("memory", gpu.memory);
  field("real", gpu.isReal);
}

Universe exampleOf(Tag<Universe> /*type*/) { return {Rule(), Grid(), {.threads = 1}}; }
Census exampleOf(Tag<Census> /*type*/) { return Census({}, {.threads = 1}); }
BuiltIn exampleOf(Tag<BuiltIn> /*type*/) { return builtInPatterns().front(); }
NamedRule exampleOf(Tag<NamedRule> /*type*/) { return namedRules().front(); }

std::optional<std::uint64_t> seedOf(const Universe& universe) {
  return universe.noise() ? universe.noise()->seed
                          : mapped(universe.soup(), [](const Soup& soup) { return soup.seed; });
}

std::string_view nameOf(Edges edges) {
  constexpr std::array names{"wrap", "dead", "klein", "klein", "cross-surface", "sphere"};
  return names[static_cast<std::size_t>(edges)];
}

std::string textOf(const Solution& solution) {
  std::ostringstream out = strictStream();
  if (solution.pattern.cells) {
    writePattern(out, solution.pattern, FileType::usual(solution.pattern.dimensions));
  }
  return out.str();
}

std::string forTerminal(std::string_view text) { return printable(text); }

} // namespace petri::session
