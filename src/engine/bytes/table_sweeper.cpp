// Steps rules that are functions of the states around a cell. Those that are written for rows of
// cells get a copy of a few slices with a margin. The others go through a cache, cell by cell.

#include "base/arithmetic.h"
#include "engine/bytes/sweeper.h"
#include "engine/bytes/transition_cache.h"

namespace petri {
namespace {

class TableSweeper final : public Sweeper {
public:
  TableSweeper(const Rule& phase, const Grid& grid) : grid_(grid), cache_(phase) {}

  double bytesFor(Point size) const override { return 3.0 * (size.x + ByteGrid::overread); }
  void prepare(Point size) override { rows_.resize(static_cast<std::size_t>(bytesFor(size))); }

  void sweep(const ByteGrid& from, const ByteGrid& to, const Box& box, const Stop& stop) override {
    const auto row = [&](std::int64_t y) { return &rows_[floorMod(y, 3) * rows_.size() / 3]; };
    for (std::int64_t y = -1; y <= box.size.y && !stop; ++y) {
      from.readJoined(grid_, box.first + Point{-1, y},
                      {row(y), static_cast<std::size_t>(box.size.x + 2)});
      if (y > 0) {
        cache_.stepRow(row(y - 2), row(y - 1), row(y), to.at(box.first + Point{0, y - 1}),
                       box.size.x);
      }
    }
  }

private:
  Grid grid_;
  TransitionCache cache_;
  std::vector<State> rows_;
};

class RowSweeper final : public Sweeper {
public:
  RowSweeper(const Rule& phase, const EngineSetup& setup)
      : phase_(phase), rule_(*RuleParts::transitions(phase_)->asRows()), grid_(setup.grid),
        lookUp_(setup.routines.lookUp), axis_(grid_.dimensions() - 1) {}

  double bytesFor(Point size) const override { return volumeOf(frameOf({{}, size})); }
  void prepare(Point size) override { copy_.reframe(frameOf({{}, size})); }

  void sweep(const ByteGrid& from, const ByteGrid& to, const Box& box, const Stop& stop) override {
    for (Box part = box; part.size[axis_] > 0 && !stop;) {
      const Box frame = frameOf(part);
      copy_.reframe(frame);
      forEachRowOf(frame, [&](Point first) {
        from.readJoined(grid_, first, {copy_.at(first), static_cast<std::size_t>(frame.size.x)});
      });
      forEachRowOf(widened(frame, -rule_.range, axis_ + 1), [&](Point first) {
        for (const std::int64_t end = first.x + box.size.x; first.x < end; first.x += maxLength) {
          const auto length = static_cast<int>(std::min(end - first.x, maxLength));
          rule_.stepRow({copy_.at(first), length, frame.size.x, frame.size.x * frame.size.y, first,
                         grid_, lookUp_},
                        to.at(first));
        }
      });
      part.first[axis_] += slices;
      part.size[axis_] -= slices;
    }
  }

private:
  static constexpr std::int64_t maxLength = RowTransitions::maxLength;
  static constexpr std::int64_t slices = 32;

  /// The box's first slices, and their margin.
  Box frameOf(Box box) const {
    box.size[axis_] = std::min(box.size[axis_], slices);
    return widened(box, rule_.range, axis_ + 1);
  }

  template <class Visit> static void forEachRowOf(const Box& box, Visit visit) {
    for (std::int64_t z = 0; z < box.size.z; ++z) {
      for (std::int64_t y = 0; y < box.size.y; ++y) {
        visit(box.first + Point{0, y, z});
      }
    }
  }

  Rule phase_;
  const RowTransitions& rule_;
  Grid grid_;
  RowTransitions::LookUp lookUp_;
  int axis_;
  ByteGrid copy_;
};

} // namespace

std::unique_ptr<Sweeper> makeTableSweeper(const Rule& phase, const EngineSetup& setup) {
  if (const Transitions* rule = RuleParts::transitions(phase);
      rule != nullptr && rule->asRows() != nullptr) {
    return std::make_unique<RowSweeper>(phase, setup);
  }
  return std::make_unique<TableSweeper>(phase, setup.grid);
}

} // namespace petri
