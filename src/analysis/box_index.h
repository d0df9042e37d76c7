#pragma once

#include <unordered_map>

#include "analysis/shape.h"

namespace petri {

/// Finds numbered boxes by their places, through a grid of buckets.
class BoxIndex {
public:
  /// Empties it, for boxes with numbers below the count.
  void reset(std::size_t count) {
    isSmall_ = count <= fewBoxes;
    if (!buckets_.empty()) {
      buckets_.clear();
    }
    found_.resize(isSmall_ ? count : 0);
    std::iota(found_.begin(), found_.end(), 0);
  }

  /// So few are simply all looked at, and need not be added.
  bool isSmall() const { return isSmall_; }

  /// A number may be added again, with a larger box.
  void add(std::uint32_t number, const Box& box) {
    forEachBucket(box, [&](Point bucket) { buckets_[bucket].push_back(number); });
  }

  /// In order, at least the numbers of the boxes within that distance. Valid until the next call.
  std::span<const std::uint32_t> near(const Box& box, std::int64_t distance, int dimensions) {
    if (!isSmall_) {
      found_.clear();
      forEachBucket(widened(box, distance, dimensions), [&](Point bucket) {
        if (const auto entry = buckets_.find(bucket); entry != buckets_.end()) {
          found_.insert(found_.end(), entry->second.begin(), entry->second.end());
        }
      });
      std::sort(found_.begin(), found_.end());
      found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
    }
    return found_;
  }

private:
  static constexpr std::size_t fewBoxes = 256;
  static constexpr int bucketBits = 6;

  template <class Visit> void forEachBucket(const Box& box, Visit visit) const {
    const Point last = box.last();
    for (auto z = box.first.z >> bucketBits; !isSmall_ && z <= last.z >> bucketBits; ++z) {
      for (auto y = box.first.y >> bucketBits; y <= last.y >> bucketBits; ++y) {
        for (auto x = box.first.x >> bucketBits; x <= last.x >> bucketBits; ++x) {
          visit(Point{x, y, z});
        }
      }
    }
  }

  bool isSmall_ = true;
  std::unordered_map<Point, std::vector<std::uint32_t>, PointHash> buckets_;
  std::vector<std::uint32_t> found_;
};

} // namespace petri
