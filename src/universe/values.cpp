#include "universe/values.h"

#include <fmt/format.h>

#include "base/arithmetic.h"
#include "pattern/transforms.h"
#include "rule/notation.h"
#include "rule/symmetry.h"
#include "universe/setup.h"
#include "universe/world.h"

namespace petri {
namespace {

Grid gridOfPattern(const Pattern& pattern) {
  return pattern.grid.value_or(Grid::unbounded(pattern.dimensions));
}

/// The pattern with other cells, which are no longer what its name and comments were given for.
Pattern withCellsOf(const Pattern& cells, Pattern pattern) {
  pattern.cells = cells.cells;
  pattern.position = cells.position;
  pattern.declaredSize = {};
  pattern.name.clear();
  pattern.author.clear();
  pattern.comments.clear();
  return pattern;
}

void requireAxis(int axis, int dimensions) {
  if (axis < 0 || axis >= dimensions) {
    throw Error(Subject::Other,
                dimensions == 2 ? "in 2D an axis is x or y" : "an axis is x, y or z");
  }
}

/// False where the rule is known to treat the turned cells otherwise.
bool mayKeepBehaviour(const Rule& rule, const Orientation& orientation) {
  const bool isOnHexagons = rule.neighbourhood() == Neighbourhood::Hexagonal;
  if (latticeOf(rule) == Lattice::Triangles) {
    return orientation.axes == Orientation().axes;
  }
  if (!isOnHexagons &&
      (!rule.isKnown() || rule.family() != Rule::Family::Near || rule.isTotalistic())) {
    return true;
  }
  constexpr Point probe{1, 10, 100};
  const Point image = orientation(probe) - orientation(Point{});
  const std::vector<Symmetry> symmetries = symmetriesOf(rule);
  return std::any_of(symmetries.begin(), symmetries.end(),
                     [&](const Symmetry& symmetry) { return symmetry.linear(probe) == image; });
}

Pattern turned(const Pattern& pattern, const Orientation& orientation) {
  const Grid grid = gridOfPattern(pattern);
  if (!hasPlainSides(grid)) {
    throw Error(Subject::Size, "a grid whose edges are twisted or shifted cannot be turned");
  }
  Pattern result = oriented(placed(pattern), orientation);
  const Point size = orientation(Box{{}, grid.size()}).size;
  // An orientation keeps the corner of the origin's cell, and the middle of an odd side is its
  // centre.
  for (int axis = 0; axis < 3; ++axis) {
    const bool isAboutCell = size[axis] == 0 || size[axis] % 2 != 0;
    (*result.position)[axis] += orientation.flips[axis] && isAboutCell ? 1 : 0;
  }
  if (size != grid.size()) {
    result.grid = pattern.dimensions == 2 ? Grid::flat(size.x, size.y, grid.edges())
                                          : Grid::solid(size, grid.edges());
  }
  if (pattern.rule && !mayKeepBehaviour(*pattern.rule, orientation)) {
    result.warnings.emplace_back(
        "the rule lacks that symmetry, so the cells may now behave otherwise");
  }
  return result;
}

/// Brings back the cells that lie up to a side beyond the far end of an axis.
Pattern wrapped(const Pattern& pattern, const Box& grid, int axis) {
  Box within = Grid::unbounded(pattern.dimensions).box();
  within.first[axis] = grid.first[axis];
  within.size[axis] = grid.size[axis];
  Pattern back = pattern;
  (*back.position)[axis] -= grid.size[axis];
  const Pattern both = blended(cropped(pattern, within), cropped(back, within), blendOf(Mode::Or));
  back.cells = both.cells;
  back.position = both.position;
  return back;
}

} // namespace

Pattern placed(Pattern pattern) {
  if (!pattern.position) {
    pattern.position = pattern.grid ? ResolvedSetup({pattern}).offset : Point{};
  }
  return pattern;
}

void requireOnGrid(const Grid& grid, const Bounds& bounds) {
  if (!grid.box().contains(bounds.box())) {
    throw Error(Subject::Pattern,
                fmt::format("the pattern would reach beyond the {} grid", grid.sizeText()));
  }
}

Pattern patternOf(std::vector<Run> cells, int dimensions) {
  const Box space = Grid::unbounded(dimensions).box();
  for (const Run& run : cells) {
    if (run.length != 1 || !space.contains(run.first)) {
      throw Error(
          Subject::Pattern,
          fmt::format("each cell must be one place in {}D, within 2^60 of the origin", dimensions));
    }
  }
  const auto isEarlier = [](const Run& a, const Run& b) { return readsBefore(a.first, b.first); };
  if (!std::is_sorted(cells.begin(), cells.end(), isEarlier)) {
    std::stable_sort(cells.begin(), cells.end(), isEarlier);
  }
  const auto list = std::make_shared<RunList>();
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i].state != 0 && (i + 1 == cells.size() || cells[i + 1].first != cells[i].first)) {
      list->append(cells[i]);
    }
  }
  return {.cells = list, .dimensions = dimensions, .position = Point{}};
}

Pattern rotated(const Pattern& pattern, int degrees, int axis) {
  requireAxis(axis, 3);
  if (degrees % 90 != 0) {
    throw Error(Subject::Other,
                fmt::format("cells turn by a multiple of 90 degrees, and {} is none", degrees));
  }
  const int from = (axis + 1) % 3;
  const int to = (axis + 2) % 3;
  const std::int64_t quarters = floorMod(degrees / 90, 4);
  Orientation orientation;
  if (quarters % 2 != 0) {
    std::swap(orientation.axes[from], orientation.axes[to]);
  }
  orientation.flips[from] = quarters == 1 || quarters == 2;
  orientation.flips[to] = quarters >= 2;
  return turned(pattern, orientation);
}

Pattern flipped(const Pattern& pattern, int axis) {
  requireAxis(axis, pattern.dimensions);
  Orientation orientation;
  orientation.flips[axis] = true;
  return turned(pattern, orientation);
}

Pattern moved(const Pattern& pattern, Point offset) {
  const Grid grid = gridOfPattern(pattern);
  if (!Grid::unbounded(pattern.dimensions).box().contains(offset)) {
    throw Error(Subject::Other,
                fmt::format("a move must be in {}D, and by at most 2^60", pattern.dimensions));
  }
  Pattern result = placed(pattern);
  const bool wraps = grid.edges() == Edges::Wrap && hasPlainSides(grid);
  for (int axis = 0; axis < pattern.dimensions; ++axis) {
    if (wraps && grid.size()[axis] > 0 && offset[axis] != 0) {
      (*result.position)[axis] += floorMod(offset[axis], grid.size()[axis]);
      result = wrapped(result, grid.box(), axis);
    } else {
      (*result.position)[axis] += offset[axis];
    }
  }
  if (const std::optional<Bounds> bounds = result.cells->bounds()) {
    requireOnGrid(grid, bounds->movedBy(*result.position));
  } else {
    result.position = Point{};
  }
  if (pattern.rule && !isOn(latticeOf(*pattern.rule), offset)) {
    result.warnings.emplace_back(
        "the move changes the cells' parity, so they may now behave otherwise");
  }
  return result;
}

Pattern cropped(const Pattern& pattern, const Box& box) {
  const Box space = Grid::unbounded(pattern.dimensions).box();
  for (int axis = 0; axis < 3; ++axis) {
    if (box.size[axis] < 1 || box.size[axis] > space.size[axis] || !space.contains(box.first)) {
      throw Error(Subject::Size,
                  fmt::format("a box must be {}D, hold a cell and lie within 2^60 of the origin",
                              pattern.dimensions));
    }
  }
  Pattern cells = placed(pattern);
  if (needsTree(cells)) {
    const Box inTree{box.first - treeOrigin(2), common(box, space).size};
    cells.cells = std::make_shared<Tree>(clipped(*treeOf(cells), inTree, true));
    cells.position = treeOrigin(2);
  } else {
    cells.cells = listWithin(*cells.cells, {box.first - *cells.position, box.size});
  }
  return withCellsOf(cells, pattern);
}

Pattern combined(const Pattern& first, const Pattern& second, Mode mode) {
  if (first.dimensions != second.dimensions) {
    throw Error(Subject::Pattern, fmt::format("a {}D pattern cannot be combined with a {}D one",
                                              first.dimensions, second.dimensions));
  }
  Pattern result = withCellsOf(blended(placed(first), placed(second), blendOf(mode)), first);
  const Rule rule = first.rule.value_or(defaultRule(first.dimensions));
  requireState(rule, result.cells->highestState());
  const Grid grid = gridOfPattern(first);
  if (grid != Grid::unbounded(first.dimensions) && result.cells->bounds()) {
    requireOnGrid(grid, result.cells->bounds()->movedBy(*result.position));
  }
  if (second.rule && *second.rule != rule && mode != Mode::And && mode != Mode::Subtract) {
    result.warnings.push_back(fmt::format("cells for {} may behave otherwise in {}, which is kept",
                                          second.rule->text(), rule.text()));
  }
  return result;
}

bool haveSameCells(const Pattern& first, const Pattern& second) {
  const Blend difference = [](State a, State b) { return a == b ? State{0} : std::max(a, b); };
  return first.dimensions == second.dimensions &&
         first.cells->population() == second.cells->population() &&
         blended(placed(first), placed(second), difference).cells->population() == 0;
}

} // namespace petri
