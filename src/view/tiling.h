#pragma once

// Where the cells of a flat picture lie. Lengths are in steps from one cell to the next along a
// row. web/src/camera.ts and web/src/render/flat.ts do the same for the app.

#include <array>
#include <cmath>
#include <vector>

#include "petri/rule.h"

namespace petri {

enum class Tiling { Squares, Hexagons, Triangles };

inline Tiling tilingOf(const Rule& rule) {
  if (rule.neighbourhood() == Neighbourhood::Triangular) {
    return Tiling::Triangles;
  }
  const bool isHexagonal =
      rule.dimensions() == 2 && rule.neighbourhood() == Neighbourhood::Hexagonal;
  return isHexagonal ? Tiling::Hexagons : Tiling::Squares;
}

/// How far a row is set left of the one above, and how far below it.
inline double shearOf(Tiling tiling) { return tiling == Tiling::Hexagons ? 0.5 : 0; }
inline double riseOf(Tiling tiling) {
  return tiling == Tiling::Squares ? 1 : std::sqrt(tiling == Tiling::Hexagons ? 0.75 : 3);
}

/// Right and down from the first corner of cell 0,0.
using Spot = std::array<double, 2>;

/// A place among the cells, where each covers a unit square.
inline Spot spotOf(Tiling tiling, double x, double y) {
  return {x - y * shearOf(tiling), y * riseOf(tiling)};
}

struct Tile {
  Point cell;
  /// How far the spot is within its outline.
  double depth;
};

/// `parity` is that of cell 0,0, which on triangles has its flat side up if that is even.
Tile tileAt(Tiling tiling, Spot spot, std::int64_t parity);
/// A cell's corners, drawn in from its outline by a margin.
std::vector<Spot> cornersOf(Tiling tiling, Point cell, std::int64_t parity, double margin);

} // namespace petri
