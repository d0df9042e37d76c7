#pragma once

// How a grid lies on the device, and how threads share it.
//
// A row is dealt into `words` strings of bits: cell x is bit x / words of string x % words. A
// cell's neighbour is then nearly always the same bit of the next word, and needs no shift. The
// strings are cut into *columns* of at most 32 - 2 * margin bits, as evenly as can be.
//
// A thread loads a column's words with `margin` bits of those on either side, and so has all that
// it needs for words * margin generations. It never talks to another thread, which is why one
// source serves every vendor. It walks along the last axis, a *slice* at a time, and takes each
// through all the generations as dense/wavefront.cpp does, but in registers. In 3D it has `rows`
// rows of each slice, and `depth` more on either side.

#include "petri/grid.h"
#include "petri/rule.h"

namespace petri::gpu {

/// What is compiled into the kernels.
struct Layout {
  Layout(const Rule& rule, const Grid& grid);

  int dimensions;
  int planes;
  bool hasDeadEdges;
  int words = 1;
  int margin = 1;
  int rows = 1;
  /// The generations in a launch.
  int depth = 1;
  /// Slices to a turn of the loop. With three, sums pass from one to the next with no moves, but
  /// the kernel takes longer to compile.
  int turn = 1;
};

/// What the kernels are told at each launch. kernels.cl declares the same.
struct Shape {
  Shape(const Layout& layout, const Grid& grid);

  /// Cuts the last axis into the bands that end soonest when `capacity` threads run at once.
  /// Returns the number of threads.
  std::uint64_t shareOut(const Layout& layout, int depth, std::uint64_t capacity);
  /// Of a grid on the device. No fewer than its BitGrid has.
  double bytes(const Layout& layout) const;

  std::uint64_t planeBytes = 0;
  std::uint32_t width;
  /// Rows in a slice.
  std::uint32_t height;
  std::uint32_t slices;
  std::uint32_t columns;
  /// The bits in a column, but that the first `longer` have one more.
  std::uint32_t length;
  std::uint32_t longer;
  std::uint32_t band = 1;
  std::uint32_t rowBytes;
};

} // namespace petri::gpu
