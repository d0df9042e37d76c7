#pragma once

#include "engine/dense/bit_grid.h"
#include "engine/noise/chance.h"

namespace petri {

/// One thread's means of putting noise into cells that have just been stepped from `generation`.
class Disturber {
public:
  Disturber(const Chances& chances, const kernel::Routines& routines, std::int64_t rowBytes);

  /// For rows of two states, which are the grid's from `firstRow` on, `stride` bytes apart. It may
  /// set the bits that pad a row.
  void disturbRows(std::int64_t generation, std::int64_t firstRow, std::int64_t rows,
                   std::int64_t stride, const std::uint8_t* before, std::uint8_t* cells) noexcept;
  /// For rows of a whole grid, with any number of states.
  void disturbGrid(std::int64_t generation, std::int64_t firstRow, std::int64_t rows,
                   const BitGrid& before, BitGrid& cells) noexcept;

private:
  const kernel::Routines& routines_;
  std::int64_t rowBytes_;
  /// So that the masks stay in the first-level cache.
  std::int64_t rowsAtOnce_;
  ChanceReader waits_;
  ChanceReader flips_;
};

} // namespace petri
