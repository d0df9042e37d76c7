#pragma once

// Rules that depend on the parity of place. Parity counts from the first corner of a bounded grid,
// as it does in Golly and MCell, and from the origin along an endless axis.

#include <array>

#include "petri/grid.h"
#include "petri/rule.h"

namespace petri {

/// The moves that a rule cannot tell from none.
enum class Lattice {
  Cells,     ///< All.
  Blocks,    ///< Those that are even along each axis.
  Triangles, ///< Those whose coordinates have an even sum. There a triangle has its flat side up.
  Chequers,  ///< The same for squares or cubes.
};

Lattice latticeOf(const Rule& rule);

/// The nearest such move that is no greater along any axis.
constexpr Point roundedDown(Point move, Lattice lattice) {
  if (lattice == Lattice::Cells) {
    return move;
  }
  return move - (lattice == Lattice::Blocks ? Point{move.x & 1, move.y & 1}
                                            : Point{(move.x ^ move.y ^ move.z) & 1});
}

constexpr bool isOn(Lattice lattice, Point move) { return roundedDown(move, lattice) == move; }

/// A cell within one of the origin that has the parity of the grid's corner.
Point evenCellOf(const Grid& grid, Lattice lattice);
/// A plain bounded grid with its sides made even, if the rule needs that.
Grid evened(const Grid& grid, const Rule& rule);
/// Throws if the grid's edges would join places of different parity.
void requireEvenEdges(const Rule& rule, const Grid& grid);

/// The offsets of all the cells whose states a cell's next one can depend on, but its own.
std::vector<Point> neighboursAt(const Rule& rule, const Grid& grid, Point cell);

/// A totalistic rule on triangles. One with its flat side down has its neighbours flipped.
struct TriangleRule {
  /// The neighbours, by their row and by how far they lie to either side.
  enum Part : unsigned {
    Flat0 = 1,
    Flat1 = 2,
    Flat2 = 4,
    Own1 = 8,
    Own2 = 16,
    Point0 = 32,
    Point1 = 64,
    All = 127,
  };
  static constexpr int partCount = 7;
  static constexpr int range = 2;

  /// In reading order, for a flat side that is up.
  std::vector<Point> offsets() const;

  unsigned parts;
  /// In rising order.
  std::vector<int> birth;
  std::vector<int> survival;

  friend bool operator==(const TriangleRule&, const TriangleRule&) = default;
};

/// What each of 16 values becomes.
using BlockTable = std::array<std::uint8_t, 16>;
/// Nothing unless it is a permutation.
std::optional<BlockTable> inverseOf(const BlockTable& table);

/// One phase of a Margolus rule, which replaces each block of 2x2 cells. A block's value has a bit
/// for each cell in reading order, lowest first.
struct BlockRule {
  static constexpr unsigned full = 15;

  BlockTable table;
  /// Whether blocks start at odd places.
  bool isOffset;

  friend bool operator==(const BlockRule&, const BlockRule&) = default;
};

} // namespace petri
