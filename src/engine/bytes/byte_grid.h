#pragma once

#include <span>

#include "base/boxes.h"
#include "base/buffer.h"
#include "petri/grid.h"

namespace petri {

/// A box of a grid's cells at a byte each, in reading order. All the others are 0.
class ByteGrid {
public:
  /// How far past its end any row may be read.
  static constexpr std::int64_t overread = 64;

  const Box& box() const { return box_; }
  /// Its memory is kept if there is enough, so its cells are then anything.
  void reframe(const Box& box);
  State* at(Point cell) const {
    const Point from = cell - box_.first;
    return bytes_.data() + (from.z * box_.size.y + from.y) * box_.size.x + from.x;
  }
  std::span<State> all() const {
    return {bytes_.data(), static_cast<std::size_t>(box_.size.x * box_.size.y * box_.size.z)};
  }

  void readRow(Point first, std::span<State> states) const;
  /// The same, but a position beyond an edge gives the cell that the grid joins to it.
  void readJoined(const Grid& grid, Point first, std::span<State> states) const;
  /// The least box around the non-zero cells.
  std::optional<Box> occupied() const;

private:
  Box box_;
  Buffer bytes_;
};

} // namespace petri
