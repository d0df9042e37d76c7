#pragma once

#include <atomic>

#include "analysis/box_index.h"
#include "analysis/classifier.h"

namespace petri {

/// A box that moves steadily.
struct Course {
  Box box;
  Point displacement;
  std::int64_t period;

  bool keepsPaceWith(const Course& other) const;
  /// In how many generations two of different speeds might come within reach.
  std::optional<std::int64_t> timeTo(const Course& other, int reach) const;
};

/// A cycle, whose anchor is at a place at a generation.
struct Group {
  Cycle* cycle;
  Point place;
  std::int64_t generation;

  Shape at(std::int64_t when) const { return moved(cycle->at(when - generation), place); }
  /// Holds its cells at that generation.
  Box boxAt(std::int64_t when) const;
  Course courseAt(std::int64_t when) const {
    return {boxAt(when), cycle->displacement, cycle->period()};
  }
  bool keepsPaceWith(const Group& other) const;
  /// The first generation from `now` at which two groups of different speeds might touch.
  std::optional<std::int64_t> meeting(const Group& other, std::int64_t now) const;
};

struct Effort {
  std::int64_t longestPeriod;
  /// How many others a cluster that does not repeat may take in, to see if it then does.
  std::size_t maxJoined;
  /// Whether to go on after a cluster has failed.
  bool isThorough = false;
  /// It takes in no other once the two would have more cells than this.
  std::size_t maxJoinedCells = ~std::size_t{0};
  /// Once it is set, no more cycles are sought.
  const std::atomic<bool>* stop = nullptr;
};

/// Sorts cells into groups that repeat by themselves. No two of one speed can ever touch.
///
/// Cells beyond each other's reach share no neighbour, so the clusters that this leaves are looked
/// up in the classifier. Two that come closer in some other phase are joined and looked up again.
class Separator {
public:
  explicit Separator(Classifier& classifier)
      : classifier_(classifier), reach_(classifier.reach()) {}

  /// Whether every cell is in a group.
  bool sort(ShapeView cells, std::int64_t generation, const Effort& effort);
  std::vector<Group>& groups() { return groups_; }
  /// The clusters that are in none.
  const std::vector<Shape>& leftovers() const { return leftovers_; }

private:
  struct Cluster {
    /// In `pool_`. One that has been joined to another has no cells.
    std::size_t first;
    std::size_t count;
    Cycle* cycle = nullptr;
  };

  ShapeView cellsOf(const Cluster& cluster) const { return {&pool_[cluster.first], cluster.count}; }
  Group groupOf(const Cluster& cluster) const {
    return {cluster.cycle, classifier_.anchorOf(cellsOf(cluster)), generation_};
  }
  void findClusters(ShapeView cells);
  Cycle* cycleOf(const Cluster& cluster);
  Cluster joined(const Cluster& a, const Cluster& b);
  bool findCycles();
  bool findCycle(std::size_t index);
  bool touch(const Cluster& a, const Cluster& b) const;
  bool joinTouching();

  Classifier& classifier_;
  int reach_;
  Effort effort_{};
  std::int64_t generation_ = 0;
  Unions unions_;
  std::vector<std::uint32_t> labels_;
  Shape pool_;
  std::vector<Cluster> clusters_;
  std::vector<Box> boxes_;
  BoxIndex index_;
  std::vector<Group> groups_;
  std::vector<Shape> leftovers_;
};

} // namespace petri
