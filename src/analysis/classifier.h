#pragma once

#include <deque>
#include <optional>
#include <unordered_map>

#include "analysis/small_universe.h"
#include "rule/symmetry.h"

namespace petri {

/// A cycle is kept phase by phase, so a long one of many cells is out of reach.
inline constexpr std::int64_t maxCellsInCycle = 1 << 25;

/// How a shape that repeats does so. Places count from its anchor.
struct Cycle {
  std::int64_t period() const { return std::ssize(phases); }
  bool moves() const { return displacement != Point{}; }
  /// Whether nothing changes, though under a rule with phases its period is theirs.
  bool isStill() const;
  /// For any generation, even a negative one.
  Shape at(std::int64_t generation) const;

  std::vector<Shape> phases;
  Point displacement;
  /// Holds each phase once that is moved back by its share of the displacement.
  Box box;
  /// Of one that stays put: every place that it ever covers.
  Shape envelope;
  /// The objects that it is made of, once they have been asked for.
  std::vector<std::uint32_t> objects;
  /// The classifier's.
  int reach = 2;
};

/// Throws unless objects can be classified under the rule.
void requireRunnable(const Rule& rule);

/// Runs shapes by themselves, and remembers what it has learnt. What it remembers changes no
/// answer.
class Classifier {
public:
  Classifier(const Rule& rule, const kernel::Routines& routines);

  /// Whether cycles of many units are split too. Counts of our own soups were begun without that,
  /// and a checkpoint must go on as it began.
  bool splitsLargeCycles() const { return splitsLargeCycles_; }
  void leaveLargeCyclesWhole() { splitsLargeCycles_ = false; }

  const Rule& rule() const { return rule_; }
  /// Only generations that are a multiple of this apart can be compared, and shapes start at those.
  int stride() const { return stride_; }
  Lattice lattice() const { return lattice_; }
  /// The place of a shape's first cell, or the nearest before it to which the origin can be moved.
  Point anchorOf(ShapeView cells) const { return roundedDown(placeOf(cells[0]), lattice_); }
  /// Cells further apart than this share no neighbour.
  int reach() const { return 2 * rule_.range(); }
  /// Null unless the cells repeat within that many generations. Valid until `tidy`.
  Cycle* cycleOf(ShapeView cells, std::int64_t longest);
  /// Starts the cells, and gives what was added to their places.
  Point load(ShapeView cells);
  SmallUniverse& universe() { return *universe_; }
  /// Another, which the classifier's own work leaves alone.
  std::unique_ptr<SmallUniverse> makeUniverse(int depth) const {
    return SmallUniverse::make(rule_, routines_, depth);
  }

  /// The numbers of the objects that a cycle splits into.
  const std::vector<std::uint32_t>& objectsOf(Cycle& cycle);
  const std::string& codeOfObject(std::uint32_t object) const { return codes_[object]; }
  std::string codeOf(const Cycle& cycle) const;
  const std::vector<Symmetry>& symmetries() const { return symmetries_; }

  bool isCrowded() const;
  /// Forgets the cycles if it is crowded.
  void tidy();
  /// In the units of `SmallUniverse::step`.
  std::int64_t work() const { return work_; }

private:
  struct Entry {
    Shape cells;
    /// If it has no phases, none was found within `tried` generations.
    Cycle cycle;
    std::int64_t tried = 0;
  };

  Entry& entryFor(ShapeView cells);
  std::optional<std::int64_t> periodOf(ShapeView cells, std::int64_t longest);
  Cycle record(ShapeView cells, std::int64_t period);

  Rule rule_;
  const kernel::Routines& routines_;
  int stride_;
  Lattice lattice_;
  std::vector<Symmetry> symmetries_;
  std::unique_ptr<SmallUniverse> universe_;
  std::deque<Entry> entries_;
  /// Open addressing, by a hash of the shape.
  std::vector<std::pair<std::uint64_t, Entry*>> slots_;
  std::size_t cellsHeld_ = 0;
  std::vector<std::string> codes_;
  std::unordered_map<std::string, std::uint32_t> numbers_;
  std::int64_t work_ = 0;
  bool splitsLargeCycles_ = true;
};

/// The first phases of the most parts that a cycle splits into, such that each would go through
/// the same motions alone. So a bi-block is two blocks, and a pulsar is one pulsar.
std::vector<Shape> splitCycle(const Cycle& cycle, Classifier& classifier);

} // namespace petri
