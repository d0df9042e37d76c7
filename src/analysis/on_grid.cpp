#include "analysis/on_grid.h"

#include <fmt/format.h>

#include "analysis/measures.h"
#include "analysis/objects.h"
#include "universe/values.h"

namespace petri {
namespace {

/// The budget is of generations on a grid of this many cells. A larger grid gets fewer.
constexpr double cellsOfBudget = 1 << 22;
/// Wide rules and tables take about this much longer for a cell.
constexpr double costOfOtherRules = 30;
constexpr std::int64_t maxCellsMeasured = 1 << 22;
constexpr std::int64_t maxCellsListed = 100'000;

std::string inWords(const Grid& grid) {
  constexpr std::array edges{"torus",        "plane",         "Klein bottle",
                             "Klein bottle", "cross-surface", "sphere"};
  const bool isBox = grid.dimensions() == 3 && grid.edges() == Edges::Dead;
  return grid.sizeText() + " " + (isBox ? "box" : edges[static_cast<std::size_t>(grid.edges())]);
}

std::int64_t affordable(std::int64_t generations, const Pattern& pattern) {
  constexpr std::int64_t lengthOfEndlessAxis = 1 << 16;
  double cells = pattern.rule->family() == Rule::Family::Near ? 1 : costOfOtherRules;
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t side = pattern.grid->size()[axis];
    cells *= static_cast<double>(side > 0 ? side : lengthOfEndlessAxis);
  }
  return static_cast<std::int64_t>(static_cast<double>(generations) *
                                   std::min(1.0, cellsOfBudget / cells));
}

void measureOscillator(Universe& universe, Identity& identity) {
  if (!shapeSpace.contains(universe.grid().box()) ||
      universe.population() * *identity.period > maxCellsMeasured) {
    return;
  }
  Cycle cycle;
  for (std::int64_t generation = 0; generation < *identity.period; ++generation) {
    Shape& phase = cycle.phases.emplace_back();
    universe.visitCells(false, [&](std::span<const ListedCell> cells) {
      for (const ListedCell& cell : cells) {
        phase.push_back(cellAt(cell.place, cell.state));
      }
    });
    notePopulation(std::ssize(phase), identity);
    universe.step();
  }
  describeActivity(cycle, identity);
}

/// Only if every cell is in an object, which an agar's are not.
void listObjects(const Universe& universe, const Monitor& monitor, Identity& identity) {
  if (universe.rule().fillsEmptySpace() || !isStoredAsAnalysed(universe) ||
      universe.population() > maxCellsListed ||
      !shapeSpace.contains(widened(universe.grid().box(), 1000, universe.grid().dimensions()))) {
    return;
  }
  std::map<std::string, std::uint64_t> counts;
  for (const PlacedObject& object : objectsIn(universe, monitor)) {
    ++counts[object.apgcode];
  }
  if (!counts.contains("")) {
    identity.objects = findsOf(counts, universe.rule());
  }
}

} // namespace

bool touchesEdge(const Pattern& pattern) {
  const std::optional<Bounds> bounds = pattern.cells->bounds();
  if (!bounds) {
    return false;
  }
  const Box around = widened(bounds->movedBy(*placed(pattern).position).box(),
                             pattern.rule->range(), pattern.dimensions);
  return !pattern.grid->box().contains(around);
}

Identity identifyOnGrid(const Pattern& pattern, std::int64_t generations, bool inFull,
                        const Monitor& monitor) {
  Identity identity{.rule = *pattern.rule, .isOnGrid = true};
  const std::int64_t allowed = affordable(generations, pattern);
  identity.reason = fmt::format("it showed no period in {} generations on its grid", allowed);
  identity.onGrid = {inWords(*pattern.grid)};
  if (allowed < std::min<std::int64_t>(generations, 100)) {
    identity.reason = "its grid is too large to run for long";
    return identity;
  }
  Universe universe({.pattern = pattern}, {.threads = 1});
  const std::optional<Settling> settling = universe.settle(allowed, {.stop = monitor.stop});
  if (!settling) {
    identity.reason = monitor.isStopped() ? "it was stopped" : identity.reason;
    return identity;
  }
  identity.reason.clear();
  const std::int64_t lifespan = *(settling->generation - pattern.generation).toInt64();
  if (lifespan == 0 && universe.population() == 0 && settling->period == 1) {
    identity.kind = Kind::Empty;
  } else if (lifespan == 0) {
    const Kind kind = settling->period == 1 ? Kind::StillLife : Kind::Oscillator;
    describeMotion(kind, settling->period, {}, identity);
    if (inFull) {
      measureOscillator(universe, identity);
    }
  } else {
    identity.lifespan = lifespan;
    identity.finalPopulation = universe.population().toInt64();
    const bool isDead = identity.finalPopulation == 0 && settling->period == 1;
    identity.kind = isDead ? Kind::Dies : Kind::Settles;
    identity.period = isDead ? std::nullopt : std::optional(settling->period);
    if (inFull) {
      listObjects(universe, monitor, identity);
    }
  }
  identity.onGrid = {identity.onGrid->grid, identity.kind, identity.lifespan, identity.period};
  return identity;
}

} // namespace petri
