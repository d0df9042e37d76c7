#include "session/insight.h"

#include "rule/parts.h"

namespace petri::session {
namespace {

constexpr std::size_t maxNeighboursDrawn = 1000;
constexpr std::int64_t maxNeighboursRead = 1 << 20;

std::vector<Point> offsetsOf(const Rule& rule) {
  const WideRule* wide = RuleParts::wide(rule);
  if (wide == nullptr) {
    return rule.neighbours();
  }
  if (wide->size() > maxNeighboursRead) {
    throw Error(Subject::Other, "a cell has too many neighbours to inspect in this rule");
  }
  std::vector<Point> offsets;
  wide->forEachOffset([&](Point offset) { offsets.push_back(offset); });
  std::erase(offsets, Point{});
  return offsets;
}

/// An empty universe that just holds one cell's neighbourhood.
Universe neighbourhoodLike(const Universe& universe) {
  const Rule& rule = universe.rule();
  if (rule.fillsEmptySpace() && !universe.grid().isBounded()) {
    Universe space(rule, Grid::unbounded(rule.dimensions()), {.threads = 1});
    space.advance(universe.generation().remainder(2)); // Under B0, odd generations differ.
    return space;
  }
  const std::int64_t side = 2 * rule.range() + 1;
  return {rule,
          rule.dimensions() == 2 ? Grid::flat(side, side, Edges::Dead)
                                 : Grid::solid({side, side, side}, Edges::Dead),
          {.threads = 1}};
}

} // namespace

std::optional<Insight> insightInto(const Universe& universe, Point cell) {
  if (!universe.grid().box().contains(cell)) {
    return std::nullopt;
  }
  const std::vector<Point> offsets = offsetsOf(universe.rule());
  Insight insight{cell, universe.get(cell)};
  // The engine itself steps a copy of the neighbourhood, so the answer cannot differ from its own.
  Universe copy = neighbourhoodLike(universe);
  copy.set({}, insight.state);
  for (const Point offset : offsets) {
    const State state = universe.get(cell + offset);
    copy.set(offset, state);
    insight.liveNeighbours += state == 1 ? 1 : 0;
    if (offsets.size() <= maxNeighboursDrawn) {
      insight.around.push_back({offset, state == 1});
    }
  }
  copy.step();
  insight.next = copy.get({});
  return insight;
}

} // namespace petri::session
