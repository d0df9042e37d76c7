#pragma once

#include <algorithm>
#include <tuple>

#include "base/split_mix.h"
#include "petri/grid.h"

namespace petri {

struct PointHash {
  std::size_t operator()(Point point) const noexcept {
    const std::uint64_t hash =
        point.x * goldenGamma + point.y * mixFactors[0] + point.z * mixFactors[1];
    return static_cast<std::size_t>(hash ^ hash >> 32);
  }
};

/// Its cells, as a real number, which cannot overflow.
constexpr double volumeOf(Point size) { return 1.0 * size.x * size.y * size.z; }
constexpr double volumeOf(const Box& box) { return volumeOf(box.size); }

constexpr bool readsBefore(Point a, Point b) {
  return std::tie(a.z, a.y, a.x) < std::tie(b.z, b.y, b.x);
}

/// The first cell of a row, where the rows of all layers count in reading order.
constexpr Point rowStart(const Box& box, std::int64_t row) {
  return box.first + Point{0, row % box.size.y, row / box.size.y};
}

/// One of `count` nearly equal slabs along an axis.
constexpr Box slabOf(Box box, int axis, std::int64_t index, std::int64_t count) {
  const std::int64_t length = box.size[axis];
  box.first[axis] += length * index / count;
  box.size[axis] = length * (index + 1) / count - length * index / count;
  return box;
}

inline std::optional<Bounds> boundsOf(const std::optional<Box>& box, Point offset = {}) {
  return box ? std::optional(Bounds::of({box->first + offset, box->size})) : std::nullopt;
}

constexpr bool overlap(const Box& a, const Box& b) {
  for (int axis = 0; axis < 3; ++axis) {
    if (a.first[axis] > b.last()[axis] || b.first[axis] > a.last()[axis]) {
      return false;
    }
  }
  return true;
}

/// Of two boxes that overlap.
constexpr Box common(const Box& a, const Box& b) {
  Box both;
  for (int axis = 0; axis < 3; ++axis) {
    both.first[axis] = std::max(a.first[axis], b.first[axis]);
    both.size[axis] = std::min(a.last()[axis], b.last()[axis]) - both.first[axis] + 1;
  }
  return both;
}

/// The least box that holds both.
constexpr Box hull(const Box& a, const Box& b) {
  Box both;
  for (int axis = 0; axis < 3; ++axis) {
    both.first[axis] = std::min(a.first[axis], b.first[axis]);
    both.size[axis] = std::max(a.last()[axis], b.last()[axis]) - both.first[axis] + 1;
  }
  return both;
}

/// The box with that many more cells at both ends of each of the first `dimensions` axes.
constexpr Box widened(const Box& box, std::int64_t margin, int dimensions) {
  const Point each{margin, margin, dimensions == 3 ? margin : 0};
  return {box.first - each, box.size + each + each};
}

/// In reading order.
template <class Visit> void forEachPlace(const Box& box, Visit visit) {
  for (std::int64_t z = 0; z < box.size.z; ++z) {
    for (std::int64_t y = 0; y < box.size.y; ++y) {
      for (std::int64_t x = 0; x < box.size.x; ++x) {
        visit(box.first + Point{x, y, z});
      }
    }
  }
}

/// Such as `64x48`, or `1,1,0`.
std::string textOf(Point point, int dimensions, std::string_view separator);

/// Whether the grid is a plane or an unshifted torus.
inline bool hasPlainSides(const Grid& grid) {
  return grid.edges() == Edges::Dead || (grid.edges() == Edges::Wrap && grid.shift() == Point{});
}

} // namespace petri
