#include "petri/geometry.h"

#include "petri/error.h"

namespace petri {

Bounds Bounds::of(const Box& box) {
  const Point last = box.last();
  return {{box.first.x, box.first.y, box.first.z}, {last.x, last.y, last.z}};
}

Bounds Bounds::movedBy(Point offset) const {
  Bounds moved = *this;
  for (int axis = 0; axis < 3; ++axis) {
    moved.min[axis] += offset[axis];
    moved.max[axis] += offset[axis];
  }
  return moved;
}

Box Bounds::box() const {
  Box box;
  for (int axis = 0; axis < 3; ++axis) {
    if (min[axis] < -maxCoordinate || max[axis] > maxCoordinate) {
      throw Error(Subject::Pattern, "the pattern reaches more than 2^60 cells from the origin");
    }
    box.first[axis] = min[axis].toInt64().value_or(0);
    box.size[axis] = max[axis].toInt64().value_or(0) - box.first[axis] + 1;
  }
  return box;
}

} // namespace petri
