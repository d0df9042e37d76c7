#include "engine/dense/activity.h"

#include <algorithm>

#include "base/arithmetic.h"
#include "base/boxes.h"
#include "pattern/run_list.h"

namespace petri {
namespace {

constexpr int patchBytes = 8;
/// It takes two passes of one depth to prove anything.
constexpr int passesForProof = 2;
/// A request that a depth does not divide ends with a whole pass. That matters only if it is short.
constexpr int maxPassesInShortRequest = 256;
/// To compare a pass costs about as much as three generations do.
constexpr int generationsBetweenLooks = 200;
/// For each cell, small boxes cost about this many times what the whole grid does.
constexpr double costOfBoxes = 3;

} // namespace

Activity::Activity(const Grid& grid, int range)
    : grid_(grid), size_(sliced(grid.size(), grid.dimensions())),
      patchSize_(grid.dimensions() == 2 ? Point{8 * patchBytes, 1, 32}
                                        : Point{8 * patchBytes, 8, 8}),
      reach_(grid.dimensions() == 2 ? 24 : 6), quietDepth_(reach_ / range),
      counts_{ceilDiv(size_.x, patchSize_.x), ceilDiv(size_.y, patchSize_.y),
              ceilDiv(size_.z, patchSize_.z)},
      changed_(counts_.x * counts_.y * counts_.z) {}

Point Activity::maxBox() const {
  return grid_.dimensions() == 2 ? Point{2048, 1, 512} : Point{512, 64, 64};
}

std::optional<int> Activity::passDepthFor(const BigInt& maxGenerations, int deepest) const {
  // The first pass is shallow, so that an empty grid is soon known for one.
  const bool isFirst = depth_ == 0 && maxGenerations > deepest;
  if (!awake_ && !isFirst) {
    return std::nullopt;
  }
  const auto fits = [&](int depth) {
    return maxGenerations <= depth * maxPassesInShortRequest &&
           maxGenerations.remainder(depth) == 0;
  };
  const bool isSameRequest = maxGenerations == left_ && maxGenerations >= depth_;
  if (depth_ > 0 && depth_ <= quietDepth_ && (isSameRequest || fits(depth_))) {
    return depth_;
  }
  const int max = std::min(quietDepth_, deepest);
  for (int depth = max; depth > 0 && !isFirst; --depth) {
    if (fits(depth)) {
      return depth;
    }
  }
  return max;
}

const std::vector<Box>* Activity::awake(int depth) const {
  const bool isProven = depth == depth_ && depth <= quietDepth_ && steadyPasses_ == passesForProof;
  return isProven && awake_ ? &*awake_ : nullptr;
}

void Activity::forget() {
  steadyPasses_ = 0;
  depth_ = 0;
}

bool Activity::watch(int depth, const BigInt& maxGenerations, const std::function<bool()>& pass) {
  const std::vector<Box>* const stepped = awake(depth);
  const int steadyPasses = std::min(depth == depth_ ? steadyPasses_ + 1 : 1, passesForProof);
  forget(); // Until the pass is known to be whole.
  if (!pass()) {
    return false;
  }
  if (isLooking()) {
    awake_ = findAwake(stepped != nullptr ? *stepped : std::vector<Box>{{{}, size_}});
    rest_ = !awake_ && steadyPasses == passesForProof ? generationsBetweenLooks : 0;
  }
  rest_ -= isLooking() ? 0 : depth;
  left_ = maxGenerations - depth;
  depth_ = depth;
  steadyPasses_ = steadyPasses;
  return true;
}

std::optional<std::vector<Box>> Activity::findAwake(const std::vector<Box>& stepped) {
  const auto changed = takeChanged(stepped);
  if (!changed) {
    return std::nullopt;
  }
  std::vector<Box> boxes = merged(withinReach(*changed));
  return isWorthWhile(boxes) ? std::optional(std::move(boxes)) : std::nullopt;
}

void Activity::compare(Point first, const std::uint8_t* before, const std::uint8_t* after,
                       std::int64_t bytes) {
  std::atomic<bool>* mark =
      &changed_[indexOf({first.x / patchSize_.x, first.y / patchSize_.y, first.z / patchSize_.z})];
  for (std::int64_t at = 0, end = patchBytes - first.x / 8 % patchBytes; at < bytes;
       at = end, end += patchBytes, ++mark) {
    if (!mark->load(std::memory_order_relaxed) &&
        !std::equal(before + at, before + std::min(end, bytes), after + at)) {
      mark->store(true, std::memory_order_relaxed);
    }
  }
}

Box Activity::cellsOf(const Box& patches) const {
  Box cells;
  for (int axis = 0; axis < 3; ++axis) {
    cells.first[axis] = patches.first[axis] * patchSize_[axis];
    cells.size[axis] =
        std::min(patches.size[axis] * patchSize_[axis], size_[axis] - cells.first[axis]);
  }
  return cells;
}

/// Clears the marks, and lists the patches that had one, unless there are too many to be of use.
std::optional<std::vector<Point>> Activity::takeChanged(const std::vector<Box>& stepped) {
  const std::size_t max = changed_.size() / 16;
  std::vector<Point> patches;
  for (const Box& box : stepped) {
    const Point last = box.last();
    for (std::int64_t z = box.first.z / patchSize_.z; z <= last.z / patchSize_.z; ++z) {
      for (std::int64_t y = box.first.y / patchSize_.y; y <= last.y / patchSize_.y; ++y) {
        for (std::int64_t x = box.first.x / patchSize_.x; x <= last.x / patchSize_.x; ++x) {
          std::atomic<bool>& mark = changed_[indexOf({x, y, z})];
          if (patches.size() <= max && mark.load(std::memory_order_relaxed)) {
            patches.push_back({x, y, z});
          }
          mark.store(false, std::memory_order_relaxed);
        }
      }
    }
  }
  return patches.size() <= max ? std::optional(std::move(patches)) : std::nullopt;
}

/// The patches along one axis that a change in those cells can reach.
std::vector<std::int64_t> Activity::placesNear(const Box& cells, int axis) const {
  const std::int64_t first = cells.first[axis];
  const std::int64_t last = cells.last()[axis];
  std::vector<std::int64_t> places;
  // The last patch may be so narrow that a pass reaches right across it.
  for (const std::int64_t at : {first - reach_, first - 1, first, last + 1, last + reach_}) {
    const std::int64_t cell = grid_.edges() == Edges::Wrap
                                  ? floorMod(at, size_[axis])
                                  : std::clamp<std::int64_t>(at, 0, size_[axis] - 1);
    places.push_back(cell / patchSize_[axis]);
  }
  places.erase(std::unique(places.begin(), places.end()), places.end());
  return places;
}

/// In reading order. A change that can cross a twisted or shifted edge wakes the whole border.
std::vector<Point> Activity::withinReach(const std::vector<Point>& changed) const {
  const Point margin{reach_, 0, reach_};
  const Box interior{margin, size_ - margin - margin};
  std::vector<Point> patches;
  bool wakesBorder = false;
  for (const Point patch : changed) {
    const Box cells = cellsOf({patch, {1, 1, 1}});
    wakesBorder = wakesBorder || (!hasPlainSides(grid_) && !interior.contains(cells));
    const std::array places{placesNear(cells, 0), placesNear(cells, 1), placesNear(cells, 2)};
    for (const std::int64_t z : places[2]) {
      for (const std::int64_t y : places[1]) {
        for (const std::int64_t x : places[0]) {
          patches.push_back({x, y, z});
        }
      }
    }
  }
  for (std::int64_t z = 0; wakesBorder && z < counts_.z; ++z) {
    const bool isBorderRow = z == 0 || z >= counts_.z - 2;
    for (std::int64_t x = 0; x < counts_.x;
         x = isBorderRow ? x + 1 : std::max(x + 1, counts_.x - 2)) {
      patches.push_back({x, 0, z});
    }
  }
  std::sort(patches.begin(), patches.end(), readsBefore);
  patches.erase(std::unique(patches.begin(), patches.end()), patches.end());
  return patches;
}

/// Joins boxes along each axis in turn, wherever they match on the other two.
std::vector<Box> Activity::merged(const std::vector<Point>& patches) const {
  std::vector<Box> boxes;
  boxes.reserve(patches.size());
  for (const Point patch : patches) {
    boxes.push_back(cellsOf({patch, {1, 1, 1}}));
  }
  for (int axis = 0; axis < 3; ++axis) {
    const auto across = [axis](const Box& box) {
      const int one = (axis + 1) % 3;
      const int other = (axis + 2) % 3;
      return std::array{box.first[one], box.size[one], box.first[other], box.size[other]};
    };
    if (axis > 0 && counts_[axis] > 1) {
      std::sort(boxes.begin(), boxes.end(), [&](const Box& a, const Box& b) {
        return std::pair(across(a), a.first[axis]) < std::pair(across(b), b.first[axis]);
      });
    }
    std::vector<Box> joined;
    for (const Box& box : boxes) {
      if (!joined.empty() && across(joined.back()) == across(box) &&
          joined.back().last()[axis] + 1 == box.first[axis] &&
          joined.back().size[axis] + box.size[axis] <= maxBox()[axis]) {
        joined.back().size[axis] += box.size[axis];
      } else {
        joined.push_back(box);
      }
    }
    boxes = std::move(joined);
  }
  return boxes;
}

bool Activity::isWorthWhile(const std::vector<Box>& boxes) const {
  const Point margins{2 * reach_, grid_.dimensions() == 3 ? quietDepth_ : 0, quietDepth_};
  double volume = 0;
  for (const Box& box : boxes) {
    volume += volumeOf(box.size + margins);
  }
  return volume * costOfBoxes < volumeOf(size_);
}

} // namespace petri
