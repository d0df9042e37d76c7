#pragma once

#include "analysis/separator.h"

namespace petri {

/// Cells that are still at work, sorted as far as they can be. The groups are at generation 0.
struct Inventory {
  /// It finds short periods cluster by cluster. It finds long ones where nothing else is near, as
  /// with a Cordership, which is many clusters.
  Inventory(ShapeView cells, Classifier& classifier);

  /// Whether every cell is in a group, and no two groups can ever touch.
  bool isAtRest() const;

  std::vector<Group> groups;
  std::vector<Shape> leftovers;
};

/// Whether the cells have all those of the part, once that is moved.
inline bool holds(ShapeView cells, ShapeView part, Point offset) {
  return std::all_of(part.begin(), part.end(), [&](Cell cell) {
    return std::binary_search(cells.begin(), cells.end(), cell + shiftBy(offset));
  });
}

} // namespace petri
