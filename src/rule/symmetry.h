#pragma once

// Every symmetry in the library is one of these: a rule's, a Hensel letter's, a soup's and an
// apgcode's. The public `Orientation` is another thing, a move of cells about a cell's corner.

#include <vector>

#include "rule/lattice.h"
#include "rule/neighbourhood.h"

namespace petri {

/// A map of the lattice onto itself, given by where it sends a step along each axis. It keeps the
/// origin's cell, or the middle of its block. On triangles it keeps a corner, and the steps are
/// between corners, as they are between the cells of a hexagonal rule.
struct Symmetry {
  Point stepX{1, 0, 0};
  Point stepY{0, 1, 0};
  Point stepZ{0, 0, 1};
  Lattice lattice = Lattice::Cells;

  Point operator()(Point cell) const {
    return lattice == Lattice::Cells ? linear(cell) : withParity(cell);
  }
  Point linear(Point step) const {
    const auto along = [&](int axis) {
      return step.x * stepX[axis] + step.y * stepY[axis] + step.z * stepZ[axis];
    };
    return {along(0), along(1), along(2)};
  }
  Point withParity(Point cell) const;
  /// The index into a `Rule::Table` of the block that this makes of another. Only the centre and
  /// the neighbourhood's cells are kept.
  unsigned ofBlock(unsigned index, Neighbourhood shape = Neighbourhood::Moore) const;
};

inline constexpr Symmetry flipX{.stepX = {-1, 0, 0}};
inline constexpr Symmetry flipY{.stepY = {0, -1, 0}};
inline constexpr Symmetry flipZ{.stepZ = {0, 0, -1}};
inline constexpr Symmetry flipDiagonal{{0, 1, 0}, {1, 0, 0}};
inline constexpr Symmetry flipOtherDiagonal{{0, -1, 0}, {-1, 0, 0}};
inline constexpr Symmetry quarterTurn{{0, 1, 0}, {-1, 0, 0}};
inline constexpr Symmetry halfTurn{{-1, 0, 0}, {0, -1, 0}};
/// About the diagonal of a cube.
inline constexpr Symmetry thirdTurn{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
inline constexpr Symmetry inversion{{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};

/// Whether no turn or mirroring of a block changes its outcome.
bool isIsotropic(const Rule::Table& table);

/// The turns and reflections that a rule cannot tell from none: up to 8, 12 for hexagons and
/// triangles, 48 in 3D. Those of a table are not known, so it has only the identity.
std::vector<Symmetry> symmetriesOf(const Rule& rule);

} // namespace petri
