#pragma once

#include "base/buffer.h"
#include "kernel/kernel.h"
#include "petri/pattern.h"

namespace petri {

/// One generation of a bounded grid. Bit i of every state lies in plane i; within a plane, rows
/// follow each other in reading order, each padded with dead cells to a whole byte. Positions count
/// from the grid's first cell. Any row may be read 64 bytes past its end.
class BitGrid {
public:
  BitGrid(Point size, int states);

  static double bytesFor(Point size, int states);

  Point size() const { return size_; }
  int planes() const { return planes_; }
  std::int64_t rowBytes() const { return rowBytes_; }
  /// A multiple of 64.
  std::int64_t planeBytes() const { return planeBytes_; }
  std::uint8_t* row(int plane, std::int64_t y, std::int64_t z) const {
    return bits_.data() + plane * planeBytes_ + (z * size_.y + y) * rowBytes_;
  }

  /// From a grid of the same size and planes.
  void copy(const BitGrid& from);
  /// With a grid of the same size and planes.
  bool operator==(const BitGrid& other) const;
  /// The places at which this or such a grid has a cell.
  std::uint64_t countWith(const BitGrid& other, const kernel::Routines& routines) const;
  std::uint64_t fingerprint() const;
  void write(const Run& run);
  void readRow(Point first, std::span<State> states) const;
  /// The least box around the non-zero cells.
  std::optional<Box> occupied() const;
  /// Hands over the non-zero cells, moved by `offset`.
  void visitRuns(Point offset, const RunVisitor& visit) const;

private:
  Point size_;
  int planes_;
  std::int64_t rowBytes_;
  std::int64_t planeBytes_;
  Buffer bits_;
};

} // namespace petri
