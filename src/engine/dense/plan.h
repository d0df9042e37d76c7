#pragma once

#include <span>

#include "petri/geometry.h"

namespace petri {

/// The dense engine names a grid's axes by what they are to the kernel: x, then rows within a
/// slice, then slices. A 2D grid has one row in each slice. This maps either way.
constexpr Point sliced(Point point, int dimensions) {
  return dimensions == 2 ? Point{point.x, point.z, point.y} : point;
}

/// The most generations in a pass.
inline constexpr int deepestPass = 128;

/// What a plan is made for.
struct Workload {
  int dimensions;
  /// In sliced axes.
  Point size;
  /// The planes that a block's window holds for each cell.
  int windowPlanes;
  std::int64_t vectorBytes;
  /// Roughly, the cycles that one vector takes a generation.
  double stepCycles;
  int threads;
  /// The most generations that one pass may take.
  int deepest;
  /// Whether each row ends at a dead edge or joins its own start.
  bool plainSides;
  /// Whether the kernel can step the rule on interleaved rows.
  bool mayInterleave;
  /// The fewest generations that it may take.
  int shallowest = 1;
  /// Whether a 2D block must reach from side to side.
  bool needsWholeRows = false;
  /// How far a change can spread along x in a generation.
  std::int64_t range = 1;

  friend bool operator==(const Workload&, const Workload&) = default;
};

/// How one pass cuts the grid into blocks.
struct Plan {
  /// The generations in a pass.
  int depth = 1;
  /// The size of each block but the last on an axis. x is whole bytes, so that no two blocks
  /// write to the same one.
  Point blockSize;
  /// How many slices the wavefront moves at a time.
  std::int64_t band = 1;
  int threads = 1;
  bool interleaves = false;

  Point blockCounts(Point size) const;
  std::int64_t blockCount(Point size) const;
  Box block(std::int64_t index, Point size) const;
};

/// A block with its margin, as it lies in the window.
struct Frame {
  Frame(const Box& block, const Plan& plan, const Workload& work);

  /// A 2D row that goes from one plain side to the other needs no margin along x, if it is whole
  /// vectors, or whole words and interleaved. Instead, what lies beyond each end is set anew after
  /// every generation.
  bool stitched;
  /// As far as a change can spread in a pass, and whole bytes along x.
  Point margin;
  /// The block and its margin.
  Box box;
  std::int64_t rowBytes;
  std::int64_t steppedBytes;
  /// What is set anew before a row's start.
  std::int64_t flankBytes;
  std::int64_t sliceBytes;
};

/// The plan that a simple model of the costs expects to be fastest.
Plan makePlan(const Workload& work);
/// The plan for a pass of the deepest kind over only some boxes, none larger than `maxBox`.
Plan makePlanForBoxes(const Workload& work, Point maxBox, std::span<const Box> boxes);

} // namespace petri
