// A neighbourhood that slides one cell on gains one edge and loses another, so its count is kept as
// a running sum, and a cell costs the same at any range.
//
// A square slides a column down each column of cells, and its count is the difference of two sums
// along the row of those. A cube slides through the layers first. Any other shape, and any weights,
// are a recursive filter (filter.h).

#include <map>

#include "base/arithmetic.h"
#include "base/buffer.h"
#include "engine/bytes/filter.h"
#include "engine/bytes/sweeper.h"
#include "rule/parts.h"

namespace petri {
namespace {

/// Rows that start as zeros, each with the room that the kernel may overrun.
template <class Item> class Rows {
public:
  static double bytesFor(std::int64_t count, std::int64_t length) {
    return 1.0 * sizeof(Item) * count * strideFor(length);
  }

  void reset(std::int64_t count, std::int64_t length) {
    stride_ = strideFor(length);
    if (const auto bytes = static_cast<std::size_t>(bytesFor(count, length));
        bytes > memory_.size()) {
      memory_ = Buffer(bytes + bytes / 8);
    } else {
      std::fill_n(memory_.data(), bytes, 0);
    }
  }

  Item* operator[](std::int64_t row) const {
    return reinterpret_cast<Item*>(memory_.data()) + row * stride_;
  }

private:
  static std::int64_t strideFor(std::int64_t length) { return roundUp(length, 64) + 64; }

  Buffer memory_;
  std::int64_t stride_ = 0;
};

template <class Sum> class WideSweeper : public Sweeper {
public:
  WideSweeper(const WideRule& rule, const EngineSetup& setup,
              const kernel::SumRoutines<Sum>& routines)
      : grid(setup.grid), routines(routines), rule(rule) {
    const std::size_t turns = std::max<std::size_t>({rule.birth.size(), rule.survival.size(), 1});
    for (const auto& [list, counts] :
         {std::pair(&birth_, &rule.birth), std::pair(&survival_, &rule.survival)}) {
      for (const auto [min, max] : *counts) {
        list->push_back({static_cast<Sum>(min), static_cast<Sum>(max - min)});
      }
      list->resize(turns, {static_cast<Sum>(rule.possibleCounts().max + 1), 0});
    }
  }

  double bytesFor(Point size) const final {
    const Point sumSize = sumsFor(size);
    return Rows<Sum>::bytesFor(sumSize.y, sumSize.x) +
           Rows<State>::bytesFor(cellRows, size.x + 2 * rule.range);
  }

  void prepare(Point size) final {
    const Point sumSize = sumsFor(size);
    sums.reset(sumSize.y, sumSize.x);
    cells.reset(cellRows, size.x + 2 * rule.range);
  }

protected:
  /// The first row of both `sums` and `cells` stays 0.
  static constexpr int zeros = 0;
  static constexpr int cellRows = 4;

  /// The length and the number of rows that `sums` needs.
  virtual Point sumsFor(Point size) const = 0;

  /// A stretch of cells where it lies, or else a copy in `spare`.
  const State* stretch(const ByteGrid& from, Point first, std::int64_t width, State* spare) const {
    if (from.box().contains(Box{first, {width, 1, 1}})) {
      return from.at(first);
    }
    from.readJoined(grid, first, {spare, static_cast<std::size_t>(width)});
    return spare;
  }

  /// A cell's count is the difference of the two rows.
  void stepRow(const ByteGrid& from, const ByteGrid& to, Point first, std::int64_t width,
               const Sum* upper, const Sum* lower) const {
    routines.decide(upper, lower, {birth_, survival_, static_cast<State>(rule.states - 1)},
                    stretch(from, first, width, cells[cellRows - 1]), to.at(first), width);
  }

  Grid grid;
  const kernel::SumRoutines<Sum>& routines;
  WideRule rule;
  Rows<Sum> sums;
  Rows<State> cells;

private:
  std::vector<typename kernel::SumRoutines<Sum>::Counts> birth_;
  std::vector<typename kernel::SumRoutines<Sum>::Counts> survival_;
};

/// Squares and cubes.
template <class Sum> class BoxSweeper final : public WideSweeper<Sum> {
public:
  using Base = WideSweeper<Sum>;
  using Base::Base, Base::cells, Base::grid, Base::routines, Base::rule, Base::sums, Base::zeros;

  void sweep(const ByteGrid& from, const ByteGrid& to, const Box& box, const Stop& stop) override {
    const int axis = rule.dimensions - 1;
    const int r = rule.range;
    kept_ = columnsFor(box);
    Sum* const line = sums[Line] + (kept_.first.x - box.first.x + r + 1);
    for (std::int64_t done = -2 * r; done < box.size[axis] && !stop; ++done) {
      Point cell = box.first;
      cell[axis] += done;
      for (std::int64_t row = 0; row < (axis == 2 ? kept_.size.y : 1); ++row) {
        Point gained{kept_.first.x, kept_.first.y + row};
        Point lost = gained;
        gained[axis] = cell[axis] + r;
        lost[axis] = cell[axis] - r - 1;
        routines.slide(axis == 2 ? sums[Sheet + row] : line,
                       this->stretch(from, gained, kept_.size.x, cells[1]),
                       done > 0 ? this->stretch(from, lost, kept_.size.x, cells[2]) : cells[zeros],
                       kept_.size.x);
      }
      if (done >= 0 && axis == 2) {
        stepLayer(from, to, {cell, box.size}, line);
      } else if (done >= 0) {
        stepLine(from, to, cell, box.size.x, line);
      }
    }
  }

private:
  /// `Line` has a margin of the range, and one more on the left.
  enum Row { Line = 1, Running, Sheet };

  Point sumsFor(Point size) const override {
    return {size.x + 2 * rule.range + 1, Sheet + (rule.dimensions == 3 ? size.y : 0)};
  }

  /// A box spans a plain grid, or all that is alive on an endless axis, so only under twisted or
  /// shifted edges does its margin need sums of its own.
  Box columnsFor(const Box& box) const {
    return widened(box, hasPlainSides(grid) ? 0 : rule.range, 2);
  }

  bool wraps(int axis) const { return grid.edges() == Edges::Wrap && grid.size()[axis] > 0; }

  void stepLayer(const ByteGrid& from, const ByteGrid& to, const Box& layer, Sum* line) const {
    const int r = rule.range;
    const auto sheetRow = [&](std::int64_t y) -> const Sum* {
      const bool isOutside = y < 0 || y >= layer.size.y;
      return y < -r || (isOutside && !wraps(1))
                 ? sums[zeros]
                 : sums[Sheet + (isOutside ? floorMod(y, layer.size.y) : y)];
    };
    std::fill_n(line, layer.size.x, 0);
    for (std::int64_t y = -2 * r; y < layer.size.y; ++y) {
      const typename kernel::SumRoutines<Sum>::Term term{
          {line, sums[zeros], sheetRow(y + r), sheetRow(y - r - 1)}};
      routines.gather({&term, 1}, line, layer.size.x);
      if (y >= 0) {
        stepLine(from, to, layer.first + Point{0, y}, layer.size.x, line);
      }
    }
  }

  void stepLine(const ByteGrid& from, const ByteGrid& to, Point first, std::int64_t width,
                Sum* line) const {
    const std::int64_t r = rule.range;
    if (kept_.size.x == width && wraps(0)) {
      for (std::int64_t done = 0; done < r; done += width) {
        const std::int64_t length = std::min(width, r - done);
        std::copy_n(line, length, line + width + done);
        std::copy_n(line + width - length, length, line - done - length);
      }
    } else if (kept_.size.x == width) {
      std::fill_n(line + width, r, 0);
    }
    routines.prefixSum(sums[Line], sums[Running], width + 2 * r + 1);
    this->stepRow(from, to, first, width, sums[Running] + 2 * r + 1, sums[Running]);
  }

  Box kept_;
};

/// Cells beyond the range of the box count as dead, so a filter starts from zeros on every side.
template <class Sum> class FilterSweeper final : public WideSweeper<Sum> {
public:
  using Base = WideSweeper<Sum>;
  using Base::cells, Base::grid, Base::routines, Base::rule, Base::sums, Base::zeros;

  FilterSweeper(const WideRule& wide, const EngineSetup& setup,
                const kernel::SumRoutines<Sum>& tallies)
      : Base(wide, setup, tallies), lookUp_(setup.routines.lookUp) {
    std::vector<Filter> filters{{wide, false}};
    if (wide.shape == Neighbourhood::Triangular) {
      filters.emplace_back(wide, true);
    }
    std::int64_t top = 0;
    for (const Filter& filter : filters) {
      stages_.push_back({groupsOf(filter), filter.runningSums});
      terms_.reserve(stages_.back().groups.size());
      for (const Filter::Tap& tap : filter.onCells) {
        top = std::min(top, tap.offset.y);
        bottom_ = std::max(bottom_, tap.offset.y);
      }
    }
    cellRing_ = bottom_ - top + 1;
  }

  void sweep(const ByteGrid& from, const ByteGrid& to, const Box& box, const Stop& stop) override {
    const std::int64_t r = rule.range;
    const std::int64_t width = box.size.x + 2 * r;
    for (std::int64_t y = -r - bottom_; y < box.size.y && !stop; ++y) {
      const State* states =
          this->stretch(from, box.first + Point{-r, y + bottom_}, width, cells[1]);
      if (!rule.stateWeights.empty()) {
        lookUp_(rule.stateWeights, states, cells[2], width);
      }
      routines.widen(rule.stateWeights.empty() ? states : cells[2], rule.stateWeights.empty(),
                     cellRow(y + bottom_) - r, width);
      std::array<Sum*, 2> counts{};
      for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
        counts[stage] = runStage(stage, y, box.size.x);
      }
      const Point first = box.first + Point{0, y};
      if (y >= 0) {
        this->stepRow(from, to, first, box.size.x,
                      stages_.size() == 1 ? counts[0] : byTurns(counts, first, box.size.x),
                      sums[zeros]);
      }
    }
  }

private:
  using Term = typename kernel::SumRoutines<Sum>::Term;
  static constexpr int resultRing = Filter::maxShift + 1;
  /// Each stage has its running sums and then its ring of results, and the cells come last.
  static constexpr int rowsPerStage = 1 + resultRing;
  enum Row { Chosen = 1, Stages };

  struct Source {
    enum { Nothing, Cells, Results } kind = Nothing;
    Point offset;
  };
  /// What makes a `Term`.
  struct Group {
    std::array<Source, 4> sources;
    Sum factor = 1;
  };
  struct Stage {
    std::vector<Group> groups;
    int runningSums;
  };

  static std::vector<Group> groupsOf(const Filter& filter) {
    std::vector<Group> groups(1);
    // For each weight, the first group that may have room for it.
    std::map<int, std::size_t> firstOpen;
    for (const auto kind : {Source::Cells, Source::Results}) {
      for (const auto [offset, weight] :
           kind == Source::Cells ? filter.onCells : filter.onResults) {
        const auto factor = static_cast<Sum>(std::abs(weight));
        const int place = weight > 0 ? 0 : 1;
        std::size_t& open = firstOpen[weight];
        while (open < groups.size() && (groups[open].factor != factor ||
                                        groups[open].sources[place + 2].kind != Source::Nothing)) {
          ++open;
        }
        groups.resize(std::max(groups.size(), open + 1), {{}, factor});
        std::array<Source, 4>& sources = groups[open].sources;
        sources[sources[place].kind == Source::Nothing ? place : place + 2] = {kind, offset};
      }
    }
    return groups;
  }

  /// A result is 0 further than this beyond the box.
  std::int64_t overhang() const { return 2 * rule.range + maxRunningSums; }
  /// Where the box's first column lies in each row.
  std::int64_t margin() const { return overhang() + rule.range + Filter::maxShift; }

  Point sumsFor(Point size) const override {
    return {size.x + 2 * margin(), Stages + rowsPerStage * std::ssize(stages_) + cellRing_};
  }

  Sum* cellRow(std::int64_t y) const {
    return sums[Stages + rowsPerStage * std::ssize(stages_) + floorMod(y, cellRing_)] + margin();
  }
  Sum* resultRow(std::size_t stage, std::int64_t y) const {
    return sums[Stages + rowsPerStage * stage + 1 + floorMod(y, resultRing)] + margin();
  }

  /// Gives the counts of a row of the box.
  Sum* runStage(std::size_t stage, std::int64_t y, std::int64_t width) {
    const std::int64_t length = width + 2 * overhang();
    terms_.clear();
    for (const auto& [sources, factor] : stages_[stage].groups) {
      Term& term = terms_.emplace_back(Term{{}, factor});
      for (std::size_t place = 0; place < sources.size(); ++place) {
        const auto [kind, offset] = sources[place];
        const Sum* row =
            kind == Source::Cells ? cellRow(y + offset.y) : resultRow(stage, y + offset.y);
        term.rows[place] = kind == Source::Nothing ? sums[zeros] : row + offset.x - overhang();
      }
    }
    Sum* result = resultRow(stage, y) - overhang();
    routines.gather(terms_, result, length);
    // Whole vectors were written, and the next row's feedback must find zeros beyond the end.
    std::fill_n(result + length, Filter::maxShift, 0);
    for (int turn = 0; y >= 0 && turn < stages_[stage].runningSums; ++turn) {
      Sum* const running = sums[Stages + rowsPerStage * stage];
      routines.prefixSum(result, running, length);
      result = running;
    }
    return result + overhang();
  }

  /// The first counts for the triangles that have their flat side up, and the second for the rest.
  const Sum* byTurns(const std::array<Sum*, 2>& counts, Point first, std::int64_t width) const {
    const bool startsUp = isOn(Lattice::Triangles, first - grid.box().first);
    const Sum* __restrict const even = counts[startsUp ? 0 : 1];
    const Sum* __restrict const odd = counts[startsUp ? 1 : 0];
    Sum* __restrict const chosen = sums[Chosen];
    for (std::int64_t x = 0; x < width; x += 2) {
      chosen[x] = even[x];
      chosen[x + 1] = odd[x + 1];
    }
    return chosen;
  }

  static constexpr int maxRunningSums = Filter::maxShift / 2;

  RowTransitions::LookUp lookUp_;
  /// One, or on triangles one for each way up.
  std::vector<Stage> stages_;
  std::vector<Term> terms_;
  /// The lowest row that is tapped, and how many rows are.
  std::int64_t bottom_ = 0;
  std::int64_t cellRing_ = 1;
};

template <class Sum>
std::unique_ptr<Sweeper> makeWith(const WideRule& rule, const EngineSetup& setup,
                                  const kernel::SumRoutines<Sum>& routines) {
  if (rule.weights.empty()) {
    return std::make_unique<BoxSweeper<Sum>>(rule, setup, routines);
  }
  return std::make_unique<FilterSweeper<Sum>>(rule, setup, routines);
}

} // namespace

std::unique_ptr<Sweeper> makeWideSweeper(const Rule& phase, const EngineSetup& setup) {
  // The narrowest sums that tell all counts apart, with one value left for an empty list.
  const WideRule& rule = *RuleParts::wide(phase);
  const auto [min, max] = rule.possibleCounts();
  if (max - min < 0xff) {
    return makeWith(rule, setup, setup.routines.byteSums);
  }
  return max - min < 0xffff ? makeWith(rule, setup, setup.routines.shortSums)
                            : makeWith(rule, setup, setup.routines.longSums);
}

} // namespace petri
