#pragma once

#include <vector>

#include "engine/dense/bit_grid.h"
#include "engine/dense/plan.h"

namespace petri {

/// Copies a frame's cells out of the grid, following the edges for those that lie beyond it. This
/// is all that the dense engine knows about how edges join.
class Gatherer {
public:
  Gatherer(const Grid& grid, const BitGrid& cells, const Frame& frame);

  /// Copies one plane of one of the frame's slices, and may spoil `overrun` bytes after it.
  void copySlice(int plane, std::int64_t slice, std::uint8_t* to);

  static constexpr std::int64_t overrun = 64;

private:
  /// Part of a frame's row, whose cells lie in a straight line in the grid.
  struct Segment {
    std::int64_t firstBit;
    std::int64_t length;
    bool dead;
    Point source;
    Point step;
  };

  /// Where a few bytes go in a frame's row, and where in the grid's they come from: -1 if dead.
  struct Chunk {
    std::int64_t target;
    std::int64_t source;
  };

  void trace(std::int64_t y);
  void copyParallelRows(int plane, std::int64_t slice, std::uint8_t* to) const;
  void copyTracedRow(int plane, std::int64_t slice, std::uint8_t* to);
  /// The row or slice of the grid at a position on that axis, or -1 beyond a dead edge.
  std::int64_t across(std::int64_t position, std::int64_t size) const;

  const Grid& grid_;
  const BitGrid& cells_;
  Frame frame_;
  /// Whether every row is cut into the same segments, as on a plane or an unshifted torus.
  bool parallel_;
  std::vector<Segment> segments_;
  /// The same as the segments but quicker, if rows are short and those all start on a byte.
  std::vector<Chunk> chunks_;
};

} // namespace petri
