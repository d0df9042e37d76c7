#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "petri/geometry.h"

namespace petri {

/// What lies beyond a bounded grid. Only `Wrap` and `Dead` exist in 3D.
enum class Edges {
  Wrap,           ///< A torus: each edge joins the opposite one.
  Dead,           ///< A plane: cells outside are always dead.
  KleinTopBottom, ///< A Klein bottle whose top joins its bottom with a twist.
  KleinLeftRight, ///< A Klein bottle whose sides join with a twist.
  CrossSurface,   ///< Both pairs of edges join with a twist.
  Sphere,         ///< The top joins the left and the bottom joins the right.
};

/// The space in which cells live: its dimensions, size and edges.
class Grid {
public:
  /// The unbounded plane.
  Grid() = default;
  static Grid unbounded(int dimensions);
  static Grid flat(std::int64_t width, std::int64_t height, Edges edges = Edges::Wrap);
  static Grid solid(Point size, Edges edges = Edges::Wrap);

  /// Reads `WxH` or `WxHxD`.
  static Grid parseSize(std::string_view text, Edges edges = Edges::Wrap);
  /// Reads what follows the colon in a Golly rule, such as `T30,20`, `P64` or `K40*,30`.
  static Grid parseSuffix(std::string_view text);

  /// A copy whose joined edges slide along each other: by `x` where top meets bottom, or by `y`
  /// where the sides meet.
  Grid shifted(std::int64_t x, std::int64_t y) const;

  int dimensions() const { return dimensions_; }
  /// The extent on each axis, with 0 for an endless one.
  Point size() const { return size_; }
  Edges edges() const { return edges_; }
  Point shift() const { return shift_; }
  bool isBounded() const { return size_.x > 0 && size_.y > 0 && size_.z > 0; }
  /// Every cell of the grid. An endless axis reaches `maxCoordinate` both ways.
  Box box() const;

  /// The cell of the grid that a position stands for, or nothing beyond a dead edge.
  std::optional<Point> resolve(Point position) const;

  /// `64x48`, `16x16x16` or `infinite`.
  std::string sizeText() const;
  /// Golly's suffix with its colon, or nothing for the unbounded plane and for 3D grids.
  std::string suffix() const;

  friend bool operator==(const Grid&, const Grid&) = default;

  static constexpr std::int64_t maxSide = 2'000'000'000;

private:
  Grid(int dimensions, Point size, Edges edges);

  int dimensions_ = 2;
  Point size_{0, 0, 1};
  Edges edges_ = Edges::Wrap;
  Point shift_;
};

} // namespace petri
