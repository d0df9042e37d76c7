#include "pattern/transforms.h"

#include "pattern/tree_edits.h"
#include "petri/error.h"

namespace petri {

namespace {

/// How far the pattern's cells must move to be those of a tree that is centred on `treeOrigin`.
Point shiftOf(const Pattern& pattern, Point offset) {
  return offset + pattern.position.value_or(Point{}) - treeOrigin(2);
}

void requireMovable(const Cells& cells, Point shift) {
  if (const std::optional<Bounds> bounds = cells.bounds()) {
    bounds->box(); // These throw if a cell is too far away.
    bounds->movedBy(shift).box();
  }
}

} // namespace

void sendTree(const Pattern& pattern, Point offset, TreeSink& sink) {
  const Point shift = shiftOf(pattern, offset);
  const Quadtree* quadtree = pattern.cells->asQuadtree();
  if (quadtree != nullptr && quadtree->centre() + shift == Point{}) {
    quadtree->send(sink);
  } else if (pattern.cells->asTree() != nullptr) {
    treeOf(pattern, offset)->send(sink);
  } else {
    requireMovable(*pattern.cells, shift);
    sendRuns(*pattern.cells, shift, sink);
  }
}

std::shared_ptr<const Tree> treeOf(const Pattern& pattern, Point offset) {
  const Point shift = shiftOf(pattern, offset);
  const Tree* tree = pattern.cells->asTree();
  if (tree == nullptr) {
    return std::make_shared<Tree>(
        Tree::from([&](TreeSink& sink) { sendTree(pattern, offset, sink); }));
  }
  if (shift == Point{}) {
    return {pattern.cells, tree};
  }
  requireMovable(*tree, shift);
  return std::make_shared<Tree>(moved(*tree, shift));
}

std::shared_ptr<RunList> listOf(std::vector<Run> cells) {
  std::sort(cells.begin(), cells.end(),
            [](const Run& a, const Run& b) { return readsBefore(a.first, b.first); });
  auto list = std::make_shared<RunList>();
  list->append(cells);
  return list;
}

Pattern oriented(Pattern pattern, const Orientation& orientation) {
  if (pattern.dimensions == 2 && (orientation.axes[2] != 2 || orientation.flips[2])) {
    throw Error(Subject::Pattern, "a 2D pattern cannot be turned out of its plane");
  }
  const Point position = pattern.position.value_or(Point{});
  pattern.position = orientation(position) - orientation(Point{});
  pattern.declaredSize = orientation(Box{{}, pattern.declaredSize}).size;
  const BigInt population = pattern.cells->population();
  if (pattern.dimensions == 2 && population > fewCells) {
    const auto tree = treeOf({.cells = pattern.cells, .position = treeOrigin(2)});
    pattern.cells = std::make_shared<Tree>(oriented(*tree, orientation));
    return pattern;
  }
  if (population > 1 << 23) {
    throw Error(Subject::Pattern, "a 3D pattern of over 2^23 cells is too large to turn");
  }
  std::vector<Run> cells;
  pattern.cells->visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      for (std::int64_t x = 0; x < run.length; ++x) {
        cells.push_back({orientation(run.first + Point{x}), 1, run.state});
      }
    }
  });
  pattern.cells = listOf(std::move(cells));
  return pattern;
}

} // namespace petri
