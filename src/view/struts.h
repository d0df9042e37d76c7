#pragma once

#include "base/unions.h"
#include "view/solid.h"

namespace petri {

/// Rods along the lattice's edges, which join pieces that are one cell apart. Such pieces belong
/// together, since their cells have a neighbour in common.
class Struts {
public:
  /// The solid's colours are lost.
  explicit Struts(Solid& solid);

  static constexpr int bytesPerCube = 5;

  /// Those that are still apart.
  std::int64_t pieces() const { return pieces_; }
  /// A bit for each rod that meets a corner: twice its axis, plus 1 if it leads to the higher end.
  unsigned at(Point corner) const { return rods_.empty() ? 0 : rods_[indexOf(corner)]; }

private:
  std::size_t indexOf(Point corner) const {
    return (corner.z * corners_.size.y + corner.y) * corners_.size.x + corner.x;
  }
  void bridge(Point offset, bool isEveryPair);
  void addRods(Point from, Point offset);

  Box corners_;
  std::int64_t pieces_ = 0;
  /// For each corner, the number of the piece that it is part of, from 1.
  std::vector<std::uint32_t> labels_;
  Unions unions_;
  std::vector<std::uint8_t> rods_;
};

} // namespace petri
