#include "pattern/transforms.h"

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

/// Merges two lists of runs that are in reading order.
class RunMerger {
public:
  RunMerger(const Pattern& over, Blend blend) : blend_(blend) {
    over.cells->visitRuns([&](std::span<const Run> runs) {
      for (const Run& run : runs) {
        over_.push_back({run.first + over.position.value_or(Point{}), run.length, run.state});
      }
    });
  }

  void add(Run under) {
    while (under.length > 0) {
      if (next_ == over_.size() ||
          !readsBefore(over_[next_].first, under.first + Point{under.length})) {
        take(under, under.length, blend_(under.state, 0));
        return;
      }
      Run& over = over_[next_];
      const Point gap = under.first - over.first;
      if (gap == Point{}) {
        const std::int64_t length = std::min(under.length, over.length);
        take(under, length, blend_(under.state, over.state));
        take(over, length, 0);
      } else if (readsBefore(under.first, over.first)) {
        take(under, -gap.x, blend_(under.state, 0));
      } else {
        const bool isSameRow = gap.y == 0 && gap.z == 0;
        take(over, isSameRow ? std::min(over.length, gap.x) : over.length, blend_(0, over.state));
      }
      next_ += over.length == 0 ? 1 : 0;
    }
  }

  std::shared_ptr<RunList> finish() {
    for (; next_ < over_.size(); ++next_) {
      take(over_[next_], over_[next_].length, blend_(0, over_[next_].state));
    }
    return list_;
  }

private:
  /// Takes cells off the front of a run, and gives them a state in the result.
  void take(Run& run, std::int64_t length, State state) {
    if (state != 0) {
      list_->append({run.first, length, state});
    }
    run.first.x += length;
    run.length -= length;
  }

  Blend blend_;
  std::vector<Run> over_;
  std::size_t next_ = 0;
  std::shared_ptr<RunList> list_ = std::make_shared<RunList>();
};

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

std::shared_ptr<RunList> listWithin(const Cells& cells, const Box& box) {
  auto list = std::make_shared<RunList>();
  cells.visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      if (const std::optional<Run> inside = clip(run, box)) {
        list->append(*inside);
      }
    }
  });
  return list;
}

bool needsTree(const Pattern& pattern) {
  const Tree* const tree = pattern.cells->asTree();
  constexpr int lastNearLevel = 60;
  return tree != nullptr && (tree->rootLevel() > lastNearLevel || tree->population() > fewCells);
}

Blend blendOf(Mode mode) {
  switch (mode) {
  case Mode::Or:
    return [](State under, State over) { return over != 0 ? over : under; };
  case Mode::And:
    return [](State under, State over) { return over != 0 ? under : State{0}; };
  case Mode::Xor:
    return
        [](State under, State over) -> State { return under != 0 && over != 0 ? 0 : under | over; };
  case Mode::Subtract:
    return [](State under, State over) { return over != 0 ? State{0} : under; };
  case Mode::Copy:
    break;
  }
  return [](State /*under*/, State over) { return over; };
}

Pattern blended(const Pattern& under, const Pattern& over, Blend blend) {
  if (under.dimensions == 2 && (needsTree(under) || needsTree(over))) {
    return {.cells = std::make_shared<Tree>(blended(*treeOf(under), *treeOf(over), blend)),
            .position = treeOrigin(2)};
  }
  RunMerger merger(over, blend);
  under.cells->visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      merger.add({run.first + under.position.value_or(Point{}), run.length, run.state});
    }
  });
  return {.cells = merger.finish(), .dimensions = under.dimensions, .position = Point{}};
}

Pattern oriented(Pattern pattern, const Orientation& orientation) {
  if (pattern.dimensions == 2 && (orientation.axes[2] != 2 || orientation.flips[2])) {
    throw Error(Subject::Pattern, "a 2D pattern cannot be turned out of its plane");
  }
  const Point position = pattern.position.value_or(Point{});
  pattern.position = orientation(position) - orientation(Point{});
  pattern.declaredSize = orientation(Box{{}, pattern.declaredSize}).size;
  const BigInt population = pattern.cells->population();
  if (pattern.dimensions == 2 && (population > fewCells || needsTree(pattern))) {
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
