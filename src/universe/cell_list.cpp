// The cells as a list, with their counts of neighbours.
//
// A row's cells are taken in stretches that have no long gap. Each live cell of the rows around
// adds to a difference array over the stretch, at the two ends of what it is a neighbour of, and a
// prefix sum then gives every count. So the cost follows the cells and the rule's range, and not
// the space between cells or the area of the neighbourhood.

#include <numeric>

#include "base/arithmetic.h"
#include "pattern/run_list.h"
#include "rule/parts.h"
#include "universe/world.h"

namespace petri {
namespace {

constexpr std::int64_t maxListedCells = 1 << 30;
constexpr std::int64_t longestGap = 32;
constexpr std::int64_t longestStretch = 4096;

using CellVisitor = std::function<void(std::span<const ListedCell>)>;

/// The rule's neighbours and the cell itself, as runs of offsets.
std::vector<Run> neighbourRunsOf(const Rule& rule) {
  std::vector<Run> runs;
  const auto add = [&](Point offset) {
    if (!runs.empty() && runs.back().first + Point{runs.back().length} == offset) {
      ++runs.back().length;
    } else {
      runs.push_back({offset});
    }
  };
  std::vector<Point> offsets = neighboursAt(rule, Grid::unbounded(rule.dimensions()), {});
  offsets.emplace_back();
  std::sort(offsets.begin(), offsets.end(), readsBefore);
  std::for_each(offsets.begin(), offsets.end(), add);
  return runs;
}

class NeighbourCounter {
public:
  NeighbourCounter(const Universe& universe, const Cells& cells)
      : universe_(universe), grid_(universe.grid()), box_(grid_.box()),
        around_(neighbourRunsOf(universe.rule())),
        wraps_(grid_.edges() == Edges::Wrap && hasPlainSides(grid_)) {
    xs_.reserve(*cells.population().toInt64());
    states_.reserve(xs_.capacity());
    cells.visitRuns([&](std::span<const Run> runs) {
      for (const Run& run : runs) {
        if (const Point place{0, run.first.y, run.first.z};
            rows_.empty() || rows_.back().place != place) {
          rows_.push_back({place, xs_.size()});
        }
        for (std::int64_t x = 0; x < run.length; ++x) {
          xs_.push_back(run.first.x + x);
          states_.push_back(run.state);
        }
        rows_.back().end = xs_.size();
      }
    });
  }

  void visitAll(const CellVisitor& visit) {
    std::vector<Row> sources(around_.size());
    for (const Row& row : rows_) {
      std::transform(around_.begin(), around_.end(), sources.begin(),
                     [&](const Run& offsets) { return rowAt(row.place + offsets.first); });
      for (std::size_t first = row.first; first < row.end;) {
        std::size_t end = first + 1;
        while (end < row.end && xs_[end] - xs_[end - 1] <= longestGap &&
               xs_[end] - xs_[first] < longestStretch) {
          ++end;
        }
        countStretch(xs_[first], xs_[end - 1] + 1, sources);
        list({row.place, first, end});
        visit(listed_);
        first = end;
      }
    }
  }

private:
  /// The cells from `first` up to `end`. The place's x is 0.
  struct Row {
    Point place;
    std::size_t first = 0;
    std::size_t end = 0;

    std::size_t size() const { return end - first; }
  };

  Row rowAt(Point place) const {
    place.x = 0;
    for (int axis = 1; wraps_ && axis < 3; ++axis) {
      if (grid_.size()[axis] > 0) {
        place[axis] = box_.first[axis] + floorMod(place[axis] - box_.first[axis], box_.size[axis]);
      }
    }
    const auto row = std::partition_point(rows_.begin(), rows_.end(), [&](const Row& other) {
      return readsBefore(other.place, place);
    });
    return row != rows_.end() && row->place == place ? *row : Row();
  }

  void countStretch(std::int64_t left, std::int64_t right, std::span<const Row> sources) {
    const std::int64_t width = wraps_ ? grid_.size().x : 0;
    const std::int64_t margin = 2 * universe_.rule().range() + 1;
    counts_.assign(right - left + 2 * margin, 0);
    for (std::size_t index = 0; index < around_.size(); ++index) {
      // The neighbours of the stretch are from `from` up to `to`, which may wrap round.
      const Run& offsets = around_[index];
      const std::int64_t from = left + offsets.first.x;
      const std::int64_t to = right + offsets.first.x + offsets.length - 1;
      const auto lapOf = [&](std::int64_t x) {
        return width > 0 ? floorDiv(x - box_.first.x, width) : 0;
      };
      for (std::int64_t lap = lapOf(from), lastLap = lapOf(to - 1); lap <= lastLap; ++lap) {
        const std::int64_t first = from - lap * width;
        const std::int64_t end = to - lap * width;
        const std::int64_t* const last = xs_.data() + sources[index].end;
        const std::int64_t* x = std::lower_bound(last - sources[index].size(), last, first);
        const State* state = states_.data() + (x - xs_.data());
        int* const stops = &counts_[margin + 1];
        int* const starts = stops - offsets.length;
        for (; x < last && *x < end; ++x, ++state) {
          const int isAlive = *state == 1 ? 1 : 0;
          starts[*x - first] += isAlive;
          stops[*x - first] -= isAlive;
        }
      }
    }
    std::partial_sum(counts_.begin(), counts_.end(), counts_.begin());
    countsStart_ = left - margin;
  }

  void list(const Row& stretch) {
    const bool isTwisted = !hasPlainSides(grid_);
    const bool isFlipping = latticeOf(universe_.rule()) == Lattice::Triangles;
    const Box interior = widened(box_, -universe_.rule().range(), 2);
    listed_.resize(stretch.size());
    for (std::size_t at = stretch.first; at < stretch.end; ++at) {
      const Point place{xs_[at], stretch.place.y, stretch.place.z};
      const bool isFlipped = isFlipping && !isOn(Lattice::Triangles, place - box_.first);
      const int count = isFlipped || (isTwisted && !interior.contains(place))
                            ? universe_.countNeighbours(place)
                            : counts_[place.x - countsStart_] - (states_[at] == 1 ? 1 : 0);
      listed_[at - stretch.first] = {place, states_[at], count};
    }
  }

  const Universe& universe_;
  Grid grid_;
  Box box_;
  std::vector<Run> around_;
  bool wraps_;
  std::vector<std::int64_t> xs_;
  std::vector<State> states_;
  std::vector<Row> rows_;
  /// For each x from `countsStart_`, with the cell itself.
  std::vector<int> counts_;
  std::int64_t countsStart_ = 0;
  std::vector<ListedCell> listed_;
};

} // namespace

void Universe::visitCells(bool countsNeighbours, const CellVisitor& visit) const {
  if (population() > maxListedCells) {
    throw Error(Subject::Size, "a list holds up to 2^30 cells, and there are " +
                                   population().toString() + "; crop the pattern first");
  }
  const Engine& engine = *impl_->world.engine;
  if (countsNeighbours) {
    NeighbourCounter(*this, engine).visitAll(visit);
    return;
  }
  std::vector<ListedCell> listed;
  engine.visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      for (std::int64_t x = 0; x < run.length; ++x) {
        listed.push_back({run.first + Point{x}, run.state});
        if (std::ssize(listed) == longestStretch) {
          visit(listed);
          listed.clear();
        }
      }
    }
  });
  visit(listed);
}

} // namespace petri
