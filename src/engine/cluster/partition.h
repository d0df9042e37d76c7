#pragma once

#include <functional>

#include "petri/grid.h"

namespace petri {

/// Cells of a halo's row, and the straight line of another rank's cells that they stand for.
struct Piece {
  Point target;
  Point source;
  Point step;
  std::int64_t length;
};

/// A bounded grid cut across its last axis, into a slab for each rank.
struct Partition {
  Grid grid;
  /// No more than there are slices.
  int ranks = 1;
  /// Of a halo, and so the most generations between two exchanges.
  int depth = 1;

  int axis() const { return grid.dimensions() - 1; }
  Box slab(int rank) const;
  int ownerOf(Point cell) const;
  /// A slab with its halo. Plain sides are left to the rank's own engine, and a dead edge needs no
  /// halo; a twisted or shifted grid has one all round.
  Box frame(int rank) const;
  void forEachPiece(int rank, const std::function<void(const Piece&)>& visit) const;
};

} // namespace petri
