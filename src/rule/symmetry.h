#pragma once

#include <vector>

#include "petri/rule.h"

namespace petri {

/// A linear map of the lattice onto itself, given by where it sends a step along each axis.
struct Symmetry {
  std::array<Point, 3> steps;

  Point operator()(Point cell) const {
    const auto along = [&](int axis) {
      return cell.x * steps[0][axis] + cell.y * steps[1][axis] + cell.z * steps[2][axis];
    };
    return {along(0), along(1), along(2)};
  }
  /// The index into a `Rule::Table` of the block that this makes of another.
  unsigned ofBlock(unsigned index, const std::vector<Point>& neighbours) const;
};

/// The turns and reflections that a rule cannot tell from none: up to 8, 12 for hexagons, 48 in 3D.
std::vector<Symmetry> symmetriesOf(const Rule& rule);

} // namespace petri
