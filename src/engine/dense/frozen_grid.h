#pragma once

#include "base/boxes.h"
#include "engine/dense/bit_grid.h"

namespace petri {

/// A copy of a grid, at one bit a cell, that another dense engine can take back whole.
class FrozenGrid final : public Cells {
public:
  FrozenGrid(const BitGrid& from, int states, BigInt population)
      : bits(from.size(), states), population_(std::move(population)) {
    bits.copy(from);
  }

  BigInt population() const override { return population_; }
  std::optional<Bounds> bounds() const override { return boundsOf(bits.occupied()); }
  void visitRuns(const RunVisitor& visit) const override { bits.visitRuns({}, visit); }
  State highestState() const override {
    return bits.planes() > 1 ? Cells::highestState() : static_cast<State>(population_ > 0);
  }
  std::size_t bytes() const override { return bits.planeBytes() * bits.planes(); }

  BitGrid bits;

private:
  BigInt population_;
};

} // namespace petri
