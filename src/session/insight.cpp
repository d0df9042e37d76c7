#include "session/insight.h"

#include <cmath>

#include "base/arithmetic.h"
#include "rule/lattice.h"
#include "rule/phases.h"

namespace petri::session {
namespace {

constexpr std::size_t maxNeighboursDrawn = 1000;
constexpr std::int64_t maxNeighboursRead = 1 << 20;

std::vector<Point> offsetsOf(const Universe& universe, Point cell) {
  const Rule& rule = universe.rule();
  if (std::pow(2 * rule.range() + 1, rule.dimensions()) > maxNeighboursRead) {
    throw Error(Subject::Other, "a cell has too many neighbours to inspect in this rule");
  }
  return neighboursAt(phaseOf(rule, phaseAt(universe.generation())), universe.grid(), cell);
}

/// An empty universe in the same phase, with room round its origin for a cell's neighbourhood.
Universe neighbourhoodLike(const Universe& universe) {
  const Rule stored = storedRule(universe.rule(), universe.grid());
  const Rule& phase = phaseOf(stored, phaseAt(universe.generation()));
  // Its corner is then an even place.
  const std::int64_t side = roundUp(2 * phase.range() + 4, 4);
  return {phase,
          phase.dimensions() == 2 ? Grid::flat(side, side, Edges::Dead)
                                  : Grid::solid({side, side, side}, Edges::Dead),
          {.threads = 1}};
}

} // namespace

std::optional<Insight> insightInto(const Universe& universe, Point cell) {
  if (!universe.grid().box().contains(cell)) {
    return std::nullopt;
  }
  const std::vector<Point> offsets = offsetsOf(universe, cell);
  Insight insight{cell, universe.get(cell)};
  // The engine itself steps a copy of the neighbourhood, so the answer cannot differ from its own.
  Universe copy = neighbourhoodLike(universe);
  const Point place = cell - universe.grid().box().first;
  const Point middle = place - roundedDown(place, latticeOf(universe.rule()));
  copy.set(middle, insight.state);
  for (const Point offset : offsets) {
    const State state = universe.get(cell + offset);
    copy.set(middle + offset, state);
    insight.liveNeighbours += state == 1 ? 1 : 0;
    if (offsets.size() <= maxNeighboursDrawn) {
      insight.around.push_back({offset, state == 1});
    }
  }
  copy.step();
  insight.next = copy.get(middle);
  return insight;
}

} // namespace petri::session
