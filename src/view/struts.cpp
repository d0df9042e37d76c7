#include "view/struts.h"

#include "rule/neighbourhood.h"

namespace petri {

Struts::Struts(Solid& solid)
    : corners_{{}, solid.size + Point{1, 1, 1}}, labels_(indexOf(corners_.last()) + 1) {
  pieces_ = solid.countPieces(true, [&](Point cube, std::int64_t piece) {
    for (int corner = 0; corner < 8; ++corner) {
      labels_[indexOf(cube + Point{corner & 1, corner >> 1 & 1, corner >> 2})] = piece + 1;
    }
  });
  if (pieces_ > 1) {
    unions_.reset(pieces_ + 1);
    rods_.resize(labels_.size());
    // Corners that face each other all get a rod, for strength. Pieces that are then still apart
    // get one bent rod, the shortest first, as in Kruskal's algorithm.
    for (const Point offset : {Point{1, 0, 0}, Point{0, 1, 0}, Point{0, 0, 1}}) {
      bridge(offset, true);
    }
    for (const Neighbourhood shape : {Neighbourhood::Edges, Neighbourhood::Corners}) {
      const Offsets offsets(shape, 3);
      std::for_each_n(offsets.items.begin(), offsets.count,
                      [&](Point offset) { bridge(offset, false); });
    }
  }
  labels_ = {};
}

void Struts::bridge(Point offset, bool isEveryPair) {
  const auto [width, height, depth] = corners_.size;
  for (std::int64_t row = 0; row < height * depth && (isEveryPair || pieces_ > 1); ++row) {
    for (Point from{0, row % height, row / height}; from.x < width; ++from.x) {
      const std::uint32_t one = labels_[indexOf(from)];
      const std::uint32_t other =
          one != 0 && corners_.contains(from + offset) ? labels_[indexOf(from + offset)] : 0;
      if (other != 0 && other != one &&
          (isEveryPair || unions_.rootOf(one) != unions_.rootOf(other))) {
        addRods(from, offset);
      }
    }
  }
}

void Struts::addRods(Point from, Point offset) {
  const std::uint32_t piece = labels_[indexOf(from)];
  for (int axis = 0; axis < 3; ++axis) {
    if (offset[axis] != 0) {
      const int side = 2 * axis + (offset[axis] > 0 ? 1 : 0);
      rods_[indexOf(from)] |= 1U << side;
      from[axis] += offset[axis];
      rods_[indexOf(from)] |= 1U << (side ^ 1);
      std::uint32_t& reached = labels_[indexOf(from)];
      reached = reached != 0 ? reached : piece;
      pieces_ -= unions_.rootOf(reached) != unions_.rootOf(piece) ? 1 : 0;
      unions_.join(reached, piece);
    }
  }
}

} // namespace petri
