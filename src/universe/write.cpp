// Writing belongs to the formats, but an apgcode names a behaviour, which takes an engine to find.

#include <fmt/format.h>
#include <ostream>

#include "formats/formats.h"
#include "petri/universe.h"
#include "rule/phases.h"
#include "universe/noise.h"
#include "universe/values.h"

namespace petri {
namespace {

constexpr int maxPeriod = 2000;
constexpr std::int64_t maxSide = 500;

/// The live cells, counted from the box's first.
std::vector<Run> shapeOf(const Universe& universe, const Box& box) {
  std::vector<Run> cells;
  std::vector<State> row(box.size.x);
  for (std::int64_t y = 0; y < box.size.y; ++y) {
    universe.readRegion({box.first + Point{0, y}, {box.size.x, 1, 1}}, 0, row);
    for (std::int64_t x = 0; x < box.size.x; ++x) {
      if (row[x] != 0) {
        cells.push_back({{x, y}});
      }
    }
  }
  return cells;
}

void writeApgcode(std::ostream& out, Pattern pattern) {
  if (pattern.rule && pattern.rule->family() != Rule::Family::Near) {
    throw Error(Subject::Rule, "an apgcode is written only under a rule of range 1 that is no "
                               "table and knows no parity; identify gives that of any other");
  }
  const auto refuse = [] {
    throw Error(
        Subject::Pattern,
        fmt::format("only a two-state still life, oscillator or spaceship has an apgcode, and "
                    "this is none with a period of up to {} and a side of up to {}",
                    maxPeriod, maxSide));
  };
  const auto boxOf = [&](const std::optional<Bounds>& bounds) {
    const Box box = bounds ? bounds->box() : Box{};
    if (std::max(box.size.x, box.size.y) > maxSide) {
      refuse();
    }
    return box;
  };
  pattern.comments.clear(); // A script would paste during the run.
  pattern.position = Point{} - boxOf(pattern.cells->bounds()).first;
  Universe universe({.pattern = pattern, .size = "infinite"}, {.engine = "tiles", .threads = 1});
  const Box start = boxOf(universe.bounds());
  std::vector<std::vector<Run>> phases{shapeOf(universe, start)};
  // Under B0, odd generations may be stored inverted.
  const int stride = strideOf(universe.rule(), universe.grid());
  while (true) {
    universe.advance(stride);
    const Box box = boxOf(universe.bounds());
    std::vector<Run> shape = shapeOf(universe, box);
    if (universe.rule().states() > 2 || std::ssize(phases) * stride > maxPeriod) {
      refuse();
    }
    if (shape == phases[0]) {
      out << apgcodeOf(phases, std::ssize(phases) * stride, box.first != start.first,
                       symmetriesOf(universe.rule()), 2)
          << '\n';
      return;
    }
    phases.push_back(std::move(shape));
  }
}

} // namespace

std::vector<std::string> writePattern(std::ostream& out, const Pattern& pattern,
                                      const FileType& type) {
  if (pattern.noise) {
    Pattern plain = pattern;
    plain.noise.reset();
    plain.comments.push_back(commentOf(*pattern.noise));
    return writePattern(out, plain, type);
  }
  // Only RLE can leave a pattern's place on its grid unsaid.
  if (!pattern.position && pattern.grid && pattern.dimensions == 2 && type.format.name != "rle") {
    return writeFile(out, placed(pattern), type, writeApgcode);
  }
  return writeFile(out, pattern, type, writeApgcode);
}

} // namespace petri
