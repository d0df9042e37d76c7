#pragma once

#include "engine/dense/bit_grid.h"
#include "engine/engine.h"

namespace petri {

/// A dense engine with its two grids laid open, for the engines that are built on one.
class BitEngine : public Engine {
public:
  virtual BitGrid& current() = 0;
  virtual BitGrid& spare() = 0;
  virtual void swap() = 0;
  /// Writes some slices to the spare grid as they will be that many generations on. The calling
  /// thread calls `meanwhile`, if there is one, now and then.
  virtual void stepSlices(std::int64_t first, std::int64_t count, int generations,
                          const std::function<void()>& meanwhile) = 0;
};

/// Whether a pass steps every cell, or only those near a change (activity.h).
enum class Coverage { Everything, Activity };

/// Its first cell is at `origin`, which need not be where the setup's grid has it.
std::unique_ptr<BitEngine> makeBitEngine(const EngineSetup& setup, Point origin,
                                         Coverage coverage = Coverage::Everything);
/// The generations, up to `maxGenerations`, that a pass over a box of that size should take.
int bestDepthFor(const EngineSetup& setup, Point size, int maxGenerations);

/// Every cell of a bounded grid, bit-sliced and blocked in time.
std::unique_ptr<Engine> makeDenseEngine(const EngineSetup& setup);
/// The same, but it leaves out the quiet parts.
inline std::unique_ptr<Engine> makeActivityEngine(const EngineSetup& setup) {
  return makeBitEngine(setup, setup.grid.box().first, Coverage::Activity);
}

} // namespace petri
