// The byte engine steps every cell of a box, at a byte a cell, for rules of long range and for
// tables. Each generation is written to a second box, in bands that threads share. On a bounded
// axis the box is the grid; on an endless one it is as far as the cells can reach, and so moves
// with them.
//
// Every cell outside the box is 0. A sweeper only reads the current box, so a generation that is
// stopped half-way is simply forgotten.

#include "engine/bytes/byte_engine.h"

#include "base/arithmetic.h"
#include "engine/bytes/sweeper.h"
#include "engine/soup.h"
#include "rule/parts.h"

namespace petri {
namespace {

class ByteEngine final : public Engine {
public:
  explicit ByteEngine(const EngineSetup& setup)
      : setup_(setup), rule_(storedRule(setup.rule, setup.grid)),
        axis_(setup.grid.dimensions() - 1), sweepers_(phasesOf(rule_).size()) {
    include({{}, {1, 1, 1}});
  }

  std::string_view name() const override { return "dense"; }

  BigInt advance(const BigInt& maxGenerations, const Stop& stop) override {
    const std::optional<Box> cells = setup_.grid.isBounded() ? current_.box() : current_.occupied();
    if (!cells) {
      setup_.addGenerations(maxGenerations);
      return maxGenerations;
    }
    const int range = setup_.rule.range();
    roomToEdgeOfSpace(setup_.grid, *cells, range);
    const Box box = onGrid(widened(*cells, range, axis_ + 1));
    requireRoomFor(box, 0);
    // A band must sum the slices within range of it too.
    const std::int64_t bands = std::clamp<std::int64_t>(
        std::min(box.size[axis_] / (4 * range), box.size.x * box.size.y * box.size.z >> 16), 1,
        setup_.pool.size());
    const auto bandOf = [&](std::int64_t band) { return slabOf(box, axis_, band, bands); };
    const Rule& phase = phaseOf(rule_, setup_.generation);
    std::vector<std::unique_ptr<Sweeper>>& sweepers = sweepers_[&phase - phasesOf(rule_).data()];
    for (std::int64_t band = 0; band < bands; ++band) {
      if (band == std::ssize(sweepers)) {
        const auto make = RuleParts::wide(phase) != nullptr ? makeWideSweeper : makeTableSweeper;
        sweepers.push_back(make(phase, setup_));
      }
      const Point size = bandOf(band).size;
      requireRoomFor(box, static_cast<double>(bands * std::ssize(sweepers_)) *
                              sweepers[band]->bytesFor(size));
      sweepers[band]->prepare(size);
    }
    next_.reframe(box);
    setup_.pool.forEach(bands, setup_.pool.size(), [&](std::int64_t band, int /*member*/) {
      sweepers[band]->sweep(current_, next_, bandOf(band), stop);
    });
    if (stop) {
      return 0;
    }
    std::swap(current_, next_);
    ++setup_.generation;
    return 1;
  }

  void load(const std::shared_ptr<const Cells>& cells, Point offset) override {
    if (const std::optional<Bounds> bounds = cells->bounds()) {
      include(bounds->movedBy(offset).box());
      Engine::load(cells, offset);
    }
  }

  void edit(const std::optional<Box>& born, const std::function<void()>& writes) override {
    if (born) {
      include(*born);
    }
    writes();
  }

  void write(std::span<const Run> runs, Point offset) override {
    for (const Run& run : runs) {
      const Run moved{run.first + offset, run.length, run.state};
      if (run.state != 0) {
        include({moved.first, {run.length, 1, 1}});
      }
      if (const std::optional<Run> inside = clip(moved, current_.box())) {
        std::fill_n(current_.at(inside->first), inside->length, run.state);
      }
    }
  }

  void fill(const Box& box, const Soup& soup) override {
    include(box);
    pourSoup(soup, box, setup_.routines, [&](const SoupStretch& stretch) {
      State* cells = current_.at(stretch.first);
      for (std::int64_t x = 0; x < stretch.length; ++x) {
        cells[x] = stretch.isAlive(x) ? 1 : 0;
      }
    });
  }

  void readRow(Point first, std::span<State> states) const override {
    current_.readRow(first, states);
  }

  BigInt population() const override {
    const std::span<State> all = current_.all();
    return std::ssize(all) - std::count(all.begin(), all.end(), 0);
  }

  std::optional<Bounds> bounds() const override { return boundsOf(current_.occupied()); }

  void visitRuns(const RunVisitor& visit) const override {
    const auto [first, size] = current_.box();
    RunBatcher batcher(visit);
    for (std::int64_t line = 0; line < size.y * size.z; ++line) {
      const Point start = rowStart({first, size}, line);
      batcher.addRow(start, {current_.at(start), static_cast<std::size_t>(size.x)});
    }
    batcher.flush();
  }

private:
  /// The box within the grid, and as wide as the grid on each bounded axis.
  Box onGrid(Box box) const {
    const Box whole = setup_.grid.box();
    for (int axis = 0; axis < 3; ++axis) {
      if (setup_.grid.size()[axis] > 0) {
        box.first[axis] = whole.first[axis];
        box.size[axis] = whole.size[axis];
      }
    }
    return common(box, whole);
  }

  void requireRoomFor(const Box& box, double besides) {
    constexpr double bytesPerCell = 2.25; // Two generations, each with an eighth to spare.
    const double bytes = bytesPerCell * volumeOf(box) + besides;
    if (!setup_.grid.isBounded() && bytes > static_cast<double>(setup_.memory)) {
      throw OutOfRoom(*setup_.budget);
    }
    claimRoom(setup_, name(), bytes, claim_);
  }

  void include(const Box& box) {
    if (current_.box().contains(box)) {
      return;
    }
    const std::optional<Box> cells = current_.occupied();
    // With room to spare, so that cells which come one by one do not each move all the others.
    Box wanted = hull(cells.value_or(box), box);
    for (int axis = 0; cells && axis <= axis_; ++axis) {
      wanted.first[axis] -= wanted.size[axis] / 8;
      wanted.size[axis] += wanted.size[axis] / 8 * 2;
    }
    wanted = onGrid(wanted);
    requireRoomFor(wanted, 0);
    next_ = {};
    next_.reframe(wanted);
    for (std::int64_t line = 0; cells && line < cells->size.y * cells->size.z; ++line) {
      const Point first = rowStart(*cells, line);
      std::copy_n(current_.at(first), cells->size.x, next_.at(first));
    }
    std::swap(current_, next_);
  }

  EngineSetup setup_;
  Claim claim_{setup_.budget};
  /// As the cells are stored.
  Rule rule_;
  int axis_;
  ByteGrid current_;
  ByteGrid next_;
  /// For each phase and band.
  std::vector<std::vector<std::unique_ptr<Sweeper>>> sweepers_;
};

} // namespace

std::unique_ptr<Engine> makeByteEngine(const EngineSetup& setup) {
  return std::make_unique<ByteEngine>(setup);
}

} // namespace petri
