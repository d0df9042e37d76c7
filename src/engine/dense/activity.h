#pragma once

// Finds the parts of a bounded grid that a pass can leave out.
//
// A pass overwrites the grid as it was two passes ago, and marks each *patch* in which that changes
// a cell. If no patch within a pass's reach is marked, and the passes are all of one depth, then
// the next result is already in place. So, as in the tile engine, whatever has a period that
// divides two passes costs nothing.
//
// Everything here is in sliced axes.

#include <atomic>
#include <functional>
#include <optional>
#include <vector>

#include "engine/dense/plan.h"
#include "petri/bigint.h"
#include "petri/grid.h"

namespace petri {

class Activity {
public:
  Activity(const Grid& grid, int range);

  /// No box of `awake` is larger.
  Point maxBox() const;

  /// The depth for a pass that is not left to the planner, which is never above `deepest`. It stays
  /// the same for as long as it can, since two passes after a change must be whole.
  std::optional<int> passDepthFor(const BigInt& maxGenerations, int deepest) const;
  /// The boxes that a pass of that depth has to step, or null if it must step all.
  const std::vector<Box>* awake(int depth) const;

  /// For when the cells change in any way but by a whole pass.
  void forget();
  /// Runs `pass` and records what it changed. Both return false if the pass was stopped.
  bool watch(int depth, const BigInt& maxGenerations, const std::function<bool()>& pass);

  /// Whether the next pass is to be compared. A grid that was found busy is left alone for a while.
  bool isLooking() const { return rest_ <= 0; }
  /// Is given part of a row before it is overwritten. Threads may call it at once.
  void compare(Point first, const std::uint8_t* before, const std::uint8_t* after,
               std::int64_t bytes);

private:
  std::int64_t indexOf(Point patch) const {
    return (patch.z * counts_.y + patch.y) * counts_.x + patch.x;
  }
  Box cellsOf(const Box& patches) const;
  std::optional<std::vector<Box>> findAwake(const std::vector<Box>& stepped);
  std::optional<std::vector<Point>> takeChanged(const std::vector<Box>& stepped);
  std::vector<std::int64_t> placesNear(const Box& cells, int axis) const;
  std::vector<Point> withinReach(const std::vector<Point>& changed) const;
  std::vector<Box> merged(const std::vector<Point>& patches) const;
  bool isWorthWhile(const std::vector<Box>& boxes) const;

  Grid grid_;
  Point size_;
  Point patchSize_;
  /// No further than the next patch.
  int reach_;
  /// A pass of this depth goes that far, and two are a multiple of the common periods.
  int quietDepth_;
  Point counts_;
  std::vector<std::atomic<bool>> changed_;

  /// What the last pass suggests, if that is little enough to be worth while.
  std::optional<std::vector<Box>> awake_;
  int depth_ = 0;
  /// The passes of that depth in a row, up to the two that make the suggestion a proof.
  int steadyPasses_ = 0;
  /// The generations until it looks again.
  int rest_ = 0;
  /// What the last pass left of its request.
  BigInt left_;
};

} // namespace petri
