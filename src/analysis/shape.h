#pragma once

// Analysis holds cells as sorted lists of words. A word is z, y, x and the state, highest first, so
// sorting gives reading order and moving a cell is one addition.

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <vector>

#include "base/boxes.h"
#include "base/unions.h"
#include "petri/pattern.h"
#include "rule/symmetry.h"

namespace petri {

using Cell = std::uint64_t;
using Shape = std::vector<Cell>;
using ShapeView = std::span<const Cell>;

/// Cells lie in here, so that the difference of any two fits too.
inline constexpr Box shapeSpace = Box::centred({1 << 19, 1 << 19, 1 << 12});

/// What to add to a cell to move it.
constexpr Cell shiftBy(Point offset) {
  return (static_cast<Cell>(offset.z) << 50) + (static_cast<Cell>(offset.y) << 29) +
         (static_cast<Cell>(offset.x) << 8);
}

inline constexpr Point cellBias{1 << 20, 1 << 20, 1 << 13};

constexpr Cell cellAt(Point place, State state = 0) { return shiftBy(place + cellBias) + state; }
constexpr State stateOf(Cell cell) { return static_cast<State>(cell); }
constexpr Cell withoutState(Cell cell) { return cell >> 8 << 8; }
constexpr Point placeOf(Cell cell) {
  const auto field = [&](int first, int bits) {
    return static_cast<std::int64_t>(cell >> first & ((1 << bits) - 1));
  };
  return Point{field(8, 21), field(29, 21), field(50, 14)} - cellBias;
}

/// There is at least one cell.
inline Box boxOf(ShapeView cells) {
  Point min = placeOf(cells.front());
  Point max = placeOf(cells.back());
  for (const Cell cell : cells) {
    const Point at = placeOf(cell);
    min = {std::min(min.x, at.x), std::min(min.y, at.y), min.z};
    max = {std::max(max.x, at.x), std::max(max.y, at.y), max.z};
  }
  return {min, max - min + Point{1, 1, 1}};
}

/// How many king's moves apart the nearest cells of two boxes are. At most 0 if they overlap.
constexpr std::int64_t distance(const Box& a, const Box& b) {
  const Point ahead = a.first - b.last();
  const Point behind = b.first - a.last();
  return std::max({ahead.x, ahead.y, ahead.z, behind.x, behind.y, behind.z});
}

inline Shape moved(ShapeView cells, Point offset) {
  Shape result(cells.begin(), cells.end());
  for (Cell& cell : result) {
    cell += shiftBy(offset);
  }
  return result;
}

inline Shape imageOf(ShapeView cells, const Symmetry& symmetry) {
  Shape image(cells.size());
  std::transform(cells.begin(), cells.end(), image.begin(),
                 [&](Cell cell) { return cellAt(symmetry(placeOf(cell)), stateOf(cell)); });
  std::sort(image.begin(), image.end());
  return image;
}

/// Whether one is the other, moved.
inline bool isSameShape(ShapeView a, ShapeView b) {
  const Cell shift = a.empty() || b.empty() ? 0 : withoutState(b[0]) - withoutState(a[0]);
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [&](Cell one, Cell other) { return one + shift == other; });
}

/// The same by a move that a rule on that lattice cannot tell.
inline bool isSameShape(ShapeView a, ShapeView b, Lattice lattice) {
  return isSameShape(a, b) && (a.empty() || isOn(lattice, placeOf(b[0]) - placeOf(a[0])));
}

inline std::vector<Run> runsOf(ShapeView cells) {
  std::vector<Run> runs(cells.size());
  std::transform(cells.begin(), cells.end(), runs.begin(),
                 [](Cell cell) { return Run{placeOf(cell), 1, stateOf(cell)}; });
  return runs;
}

inline void requireFitsShape(const Box& box) {
  if (!shapeSpace.contains(Box::centred(box.size + box.size))) {
    throw Error(Subject::Size, "cells that belong together may be 2^18 across, and 2^11 in depth");
  }
}

/// There is at least one cell. Each keeps the parity that it has when
/// the source's origin is at that position.
inline Shape centredShapeOf(const Cells& source, Point position = {},
                            Lattice lattice = Lattice::Cells) {
  const Box box = source.bounds()->box();
  requireFitsShape(box);
  const Point offset =
      roundedDown(Box::centred(box.size).first - box.first - position, lattice) + position;
  Shape cells;
  source.visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      for (std::int64_t x = 0; x < run.length; ++x) {
        cells.push_back(cellAt(run.first + Point{x} + offset, run.state));
      }
    }
  });
  return cells;
}

/// Gives the indices of each pair of cells, one from each shape, that are within `reach`.
template <class Visit>
void forEachNear(ShapeView a, ShapeView b, int reach, int dimensions, Visit visit) {
  const int depth = dimensions == 3 ? reach : 0;
  for (int z = -depth; z <= depth; ++z) {
    for (int y = -reach; y <= reach; ++y) {
      std::size_t first = 0;
      for (std::size_t i = 0; i < a.size(); ++i) {
        const Cell from = withoutState(a[i]) + shiftBy({-reach, y, z});
        while (first < b.size() && b[first] < from) {
          ++first;
        }
        for (std::size_t j = first; j < b.size() && b[j] < from + shiftBy({2 * reach + 1}); ++j) {
          visit(i, j);
        }
      }
    }
  }
}

} // namespace petri
