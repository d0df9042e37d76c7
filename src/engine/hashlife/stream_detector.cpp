#include "engine/hashlife/stream_detector.h"

#include "engine/hashlife/streams.h"

namespace petri::hashlife {
namespace {

/// Of the 32 latest samples. So few are enough because the stakes are uneven: separating in vain
/// about doubles the time at worst, and separating rightly can save nine tenths of it.
constexpr int convincingSamples = 4;
/// Each sample comes when the results have grown by this fraction.
constexpr std::uint64_t sampleBackoff = 48;
/// A result with more cells than this is taken for something else.
constexpr int maxSampledCells = 2000;

bool isLiveIn(const NodeStore<2>& store, Id id, int level, Point cell) {
  for (; id != 0 && !isLeaf(id); --level) {
    id = store.child(id, (cell.x >> (level - 1) & 1) + 2 * (cell.y >> (level - 1) & 1));
  }
  return bitAt(store.keyOf(id), cell.y % 16 * 16 + cell.x % 16);
}

/// Calls `visit` with each cell until it returns false, and says whether it never did.
template <class Visit>
bool allCells(const NodeStore<2>& store, Id id, int level, Point corner, const Visit& visit) {
  for (int index = 0; id != 0 && index < 4; ++index) {
    if (isLeaf(id)) {
      for (std::uint64_t bits = loadWord(store.keyOf(id) + std::ptrdiff_t{8} * index); bits != 0;
           bits &= bits - 1) {
        const int bit = 64 * index + std::countr_zero(bits);
        if (!visit(corner + Point{bit % 16, bit / 16})) {
          return false;
        }
      }
    } else if (!allCells(store, store.child(id, index), level - 1,
                         corner + Point{index % 2 << (level - 1), index / 2 << (level - 1)},
                         visit)) {
      return false;
    }
  }
  return true;
}

/// The lanes of the cells that travel each way along an axis.
using Traffic = std::array<std::vector<std::int32_t>, 2>;

/// Whether every cell of the node's result came along the axis. Adds them to the traffic.
bool hasOnlyMoved(const NodeStore<2>& store, Id node, int level, Point corner, int axis,
                  Traffic& traffic) {
  const Memo memo = store.memo(node);
  const std::int64_t generations = std::int64_t{1} << (level - 2);
  const Point perQuad = shipMoves[std::size_t{2} * axis];
  const Point move{perQuad.x * generations / quadGenerations,
                   perQuad.y * generations / quadGenerations};
  int cells = 0;
  const auto hasMoved = [&](Point cell) {
    const bool forward = isLiveIn(store, node, level, cell - move);
    const bool backward = isLiveIn(store, node, level, cell + move);
    if (forward != backward) {
      traffic[forward ? 0 : 1].push_back(
          laneOf(axis, static_cast<int>(corner.x + cell.x), static_cast<int>(corner.y + cell.y)));
    }
    return (forward || backward) && ++cells < maxSampledCells;
  };
  return !memo.hasResult() ||
         allCells(store, memo.result, level - 1, {generations, generations}, hasMoved);
}

/// Whether there is traffic both ways, in lanes that are far enough apart to be separated.
bool isSeparable(Traffic& traffic, int axis) {
  std::sort(traffic[1].begin(), traffic[1].end());
  const auto isNearOncoming = [&](std::int32_t lane) {
    const auto next = std::lower_bound(traffic[1].begin(), traffic[1].end(), lane - reachOn(axis));
    return next != traffic[1].end() && *next <= lane + reachOn(axis);
  };
  return !traffic[0].empty() && !traffic[1].empty() &&
         std::none_of(traffic[0].begin(), traffic[0].end(), isNearOncoming);
}

/// A result shows only the middle of a node, so those of the children are looked at too.
bool holdsOpposingStreams(const NodeStore<2>& store, Id node, int level, int axis) {
  Traffic traffic;
  bool isStreams = hasOnlyMoved(store, node, level, {}, axis, traffic);
  for (int index = 0; isStreams && index < 4; ++index) {
    const Point corner{index % 2 << (level - 1), index / 2 << (level - 1)};
    isStreams = hasOnlyMoved(store, store.child(node, index), level - 1, corner, axis, traffic);
  }
  return isStreams && isSeparable(traffic, axis);
}

} // namespace

bool StreamDetector::sample(const NodeStore<2>& store, Id node, int level, std::uint64_t results) {
  nextSample_ = results + results / sampleBackoff;
  verdicts_ <<= 1;
  for (int axis = 0; axis < std::ssize(shipMoves) / 2; ++axis) {
    verdicts_ |= holdsOpposingStreams(store, node, level, axis) ? 1 : 0;
  }
  return std::popcount(verdicts_) >= convincingSamples;
}

} // namespace petri::hashlife
