#pragma once

#include "analysis/shape.h"
#include "kernel/kernel.h"

namespace petri {

/// Unbounded space for one small pattern after another, on one thread, with no allocation between.
class SmallUniverse {
public:
  static constexpr std::size_t maxTogether = 8;

  /// It steps `depth` generations at a time, or as many as suit it for 0.
  static std::unique_ptr<SmallUniverse> make(const Rule& rule, const kernel::Routines& routines,
                                             int depth);
  virtual ~SmallUniverse() = default;

  virtual int depth() const = 0;
  /// Where a pattern of that size should start, so as to touch the fewest tiles.
  virtual Point cornerFor(Point size) const = 0;
  /// Back to no cells, at an even generation.
  virtual void clear() = 0;
  virtual void add(ShapeView cells, Point offset) = 0;
  /// Adds a soup, as a `SoupMaker` gives it.
  virtual void addRows(std::span<const std::uint64_t> rows, Point size) = 0;
  virtual void remove(ShapeView cells) = 0;
  /// Returns the work done, in units that take about as long as a 2D tile's round.
  virtual std::int64_t step() = 0;
  /// How many are best stepped together.
  virtual std::size_t bestTogether() const { return 1; }
  /// Steps each, and adds to its work. This is one of them. They have one rule and depth, and have
  /// all taken an even number of steps, or all an odd one.
  virtual void stepTogether(std::span<SmallUniverse* const> all, std::span<std::int64_t> work) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      work[i] += all[i]->step();
    }
  }

  /// Whether every cell is as it was two steps ago.
  virtual bool isAsleep() const = 0;
  virtual std::int64_t population() const = 0;
  /// Of a fixed region that is about that box, or somewhat larger.
  virtual std::int64_t populationAround(const Box& box) const = 0;
  /// False if a cell has left `shapeSpace`.
  virtual bool read(Shape& cells) const = 0;
  /// At most the distance from a box to the nearest cell.
  virtual std::int64_t distanceTo(const Box& box) const = 0;
  /// Finds small changing groups of cells that have no other cell within `room`. It may miss some.
  virtual void findLoners(std::int64_t room, std::vector<Shape>& loners) const = 0;
};

} // namespace petri
