// The dense engine steps every cell of a bounded grid.
//
// It uses temporal blocking with overlapped tiles. The grid is two BitGrids that swap. A *pass*
// reads one and writes the other up to 128 generations later, so a large grid crosses the memory
// bus, and the threads meet, only once in that many. To allow it, the grid is cut into blocks
// (plan.h), and each block is copied with a margin as wide as the pass is deep (gatherer.h) and
// stepped by itself in cache (wavefront.h). The margin is computed again by each block that needs
// it; in return, blocks share nothing, and the kernel never sees an edge or an awkward width.
//
// A pass only reads the current grid, so one that is stopped half-way is simply forgotten.
//
// Under `auto`, a pass over a mostly quiet grid takes only the boxes near a change (activity.h).
//
// Noise goes into each generation of a pass where it can, and otherwise after passes of one.

#include "engine/dense/dense_engine.h"

#include "base/arithmetic.h"
#include "engine/dense/frozen_grid.h"
#include "engine/dense/gatherer.h"
#include "engine/dense/wavefront.h"
#include "engine/soup.h"
#include "rule/symmetry.h"

namespace petri {
namespace {

bool hasNoiseInWindow(const EngineSetup& setup) {
  return setup.noise && setup.rule.dimensions() == 2 && setup.rule.states() == 2 &&
         setup.rule.family() == Rule::Family::Near && hasPlainSides(setup.grid);
}

/// A margin beyond a twisted edge is a mirrored or turned copy of the grid, and stays one only
/// under a rule that cannot tell.
int deepestPassFor(const EngineSetup& setup) {
  const bool twisted = setup.grid.edges() != Edges::Wrap && setup.grid.edges() != Edges::Dead;
  const bool hasNoiseBetween = setup.noise && !hasNoiseInWindow(setup);
  const std::span<const Rule> phases = phasesOf(setup.rule);
  const bool canTell = twisted && !std::all_of(phases.begin(), phases.end(), [](const Rule& phase) {
                         return isIsotropic(phase.table());
                       });
  return hasNoiseBetween || canTell ? 1 : deepestPass;
}

double stepCycles(const Rule& rule, const kernel::Program& program, std::int64_t vectorBytes) {
  using Circuit = kernel::Program::Circuit;
  double cycles = rule.dimensions() == 3 ? 22 : 6;
  if (program.circuit != Circuit::Counting) {
    cycles = program.circuit == Circuit::Life ? 4 : (program.circuit == Circuit::Blocks ? 8 : 15);
  }
  // Only the widest vectors come with three-input logic.
  return (cycles + (rule.states() > 2 ? 4 : 0)) * (vectorBytes < 64 ? 2 : 1);
}

std::vector<CompiledPhase> compiledPhases(const EngineSetup& setup) {
  std::vector<CompiledPhase> phases;
  for (const Rule& phase : phasesOf(setup.rule)) {
    const kernel::Program program(phase);
    phases.push_back({program, setup.routines.chooseSteps(program)});
  }
  return phases;
}

Workload workloadOf(const EngineSetup& setup, std::span<const CompiledPhase> phases, Point size,
                    int deepest) {
  const bool mayInterleave =
      std::all_of(phases.begin(), phases.end(), [](const CompiledPhase& phase) {
        return phase.steps.interleavedSlab != nullptr;
      });
  const int dimensions = setup.grid.dimensions();
  const std::int64_t vectorBytes = setup.routines.vectorBytes;
  return {.dimensions = dimensions,
          .size = sliced(size, dimensions),
          .windowPlanes = windowPlanes(setup.rule.states()),
          .vectorBytes = vectorBytes,
          .stepCycles = stepCycles(setup.rule, phases[0].program, vectorBytes),
          .threads = setup.pool.size(),
          .deepest = deepest,
          .plainSides = hasPlainSides(setup.grid),
          .mayInterleave = mayInterleave && !setup.noise,
          .needsWholeRows = hasNoiseInWindow(setup),
          .range = setup.rule.range()};
}

class DenseEngine final : public BitEngine {
public:
  DenseEngine(const EngineSetup& setup, Point origin, Coverage coverage)
      : setup_(setup), origin_(origin), phases_(compiledPhases(setup)),
        deepest_(deepestPassFor(setup)), current_(setup.grid.size(), setup.rule.states()),
        next_(setup.grid.size(), setup.rule.states()) {
    claimGrids(1); // The other's pages cost nothing until the first step.
    if (coverage == Coverage::Activity) {
      activity_.emplace(setup.grid, setup.rule.range());
    }
    if (setup.noise) {
      chances_.emplace(setup);
    }
  }

  std::string_view name() const override { return "dense"; }
  BitGrid& current() override { return edited(); }
  BitGrid& spare() override {
    edited();
    return next_;
  }
  void swap() override { std::swap(edited(), next_); }

  BigInt advance(const BigInt& maxGenerations, const Stop& stop) override {
    // The depth at which quiet parts can sleep, or 0.
    const int depth = activity_ ? activity_->passDepthFor(maxGenerations, deepest_).value_or(0) : 0;
    const auto deepest = static_cast<int>(*std::min<BigInt>(maxGenerations, deepest_).toInt64());
    Workload work = workloadOf(setup_, phases_, current_.size(), depth > 0 ? depth : deepest);
    work.shallowest = std::max(depth, 1);
    const std::vector<Box>* const awake = depth > 0 ? activity_->awake(depth) : nullptr;
    if (awake != nullptr && awake->empty() && maxGenerations >= 2 * depth) {
      // Nothing will ever change again, and whole cycles of two passes can be skipped.
      return maxGenerations - maxGenerations.remainder(2 * depth);
    }
    if (awake != nullptr) {
      prepare(work, makePlanForBoxes(work, activity_->maxBox(), *awake));
    } else {
      prepare(work);
    }
    const auto pass = [&] {
      runPass(awake != nullptr ? *awake : blocksFrom(0), stop.asked, {});
      return !stop;
    };
    if (!(activity_ ? activity_->watch(plan_.depth, maxGenerations, pass) : pass())) {
      return 0;
    }
    if (chances_ && !hasNoiseInWindow(setup_)) {
      disturbNext();
    }
    std::swap(current_, next_);
    setup_.generation += plan_.depth;
    return plan_.depth;
  }

  void stepSlices(std::int64_t first, std::int64_t count, int generations,
                  const std::function<void()>& meanwhile) override {
    Workload work = workloadOf(setup_, phases_, current_.size(), generations);
    work.size.z = count;
    work.shallowest = generations;
    prepare(work);
    runPass(blocksFrom(first), false, meanwhile);
  }

  void load(const std::shared_ptr<const Cells>& cells, Point offset) override {
    if (const BitGrid* bits = bitsOf(*cells); bits != nullptr && offset == origin_) {
      edited().copy(*bits);
    } else {
      Engine::load(cells, offset);
    }
  }

  PlacedCells snapshot() const override {
    return {std::make_shared<FrozenGrid>(current_, setup_.rule.states(), population()), origin_};
  }

  void write(std::span<const Run> runs, Point offset) override {
    for (const Run& run : runs) {
      edited().write({run.first + offset - origin_, run.length, run.state});
    }
  }

  void fill(const Box& box, const Soup& soup) override {
    edited();
    const int axis = box.size.z > 1 ? 2 : 1;
    const std::int64_t bytes = ceilDiv(box.size.x, 8) * box.size.y * box.size.z;
    const std::int64_t part = ceilDiv(box.size[axis], ceilDiv(bytes, bytesPerTask));
    const auto fillPart = [&](std::int64_t index, int /*member*/) {
      Box slab = box;
      slab.first[axis] += index * part;
      slab.size[axis] = std::min(part, box.size[axis] - index * part);
      pourSoup(soup, slab, setup_.routines, [&](const SoupStretch& stretch) {
        const auto [x, y, z] = stretch.first - origin_;
        copyBits(current_.row(0, y, z), x, stretch.bits, stretch.firstBit, stretch.length);
        for (int plane = 1; plane < current_.planes(); ++plane) {
          fillBits(current_.row(plane, y, z), x, stretch.length, false);
        }
      });
    };
    setup_.pool.forEach(ceilDiv(box.size[axis], part), setup_.pool.size(), fillPart);
  }

  void readRow(Point first, std::span<State> states) const override {
    current_.readRow(first - origin_, states);
  }

  void readRegion(Region& region) const override {
    const Box cells = region.cells();
    const Box grid{origin_, current_.size()};
    for (std::int64_t z = std::max(cells.first.z, grid.first.z);
         z <= std::min(cells.last().z, grid.last().z); ++z) {
      for (std::int64_t y = std::max(cells.first.y, grid.first.y);
           y <= std::min(cells.last().y, grid.last().y); ++y) {
        const std::int64_t end = std::min(cells.last().x, grid.last().x) + 1;
        for (std::int64_t x = std::max(cells.first.x, grid.first.x); x < end; x += 56) {
          RowBits bits;
          for (int plane = 0; plane < current_.planes(); ++plane) {
            bits[plane] =
                bitsFrom(current_.row(plane, y - origin_.y, z - origin_.z), x - origin_.x) &
                lowBits(std::min<std::int64_t>(end - x, 56));
          }
          region.addRow({x, y, z}, bits, current_.planes());
        }
      }
    }
  }

  BigInt population() const override {
    const std::int64_t bytes = current_.planeBytes();
    std::atomic<std::uint64_t> total = 0;
    const auto countPart = [&](std::int64_t index, int /*member*/) {
      const std::int64_t first = index * bytesPerTask;
      total += setup_.routines.countCells(current_.row(0, 0, 0) + first,
                                          std::min(bytesPerTask, bytes - first), bytes,
                                          current_.planes());
    };
    setup_.pool.forEach(ceilDiv(bytes, bytesPerTask), setup_.pool.size(), countPart);
    return total.load();
  }

  std::optional<Bounds> bounds() const override { return boundsOf(current_.occupied(), origin_); }

  void visitRuns(const RunVisitor& visit) const override { current_.visitRuns(origin_, visit); }

  std::uint64_t fingerprint() const override { return current_.fingerprint(); }

  std::function<bool()> remember(Claim& claim) const override {
    claimRoom(setup_, name(), BitGrid::bytesFor(current_.size(), setup_.rule.states()), claim);
    const auto copy = std::make_shared<BitGrid>(current_.size(), setup_.rule.states());
    copy->copy(current_);
    return [this, copy] { return *copy == current_; };
  }

  std::optional<BigInt> populationWith(const Cells& snapshot) const override {
    const BitGrid* bits = bitsOf(snapshot);
    return bits != nullptr ? std::optional<BigInt>(current_.countWith(*bits, setup_.routines))
                           : std::nullopt;
  }

private:
  static constexpr std::int64_t bytesPerTask = 4 << 20;

  /// Null unless the cells are the snapshot of a grid like this one.
  const BitGrid* bitsOf(const Cells& cells) const {
    const auto* frozen = dynamic_cast<const FrozenGrid*>(&cells);
    const bool isAlike = frozen != nullptr && frozen->bits.size() == current_.size() &&
                         frozen->bits.planes() == current_.planes();
    return isAlike ? &frozen->bits : nullptr;
  }

  void disturbNext() {
    const std::int64_t rows = next_.size().y * next_.size().z;
    const std::int64_t part = ceilDiv(bytesPerTask / 16, next_.rowBytes());
    setup_.pool.forEach(ceilDiv(rows, part), setup_.pool.size(),
                        [&](std::int64_t index, int /*member*/) {
                          Disturber(*chances_, setup_.routines, next_.rowBytes())
                              .disturbGrid(setup_.generation, index * part,
                                           std::min(part, rows - index * part), current_, next_);
                        });
  }

  BitGrid& edited() {
    if (activity_) {
      activity_->forget();
    }
    return current_;
  }

  std::vector<Box> blocksFrom(std::int64_t firstSlice) const {
    std::vector<Box> blocks(plan_.blockCount(work_.size));
    for (std::int64_t index = 0; index < std::ssize(blocks); ++index) {
      blocks[index] = plan_.block(index, work_.size);
      blocks[index].first.z += firstSlice;
    }
    return blocks;
  }

  std::optional<Box> steal(std::vector<StealableBlock>& stealables) const {
    const auto busiest =
        std::max_element(stealables.begin(), stealables.end(),
                         [](StealableBlock& a, StealableBlock& b) { return a.left() < b.left(); });
    return busiest->split(plan_.depth);
  }

  void runPass(const std::vector<Box>& blocks, const std::atomic<bool>& stop,
               const std::function<void()>& meanwhile) {
    const Pass pass{setup_.grid,
                    current_,
                    next_,
                    work_,
                    plan_,
                    setup_.routines,
                    phases_,
                    setup_.rule.states(),
                    stop,
                    activity_ && activity_->isLooking() ? &*activity_ : nullptr,
                    hasNoiseInWindow(setup_) ? &*chances_ : nullptr,
                    setup_.generation};
    const std::function<void()> nothing;
    std::vector<StealableBlock> stealables(plan_.threads);
    // The tasks after the blocks are reached only by threads with nothing else to do.
    const auto task = [&](std::int64_t index, int member) {
      const auto take = [&](const Box& block) {
        advanceBlock(pass, block, windows_[member], stealables[member],
                     member == 0 ? meanwhile : nothing);
      };
      if (index < std::ssize(blocks)) {
        take(blocks[index]);
        return;
      }
      for (auto block = steal(stealables); block && !stop; block = steal(stealables)) {
        take(*block);
      }
    };
    setup_.pool.forEach(std::ssize(blocks) + (plan_.threads > 1 ? plan_.threads : 0), plan_.threads,
                        task);
  }

  void claimGrids(int count) {
    claimRoom(setup_, name(), count * BitGrid::bytesFor(current_.size(), setup_.rule.states()),
              claim_);
  }

  void prepare(const Workload& work) {
    // A plan that was the best of more depths is still the best.
    Workload allowed = plannedWork_;
    allowed.deepest =
        std::clamp(work.deepest, std::min(wholePlan_.depth, allowed.deepest), allowed.deepest);
    if (work != allowed) {
      wholePlan_ = makePlan(work);
      plannedWork_ = work;
    }
    prepare(work, wholePlan_);
  }

  void prepare(const Workload& work, const Plan& plan) {
    claimGrids(2);
    const std::size_t bytes = windowBytes(work, plan);
    windows_.resize(std::max<std::size_t>(windows_.size(), plan.threads));
    for (Buffer& window : windows_) {
      if (window.size() < bytes) {
        window = Buffer(bytes);
      }
    }
    plan_ = plan;
    work_ = work;
  }

  EngineSetup setup_;
  Claim claim_{setup_.budget};
  Point origin_;
  std::vector<CompiledPhase> phases_;
  int deepest_;
  BitGrid current_;
  BitGrid next_;
  std::optional<Activity> activity_;
  std::optional<Chances> chances_;
  /// The last plan for the whole grid, and what it was made for.
  Plan wholePlan_;
  Workload plannedWork_{};
  /// Those of the pass in hand.
  Plan plan_;
  Workload work_{};
  std::vector<Buffer> windows_;
};

} // namespace

std::unique_ptr<BitEngine> makeBitEngine(const EngineSetup& setup, Point origin,
                                         Coverage coverage) {
  requireRoom(setup, "dense", 2 * BitGrid::bytesFor(setup.grid.size(), setup.rule.states()));
  return std::make_unique<DenseEngine>(setup, origin, coverage);
}

int bestDepthFor(const EngineSetup& setup, Point size, int maxGenerations) {
  const int deepest = std::min(maxGenerations, deepestPassFor(setup));
  return makePlan(workloadOf(setup, compiledPhases(setup), size, deepest)).depth;
}

std::unique_ptr<Engine> makeDenseEngine(const EngineSetup& setup) {
  return makeBitEngine(setup, setup.grid.box().first);
}

} // namespace petri
