// A count over any range is a few look-ups in tables of running sums.
//
// Each row is first summed along itself. Summing those sums down the grid (and in 3D, through it)
// gives a summed-area table, in which a rectangle is four look-ups and a box eight. Summing them
// down the two diagonals instead makes a diamond eight. A disc is a stack of rectangles, so only
// its cost grows with the range. Just the slices of the tables within range are kept, in a ring.

#include "base/arithmetic.h"
#include "engine/bytes/sweeper.h"
#include "rule/parts.h"

namespace petri {
namespace {

/// A look-up, counted from the cell.
struct Tap {
  int table;
  Point offset;
};

/// They are added and taken away by turns.
std::vector<Tap> tapsOf(const WideRule& rule) {
  const int r = rule.range;
  if (rule.shape == Neighbourhood::VonNeumann) {
    // Table 0 is summed down and to the right, and table 1 down and to the left.
    return {{0, {r, 0}},      {0, {-1, -r - 1}}, {1, {0, r}},      {1, {r, 0}},
            {1, {0, -r - 1}}, {1, {-r - 1, 0}},  {0, {-r - 1, 0}}, {0, {-1, r}}};
  }
  std::vector<Tap> taps;
  for (int top = -r, bottom = -r; top <= r; top = ++bottom) {
    const int half = rule.halfWidth(top);
    while (bottom < r && rule.halfWidth(bottom + 1) == half) {
      ++bottom;
    }
    const auto addRectangle = [&](int plus, int minus, int z) {
      taps.insert(taps.end(), {{0, {half, plus, z}},
                               {0, {-half - 1, plus, z}},
                               {0, {-half - 1, minus, z}},
                               {0, {half, minus, z}}});
    };
    addRectangle(bottom, top - 1, rule.dimensions == 3 ? r : 0);
    if (rule.dimensions == 3) {
      addRectangle(top - 1, bottom, -r - 1);
    }
  }
  return taps;
}

template <class Sum> class WideSweeper final : public Sweeper {
public:
  WideSweeper(const EngineSetup& setup, const kernel::Tallies<Sum>& routines)
      : grid_(setup.grid), routines_(routines), rule_(*RuleParts::wide(setup.rule)),
        axis_(rule_.dimensions - 1), margin_(rule_.range + 1), taps_(tapsOf(rule_)),
        tables_(rule_.shape == Neighbourhood::VonNeumann ? 2 : 1), tapped_(taps_.size()) {
    const std::size_t turns = std::max<std::size_t>({rule_.birth.size(), rule_.survival.size(), 1});
    for (const auto& [list, counts] :
         {std::pair(&birth_, &rule_.birth), std::pair(&survival_, &rule_.survival)}) {
      for (const auto [least, most] : *counts) {
        list->push_back({static_cast<Sum>(least), static_cast<Sum>(most - least)});
      }
      list->resize(turns, {std::numeric_limits<Sum>::max(), 0});
    }
  }

  double bytesFor(Point size) const override {
    return 1.0 * sizeof(Sum) * strideFor(size) *
           (tables_ * 2.0 * margin_ * rowsFor(size) + spareRows);
  }

  void prepare(Point size) override {
    if (const auto bytes = static_cast<std::size_t>(bytesFor(size)); bytes > memory_.size()) {
      memory_ = Buffer(bytes + bytes / 8);
    }
  }

  void sweep(const ByteGrid& from, const ByteGrid& to, const Box& box, const Stop& stop) override {
    frame_ = widened(box, margin_, rule_.dimensions);
    stride_ = strideFor(box.size);
    rows_ = rowsFor(box.size);
    // Whatever the tables start from cancels out, so they need no clearing.
    for (Point at = frame_.first; at[axis_] < frame_.last()[axis_] && !stop; ++at[axis_]) {
      sumSlice(from, at);
      Point cell = box.first;
      cell[axis_] = at[axis_] - rule_.range;
      for (std::int64_t row = 0;
           cell[axis_] >= box.first[axis_] && row < (axis_ == 2 ? box.size.y : 1); ++row) {
        stepRow(from, to, cell + Point{0, row}, box.size.x);
      }
    }
  }

private:
  enum Spare { Cells, Down, Counts };
  static constexpr int spareRows = 4;
  static constexpr std::int64_t padding = 64;

  std::int64_t strideFor(Point size) const {
    return roundUp(size.x + 2 * margin_ + 2 * padding, 64);
  }
  std::int64_t rowsFor(Point size) const { return axis_ == 2 ? size.y + 2 * margin_ : 1; }

  Sum* spare(int index) const {
    return reinterpret_cast<Sum*>(memory_.data()) + index * stride_ + padding;
  }
  std::span<State> cells(std::int64_t count) const {
    return {reinterpret_cast<State*>(spare(Cells)), static_cast<std::size_t>(count)};
  }

  Sum* entry(int table, Point cell) const {
    const Point at = cell - frame_.first;
    const auto slice =
        static_cast<std::int64_t>(static_cast<std::uint32_t>(at[axis_] + 2 * margin_) %
                                  static_cast<std::uint32_t>(2 * margin_));
    return spare(spareRows - 1) +
           ((slice * tables_ + table) * rows_ + (axis_ == 2 ? at.y : 0)) * stride_ + at.x;
  }

  void sumSlice(const ByteGrid& from, Point first) {
    const std::int64_t width = frame_.size.x;
    Point before;
    before[axis_] = -1;
    for (Point at = first; at.y < first.y + rows_; ++at.y) {
      from.readJoined(grid_, at, cells(width));
      const State* row = cells(width).data();
      if (axis_ == 2) {
        routines_.runAlong(row, spare(Down), spare(Down), width);
        routines_.add(spare(Down), entry(0, at + before), entry(0, at), width);
      }
      for (int table = 0; axis_ == 1 && table < tables_; ++table) {
        const Point slant{tables_ == 1 ? 0 : 2 * table - 1};
        routines_.runAlong(row, entry(table, at + before + slant), entry(table, at), width);
      }
    }
  }

  void stepRow(const ByteGrid& from, const ByteGrid& to, Point first, std::int64_t width) {
    std::transform(taps_.begin(), taps_.end(), tapped_.begin(),
                   [&](const Tap& tap) { return entry(tap.table, first + tap.offset); });
    const bool isHeld = from.box().contains(Box{first, {width, 1, 1}});
    if (!isHeld) {
      from.readRow(first, cells(width));
    }
    routines_.decide(tapped_, {birth_, survival_, static_cast<State>(rule_.states - 1)},
                     spare(Counts), isHeld ? from.at(first) : cells(width).data(), to.at(first),
                     width);
  }

  Grid grid_;
  const kernel::Tallies<Sum>& routines_;
  WideRule rule_;
  int axis_;
  std::int64_t margin_;
  std::vector<Tap> taps_;
  int tables_;
  std::vector<const Sum*> tapped_;
  std::vector<typename kernel::Tallies<Sum>::Counts> birth_;
  std::vector<typename kernel::Tallies<Sum>::Counts> survival_;
  Buffer memory_;
  Box frame_;
  std::int64_t stride_ = 0;
  std::int64_t rows_ = 0;
};

} // namespace

std::unique_ptr<Sweeper> makeWideSweeper(const EngineSetup& setup) {
  // The narrowest sums that hold a count, with one value left for an empty list.
  const std::int64_t size = RuleParts::wide(setup.rule)->size();
  if (size < 0xff) {
    return std::make_unique<WideSweeper<std::uint8_t>>(setup, setup.routines.byteTallies);
  }
  if (size < 0xffff) {
    return std::make_unique<WideSweeper<std::uint16_t>>(setup, setup.routines.shortTallies);
  }
  return std::make_unique<WideSweeper<std::uint32_t>>(setup, setup.routines.longTallies);
}

} // namespace petri
