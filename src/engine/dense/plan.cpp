#include "engine/dense/plan.h"

#include <algorithm>
#include <limits>

#include "base/arithmetic.h"
#include "base/machine.h"
#include "kernel/kernel.h"

namespace petri {
namespace {

// Costs in cycles. They need only rank plans, so one set serves every processor.
constexpr double cyclesPerRowMoved = 20;
constexpr double cyclesPerCachedByte = 0.4;
constexpr double cyclesPerMemoryByte = 0.6;
constexpr double cyclesPerKernelCall = 60;
constexpr double cyclesPerBlock = 1000;
constexpr double cyclesPerTeamRound = 30'000;
/// Starting a column of the kernel costs as much as this many slices of it.
constexpr double slicesToStartColumn = 1;

/// For each vector: what interleaving saves in a generation, and what it costs in a pass.
constexpr double cyclesToShift = 3;
constexpr double cyclesToInterleave = 12;
constexpr double cyclesToStitchRow = 2;
constexpr double cyclesToFlankRow = 5;

constexpr std::int64_t wordBytes = 8;
constexpr std::int64_t widestSolidBlock = 1024;
static_assert((widestSolidBlock + std::int64_t{2} * deepestPass) / 8 <= kernel::maxSolidRowBytes);
constexpr double lastCacheBytes = 8 << 20;
constexpr std::int64_t secondCacheBytes = 640 << 10;

double real(std::int64_t value) { return static_cast<double>(value); }

/// The most slices whose planes stay cached from one generation to the next.
std::int64_t bandFor(const Workload& work, const Frame& frame) {
  static const std::int64_t firstCache = firstCacheBytes() * 3 / 4;
  const std::int64_t cache = work.dimensions == 2 ? firstCache : secondCacheBytes / 2;
  const std::int64_t slices = cache / (frame.sliceBytes * work.windowPlanes) - 2;
  constexpr std::int64_t batch = kernel::formulaBatch;
  return work.dimensions == 2
             ? std::clamp<std::int64_t>(slices / 4 * 4, 24, 96)
             : std::clamp<std::int64_t>(slices / batch * batch, batch, kernel::maxSolidSlices);
}

double blockCycles(const Workload& work, const Plan& plan, Point blockSize) {
  const Frame frame({{}, blockSize}, plan, work);
  const double gridBytes = real(work.size.x / 8 * work.size.y) * real(work.size.z);
  const double cyclesPerByte =
      gridBytes > lastCacheBytes ? cyclesPerMemoryByte : cyclesPerCachedByte;
  const double vectors = real(frame.steppedBytes / work.vectorBytes);
  double rowMoved = cyclesPerRowMoved + cyclesPerByte * real(frame.rowBytes);
  double sliceStepped = vectors * work.stepCycles + (frame.stitched ? cyclesToStitchRow : 0);
  if (plan.interleaves) {
    const double flankVectors = real(frame.flankBytes / work.vectorBytes);
    rowMoved += cyclesPerRowMoved + flankVectors * kernel::interleaving * cyclesToInterleave;
    const bool isAligned = frame.flankBytes * kernel::interleaving == frame.rowBytes;
    sliceStepped = vectors * (work.stepCycles - (isAligned ? cyclesToShift : cyclesToShift / 2)) +
                   cyclesToFlankRow + 2 * flankVectors;
  }
  const double moving =
      real(frame.box.size.y * frame.box.size.z) * std::max(1, work.windowPlanes - 2) * rowMoved;
  const double calls = real(ceilDiv(frame.box.size.z, plan.band));
  const double slices = real(blockSize.z + plan.depth - 1) + calls * slicesToStartColumn;
  const double generation = slices * sliceStepped + calls * cyclesPerKernelCall;
  return cyclesPerBlock + moving + plan.depth * generation;
}

double cyclesPerGeneration(const Workload& work, const Plan& plan) {
  const Point counts = plan.blockCounts(work.size);
  const double whole = blockCycles(work, plan, plan.blockSize);
  Point narrowest = plan.blockSize;
  narrowest.x = work.size.x - (counts.x - 1) * plan.blockSize.x;
  const double average =
      (whole * real(counts.x - 1) + blockCycles(work, plan, narrowest)) / real(counts.x);
  // Threads that finish early take over parts of the others' blocks (stealable_block.h), so the
  // work is even.
  const double cycles = average * real(plan.blockCount(work.size)) / plan.threads +
                        (plan.threads > 1 ? cyclesPerTeamRound : 0);
  return cycles / plan.depth;
}

/// The size of equal parts that are at most `max` long.
std::int64_t evenPart(std::int64_t length, std::int64_t max) {
  return ceilDiv(length, ceilDiv(length, std::max<std::int64_t>(max, 1)));
}

/// Calls `consider` with each cross-section of a block that is worth costing.
template <class Consider> void forEachSection(const Workload& work, int depth, Consider consider) {
  const std::int64_t margins = 2 * roundUp(depth * work.range, 8);
  const std::int64_t width = roundUp(work.size.x, 8);
  if (work.needsWholeRows) {
    consider(width, 1);
    return;
  }
  if (work.dimensions == 2) {
    for (std::int64_t bytes = 128; bytes <= (depth < 16 ? 8192 : 1152);
         bytes += bytes < 1152 ? 64 : 1024) {
      consider(std::min(bytes * 8 - margins, width), 1);
      if (bytes * 8 - margins >= width) {
        break;
      }
    }
    return;
  }
  for (const std::int64_t widest : {widestSolidBlock / 2, widestSolidBlock}) {
    const std::int64_t x = roundUp(evenPart(width, widest), 8);
    for (const std::int64_t bytes : {4096, 6144, 9216, 12288, 18432}) {
      consider(x, evenPart(work.size.y, bytes * 8 / (x + margins) - std::int64_t{2} * depth));
    }
  }
}

} // namespace

Frame::Frame(const Box& block, const Plan& plan, const Workload& work)
    : stitched(work.dimensions == 2 && work.plainSides && block.size.x == work.size.x &&
               block.size.x % (8 * (plan.interleaves ? kernel::interleaving : work.vectorBytes)) ==
                   0),
      margin{stitched ? 0 : roundUp(plan.depth * work.range, 8),
             work.dimensions == 3 ? plan.depth : 0, plan.depth},
      box{block.first - margin, block.size + margin + margin},
      rowBytes(roundUp(ceilDiv(box.size.x, 8), plan.interleaves ? kernel::interleaving : 1)),
      steppedBytes(roundUp(rowBytes * box.size.y, work.vectorBytes)),
      flankBytes(plan.interleaves ? roundUp(rowBytes / kernel::interleaving, work.vectorBytes)
                                  : wordBytes) {
  if (plan.interleaves) {
    sliceBytes = steppedBytes + 2 * flankBytes;
  } else {
    sliceBytes = steppedBytes + (stitched ? std::max(work.vectorBytes, 2 * wordBytes) : 0);
  }
}

Point Plan::blockCounts(Point size) const {
  return {ceilDiv(size.x, blockSize.x), ceilDiv(size.y, blockSize.y), ceilDiv(size.z, blockSize.z)};
}

std::int64_t Plan::blockCount(Point size) const {
  const Point counts = blockCounts(size);
  return counts.x * counts.y * counts.z;
}

Box Plan::block(std::int64_t index, Point size) const {
  const Point counts = blockCounts(size);
  Box box;
  for (int axis = 0; axis < 3; index /= counts[axis++]) {
    box.first[axis] = index % counts[axis] * blockSize[axis];
    box.size[axis] = std::min(blockSize[axis], size[axis] - box.first[axis]);
  }
  return box;
}

Plan makePlan(const Workload& work) {
  Plan best;
  double minCycles = std::numeric_limits<double>::infinity();
  const auto consider = [&](const Plan& plan) {
    if (const double cycles = cyclesPerGeneration(work, plan); cycles < minCycles) {
      minCycles = cycles;
      best = plan;
    }
  };
  const auto considerThreads = [&](Plan plan) {
    plan.band = bandFor(work, Frame({{}, plan.blockSize}, plan, work));
    const std::int64_t columns = plan.blockCount(work.size);
    consider(plan);
    while (plan.threads < work.threads) {
      plan.threads = std::min(plan.threads * 2, work.threads);
      plan.blockSize.z = ceilDiv(work.size.z, ceilDiv(plan.threads, columns));
      if (plan.blockCount(work.size) >= plan.threads) {
        consider(plan);
      }
    }
  };
  for (const int candidate : {1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128}) {
    const int depth = std::clamp(candidate, work.shallowest, work.deepest);
    forEachSection(work, depth, [&](std::int64_t x, std::int64_t rows) {
      for (const bool interleaves : {false, true}) {
        if (work.mayInterleave || !interleaves) {
          considerThreads({depth, {x, rows, work.size.z}, 1, 1, interleaves});
        }
      }
    });
    if (depth == work.deepest) {
      break;
    }
  }
  return best;
}

Plan makePlanForBoxes(const Workload& work, Point maxBox, std::span<const Box> boxes) {
  Plan plan{work.deepest, maxBox};
  plan.band = bandFor(work, Frame({{}, maxBox}, plan, work));
  double cycles = 0;
  for (const Box& box : boxes) {
    cycles += blockCycles(work, plan, box.size);
  }
  const double threads = std::min(real(std::ssize(boxes)), cycles / (2 * cyclesPerTeamRound));
  plan.threads = static_cast<int>(std::clamp<double>(threads, 1, work.threads));
  return plan;
}

} // namespace petri
