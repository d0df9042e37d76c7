#include "analysis/separator.h"

#include <cmath>

#include "base/arithmetic.h"

namespace petri {
namespace {

/// The same as comparing `distance`, but most pairs are told apart by one axis.
bool isWithin(const Box& a, const Box& b, std::int64_t max) {
  return std::abs(2 * (a.first.y - b.first.y) + a.size.y - b.size.y) <
             a.size.y + b.size.y + 2 * max &&
         distance(a, b) <= max;
}

} // namespace

Box Group::boxAt(std::int64_t when) const {
  Box box{cycle->box.first + place, cycle->box.size};
  for (int axis = 0; cycle->moves() && axis < 3; ++axis) {
    box.first[axis] += floorDiv(cycle->displacement[axis] * (when - generation), cycle->period());
  }
  return box;
}

bool Course::keepsPaceWith(const Course& other) const {
  const auto matches = [&](int axis) {
    return displacement[axis] * other.period == other.displacement[axis] * period;
  };
  return matches(0) && matches(1) && matches(2);
}

std::optional<std::int64_t> Course::timeTo(const Course& other, int reach) const {
  // Time is counted in units that make both speeds whole, and rounding may add a cell for each.
  const std::int64_t unit = period * other.period;
  std::int64_t from = 0;
  std::int64_t until = maxCoordinate;
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t speed =
        displacement[axis] * other.period - other.displacement[axis] * period;
    const std::int64_t slack =
        reach + (displacement[axis] != 0 ? 1 : 0) + (other.displacement[axis] != 0 ? 1 : 0);
    const std::int64_t min = other.box.first[axis] - box.last()[axis] - slack;
    const std::int64_t max = other.box.last()[axis] - box.first[axis] + slack;
    if (speed != 0 && (speed > 0 ? max : -min) < 0) {
      return std::nullopt;
    }
    if (speed != 0) {
      from = std::max(from, floorDiv((speed > 0 ? min : -max) * unit, std::abs(speed)));
      until = std::min(until, ceilDiv((speed > 0 ? max : -min) * unit, std::abs(speed)));
    } else if (min > 0 || max < 0) {
      return std::nullopt;
    }
  }
  return from <= until ? std::optional(from) : std::nullopt;
}

bool Group::keepsPaceWith(const Group& other) const {
  return Course{{}, cycle->displacement, cycle->period()}.keepsPaceWith(
      {{}, other.cycle->displacement, other.cycle->period()});
}

std::optional<std::int64_t> Group::meeting(const Group& other, std::int64_t now) const {
  const std::optional<std::int64_t> time = courseAt(now).timeTo(other.courseAt(now), cycle->reach);
  return time ? std::optional(now + *time) : std::nullopt;
}

void Separator::findClusters(ShapeView cells) {
  unions_.reset(cells.size());
  const int dimensions = classifier_.rule().dimensions();
  const int reach = reach_;
  if (dimensions == 3 || cells.size() > 2000) {
    forEachNear(cells, cells, reach, dimensions,
                [&](std::size_t i, std::size_t j) { unions_.join(i, j); });
  }
  // Rows are short in the usual ash, so looking back along the list is quicker.
  for (std::size_t i = 1; dimensions == 2 && cells.size() <= 2000 && i < cells.size(); ++i) {
    const Cell from = withoutState(cells[i]) - shiftBy({reach, reach});
    for (std::size_t j = i; j > 0 && cells[j - 1] >= from; --j) {
      if (((cells[j - 1] - from) & (shiftBy({0, 1}) - 1)) < shiftBy({2 * reach + 1})) {
        unions_.join(i, j - 1);
      }
    }
  }
  clusters_.clear();
  labels_.resize(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::uint32_t root = unions_.rootOf(i);
    labels_[i] = root == i ? clusters_.size() : labels_[root];
    if (root == i) {
      clusters_.push_back({0, 0});
    }
    ++clusters_[labels_[i]].count;
  }
  std::size_t end = 0;
  for (Cluster& cluster : clusters_) {
    cluster.first = end += cluster.count;
  }
  pool_.resize(cells.size());
  for (std::size_t i = cells.size(); i-- > 0;) {
    pool_[--clusters_[labels_[i]].first] = cells[i];
  }
}

Cycle* Separator::cycleOf(const Cluster& cluster) {
  const bool isStopped = effort_.stop != nullptr && *effort_.stop;
  return isStopped ? nullptr : classifier_.cycleOf(cellsOf(cluster), effort_.longestPeriod);
}

Separator::Cluster Separator::joined(const Cluster& a, const Cluster& b) {
  Cluster both{pool_.size(), a.count + b.count};
  pool_.resize(both.first + both.count);
  std::merge(cellsOf(a).begin(), cellsOf(a).end(), cellsOf(b).begin(), cellsOf(b).end(),
             &pool_[both.first]);
  both.cycle = cycleOf(both);
  return both;
}

/// Says whether it is worth going on.
bool Separator::findCycles() {
  index_.reset(clusters_.size());
  for (std::size_t i = 0; !index_.isSmall() && i < clusters_.size(); ++i) {
    if (clusters_[i].count > 0) {
      index_.add(i, boxOf(cellsOf(clusters_[i])));
    }
  }
  for (std::size_t i = 0; i < clusters_.size(); ++i) {
    if (clusters_[i].count > 0 && clusters_[i].cycle == nullptr && !findCycle(i) &&
        !effort_.isThorough) {
      return false;
    }
  }
  return true;
}

/// An object may fall into several clusters in some of its phases.
bool Separator::findCycle(std::size_t index) {
  const std::int64_t farthest = std::max(40, 2 * reach_);
  const Box box = boxOf(cellsOf(clusters_[index]));
  std::vector<std::pair<std::int64_t, std::size_t>> others;
  for (const std::size_t other : index_.near(box, farthest, classifier_.rule().dimensions())) {
    if (other != index && clusters_[other].count > 0 &&
        clusters_[other].count <= effort_.maxJoinedCells) {
      if (const std::int64_t apart = distance(box, boxOf(cellsOf(clusters_[other])));
          apart <= farthest) {
        others.emplace_back(apart, other);
      }
    }
  }
  std::sort(others.begin(), others.end());
  Cluster grown = clusters_[index];
  for (std::size_t taken = 0;
       taken < std::min(others.size(), effort_.maxJoined) &&
       grown.count + clusters_[others[taken].second].count <= effort_.maxJoinedCells;) {
    grown = joined(grown, clusters_[others[taken++].second]);
    if (grown.cycle != nullptr) {
      clusters_[index] = grown;
      index_.add(index, boxOf(cellsOf(grown)));
      while (taken > 0) {
        clusters_[others[--taken].second] = {0, 0};
      }
      return true;
    }
  }
  return false;
}

bool Separator::touch(const Cluster& a, const Cluster& b) const {
  const Group one = groupOf(a);
  const Group other = groupOf(b);
  if (one.cycle->moves() || other.cycle->moves()) {
    return one.keepsPaceWith(other);
  }
  bool isNear = false;
  forEachNear(one.cycle->envelope, moved(other.cycle->envelope, other.place - one.place), reach_,
              classifier_.rule().dimensions(),
              [&](std::size_t /*i*/, std::size_t /*j*/) { isNear = true; });
  return isNear;
}

/// Says whether it joined any.
bool Separator::joinTouching() {
  boxes_.clear();
  index_.reset(clusters_.size());
  for (const Cluster& cluster : clusters_) {
    boxes_.push_back(cluster.cycle != nullptr ? groupOf(cluster).boxAt(generation_) : Box{});
    if (cluster.cycle != nullptr) {
      index_.add(boxes_.size() - 1, boxes_.back());
    }
  }
  bool hasJoined = false;
  for (std::size_t i = 0; i < clusters_.size(); ++i) {
    Cluster& one = clusters_[i];
    // A still life's cluster already holds all that it touches, unless the other changes.
    const auto changes = [&] {
      return one.cycle != nullptr && (one.cycle->period() > 1 || one.cycle->moves());
    };
    if (!changes()) {
      continue;
    }
    for (const std::size_t j :
         index_.near(boxes_[i], reach_ + 1, classifier_.rule().dimensions())) {
      if (changes() && isWithin(boxes_[i], boxes_[j], reach_ + (one.cycle->moves() ? 1 : 0)) &&
          j != i && clusters_[j].cycle != nullptr && touch(one, clusters_[j])) {
        one = joined(one, clusters_[j]);
        clusters_[j] = {0, 0};
        hasJoined = true;
      }
    }
  }
  return hasJoined;
}

bool Separator::sort(ShapeView cells, std::int64_t generation, const Effort& effort) {
  effort_ = effort;
  generation_ = generation;
  groups_.clear();
  leftovers_.clear();
  findClusters(cells);
  for (Cluster& cluster : clusters_) {
    cluster.cycle = cycleOf(cluster);
  }
  do {
    if (!findCycles()) {
      return false;
    }
  } while (joinTouching());
  for (const Cluster& cluster : clusters_) {
    if (cluster.cycle != nullptr) {
      groups_.push_back(groupOf(cluster));
    } else if (cluster.count > 0) {
      leftovers_.emplace_back(cellsOf(cluster).begin(), cellsOf(cluster).end());
    }
  }
  return leftovers_.empty();
}

} // namespace petri
