// Edits of whole boxes. A few cells go through the engine as runs. For many, in unbounded 2D space,
// the universe is taken out as a tree, edited as one, and put back, so it is never flattened.
// Either way an edit is made whole or not at all.

#include <fmt/format.h>
#include <numeric>

#include "base/boxes.h"
#include "pattern/transforms.h"
#include "universe/setup.h"
#include "universe/values.h"
#include "universe/world.h"

namespace petri {
namespace {

void requireWithin(const Grid& grid, const Box& box) {
  const Box all = grid.box();
  const auto fits = [&](int axis) {
    return box.size[axis] > 0 && box.size[axis] <= all.last()[axis] - box.first[axis] + 1;
  };
  if (!(all.contains(box.first) && fits(0) && fits(1) && fits(2))) {
    throw Error(Subject::Size, "a box must hold a cell and lie within the grid");
  }
}

bool isSmall(const Box& box) { return volumeOf(box) <= fewCells; }

/// Null unless the engine has its cells as one.
std::shared_ptr<const Tree> ownTree(const World& world) {
  return world.engine->abilities().savesTree ? treeOf(world.snapshot()) : nullptr;
}

Box withinTree(const Box& box) { return {box.first - treeOrigin(2), box.size}; }

/// Cells whose listing cannot fail half-way, as a tree's can. An engine whose writes cannot fail
/// has no way to undo them.
std::shared_ptr<const Cells> listed(const Cells& cells, const MemoryBudget& budget) {
  auto list = std::make_shared<RunList>();
  cells.visitRuns([&](std::span<const Run> runs) {
    list->append(runs);
    if (list->bytes() > budget.limit()) {
      throw OutOfRoom(budget);
    }
  });
  return list;
}

std::shared_ptr<RunList> readWithin(const Engine& engine, const Box& box) {
  if (!isSmall(box)) {
    return listWithin(engine, box);
  }
  auto list = std::make_shared<RunList>();
  std::vector<State> states(box.size.x);
  for (std::int64_t row = 0; row < box.size.y * box.size.z; ++row) {
    const Point first = rowStart(box, row);
    engine.readRow(first, states);
    for (std::int64_t x = 0; x < box.size.x; ++x) {
      if (states[x] != 0) {
        list->append({first + Point{x}, 1, states[x]});
      }
    }
  }
  return list;
}

void kill(const Cells& cells, Point offset, Engine& engine) {
  cells.visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      engine.write(std::array{Run{run.first, run.length, 0}}, offset);
    }
  });
}

} // namespace

Pattern Universe::copy(const Box& box) const {
  requireWithin(grid(), box);
  Pattern pattern{.dimensions = grid().dimensions(), .position = Point{}, .rule = rule()};
  if (const auto tree = isSmall(box) ? nullptr : ownTree(impl_->world)) {
    pattern.cells = std::make_shared<Tree>(clipped(*tree, withinTree(box), true));
    pattern.position = treeOrigin(2);
  } else {
    pattern.cells = readWithin(*impl_->world.engine, box);
  }
  return pattern;
}

void Universe::erase(const Box& box) {
  requireWithin(grid(), box);
  Engine& engine = *impl_->world.engine;
  if (grid().isBounded()) {
    engine.fill(box, {.fill = 0});
  } else if (const auto tree = isSmall(box) ? nullptr : ownTree(impl_->world)) {
    impl_->replaceCells(std::make_shared<Tree>(clipped(*tree, withinTree(box), false)));
  } else {
    const std::shared_ptr<RunList> living = readWithin(engine, box);
    engine.edit(std::nullopt, [&] { kill(*living, {}, engine); });
  }
}

void Universe::writeRegion(const Box& box, std::span<const State> states) {
  requireWithin(grid(), box);
  if (volumeOf(box) != 1.0 * states.size()) {
    throw Error(Subject::Size, "a region must have one state for each of its cells");
  }
  requireState(rule(), std::reduce(states.begin(), states.end(), State{0},
                                   [](State a, State b) { return std::max(a, b); }));
  Engine& engine = *impl_->world.engine;
  const RunVisitor write = [&](std::span<const Run> runs) { engine.write(runs, box.first); };
  engine.edit(box, [&] {
    RunBatcher batcher(write);
    for (std::int64_t row = 0; row < box.size.y * box.size.z; ++row) {
      const Point first{0, row % box.size.y, row / box.size.y};
      batcher.add({first, box.size.x, 0});
      batcher.addRow(first, states.subspan(row * box.size.x, box.size.x));
    }
    batcher.flush();
  });
}

void Universe::paste(const Pattern& pattern, Point offset, Mode mode) {
  if (pattern.dimensions > grid().dimensions()) {
    throw Error(Subject::Pattern, "a 3D pattern cannot go into a 2D universe");
  }
  const bool coversGrid = mode != Mode::Or && pattern.grid && pattern.grid->isBounded();
  const Point position = (coversGrid ? placed(pattern) : pattern).position.value_or(Point{});
  const std::optional<Bounds> own = pattern.cells->bounds();
  if (!own && !coversGrid) {
    return;
  }
  requireState(rule(), pattern.cells->highestState());
  if (coversGrid && own && !pattern.grid->box().contains(own->movedBy(position).box())) {
    throw Error(Subject::Pattern, "the pattern has cells outside its own grid");
  }
  const Box box =
      (coversGrid ? Bounds::of(pattern.grid->box()) : own->movedBy(position)).movedBy(offset).box();
  requireOnGrid(grid(), Bounds::of(box));

  Pattern added{.cells = pattern.cells, .position = position + offset};
  std::optional<Pattern> replaced;
  if (mode != Mode::Or) {
    replaced = copy(box);
    added = blended(*replaced, added, blendOf(mode));
  }
  if (grid() == Grid() && (needsTree(added) || (replaced && needsTree(*replaced)))) {
    std::shared_ptr<const Tree> kept = treeOf(impl_->world.current());
    kept = replaced ? std::make_shared<Tree>(clipped(*kept, withinTree(box), false)) : kept;
    impl_->replaceCells(std::make_shared<Tree>(blended(*kept, *treeOf(added), blendOf(Mode::Or))));
    return;
  }
  Engine& engine = *impl_->world.engine;
  if (added.cells->asTree() != nullptr) {
    added.cells = listed(*added.cells, *impl_->world.budget);
  }
  const RunVisitor write = [&](std::span<const Run> runs) { engine.write(runs, *added.position); };
  engine.edit(box, [&] {
    if (replaced) {
      kill(*replaced->cells, *replaced->position, engine);
    }
    added.cells->visitRuns(write);
  });
}

void Universe::fill(const Soup& soup, const std::optional<Box>& box) {
  if (!(soup.fill >= 0 && soup.fill <= 1)) { // NOLINT(readability-simplify-boolean-expr): NaN
    throw Error(Subject::Fill, "a fill is from 0 to 1");
  }
  if (!box && !grid().isBounded()) {
    throw Error(Subject::Size, "a soup on an endless grid needs a box");
  }
  const Box filled = box.value_or(grid().box());
  requireWithin(grid(), filled);
  Engine& engine = *impl_->world.engine;
  engine.edit(filled, [&] { engine.fill(filled, soup); });
}

} // namespace petri
