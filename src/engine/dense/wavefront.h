#pragma once

#include <atomic>

#include "base/buffer.h"
#include "engine/dense/activity.h"
#include "engine/dense/bit_grid.h"
#include "engine/dense/disturber.h"
#include "engine/dense/plan.h"
#include "engine/dense/stealable_block.h"
#include "kernel/kernel.h"

namespace petri {

/// One phase of the rule, as the kernel runs it.
struct CompiledPhase {
  kernel::Program program;
  kernel::Steps steps;
};

/// What every block of a pass shares.
struct Pass {
  const Grid& grid;
  const BitGrid& from;
  BitGrid& to;
  const Workload& work;
  const Plan& plan;
  const kernel::Routines& routines;
  std::span<const CompiledPhase> phases;
  int states;
  const std::atomic<bool>& stop;
  /// Null unless changes are to be marked.
  Activity* activity;
  /// Null unless noise goes into each generation. The rule then has two states, and blocks are
  /// whole 2D rows with plain sides, not interleaved.
  const Chances* chances;
  /// The one that the pass starts at.
  std::int64_t generation;
};

/// The planes in a window: two generations of live cells, and the states if there are more than
/// two.
int windowPlanes(int states);
/// The bytes of window that any block of the plan needs.
std::size_t windowBytes(const Workload& work, const Plan& plan);

/// Writes a block's cells as they are `plan.depth` generations on, unless the pass is stopped
/// or another thread steals them. `meanwhile`, if there is one, is called for each
/// band.
void advanceBlock(const Pass& pass, const Box& block, const Buffer& window,
                  StealableBlock& stealable, const std::function<void()>& meanwhile);

} // namespace petri
