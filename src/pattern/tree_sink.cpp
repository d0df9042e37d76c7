#include "pattern/tree_sink.h"

#include <unordered_map>

#include "base/bits.h"
#include "petri/error.h"

namespace petri {
namespace {

/// Turns runs into leaves a band of eight rows at a time. Each level passes a row of nodes up as
/// soon as it has both halves.
class BandBuilder {
public:
  BandBuilder(TreeSink& sink, int rootLevel) : sink_(sink), rows_(rootLevel + 1) {}

  void add(Point first, std::int64_t length, State state) {
    if (first.y >> 3 != bandY_) {
      finishBand();
      bandY_ = first.y >> 3;
    }
    for (std::int64_t x = first.x, end = x + length; x < end; x = (x | 7) + 1) {
      const std::uint64_t cells = lowBits(std::min(end, (x | 7) + 1) - x)
                                  << ((first.y & 7) * 8 + (x & 7));
      LeafBits& leaf = band_[x >> 3];
      for (int plane = 0; state >> plane != 0; ++plane) {
        leaf[plane] |= (state >> plane & 1) != 0 ? cells : 0;
      }
    }
  }

  void finish() {
    finishBand();
    for (int level = TreeSink::leafLevel + 1; level < rootLevel(); ++level) {
      finishRow(level);
    }
    sink_.node(rootLevel(), root_);
  }

private:
  /// A node, and where it lies in units of its own size.
  struct Placed {
    std::int64_t x;
    std::int64_t y;
    NodeId id;
  };

  int rootLevel() const { return static_cast<int>(rows_.size()) - 1; }

  void finishBand() {
    for (const auto& [x, leaf] : band_) {
      addChild(TreeSink::leafLevel + 1, {x, bandY_, sink_.leaf(leaf)});
    }
    band_ = {};
  }

  void addChild(int level, const Placed& child) {
    if (level == rootLevel()) {
      root_[(child.y + 1) * 2 + child.x + 1] = child.id;
      return;
    }
    if (!rows_[level].empty() && rows_[level][0].y >> 1 != child.y >> 1) {
      finishRow(level);
    }
    rows_[level].push_back(child);
  }

  void finishRow(int level) {
    std::vector<Placed>& children = rows_[level];
    std::sort(children.begin(), children.end(),
              [](const Placed& a, const Placed& b) { return a.x < b.x; });
    for (auto child = children.begin(); child != children.end();) {
      const Placed first = *child;
      Quarters quarters{};
      for (; child != children.end() && child->x >> 1 == first.x >> 1; ++child) {
        quarters[(child->y & 1) * 2 + (child->x & 1)] = child->id;
      }
      addChild(level + 1, {first.x >> 1, first.y >> 1, sink_.sharedNode(level, quarters)});
    }
    children.clear();
  }

  TreeSink& sink_;
  std::unordered_map<std::int64_t, LeafBits> band_;
  std::int64_t bandY_ = 0;
  /// For each level, the children of its row in hand.
  std::vector<std::vector<Placed>> rows_;
  Quarters root_{};
};

} // namespace

void sendRuns(const Cells& cells, Point offset, TreeSink& sink) {
  constexpr std::int64_t maxCells = std::int64_t{1} << 34;
  constexpr std::int64_t longestRun = 1 << 24;
  if (cells.population() > maxCells) {
    throw Error(Subject::Pattern, "a pattern of over 2^34 cells is too large to make into a tree");
  }
  const std::optional<Bounds> bounds = cells.bounds();
  if (!bounds) {
    return;
  }
  const Box box = bounds->box();
  const Point first = box.first + offset;
  const Point last = box.last() + offset;
  const auto reach = static_cast<std::uint64_t>(std::max({~first.x, ~first.y, last.x, last.y}));
  BandBuilder builder(sink, std::max<int>(std::bit_width(reach), TreeSink::leafLevel) + 1);
  cells.visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      if (run.length > longestRun) {
        throw Error(Subject::Pattern, "a run of over 2^24 cells is too long to make into a tree");
      }
      builder.add(run.first + offset, run.length, run.state);
    }
  });
  builder.finish();
}

} // namespace petri
