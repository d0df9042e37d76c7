#pragma once

#include <array>
#include <cstdint>

#include "petri/bigint.h"

namespace petri {

/// A cell's state: 0 is dead, 1 is alive, and higher states are dying.
using State = std::uint8_t;

/// A position or an extent. x grows rightwards and y downwards; in 2D a position's z is 0 and an
/// extent's z is 1.
struct Point {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t z = 0;

  constexpr std::int64_t& operator[](int axis) { return this->*member(axis); }
  constexpr std::int64_t operator[](int axis) const { return this->*member(axis); }
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr bool operator==(const Point&, const Point&) = default;

private:
  static constexpr std::int64_t Point::* member(int axis) {
    if (axis == 0) {
      return &Point::x;
    }
    return axis == 1 ? &Point::y : &Point::z;
  }
};

/// The cells from `first` up to, but not including, `first + size`.
struct Box {
  Point first;
  Point size;

  /// The box of this size whose first cell is at minus half the size, rounded towards zero.
  static constexpr Box centred(Point size) {
    return {{-(size.x / 2), -(size.y / 2), -(size.z / 2)}, size};
  }
  constexpr Point last() const { return first + size - Point{1, 1, 1}; }
  constexpr bool contains(Point cell) const {
    const Point end = first + size;
    return cell.x >= first.x && cell.x < end.x && cell.y >= first.y && cell.y < end.y &&
           cell.z >= first.z && cell.z < end.z;
  }
  constexpr bool contains(const Box& other) const {
    return contains(other.first) && contains(other.last());
  }
  friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// A turn or a reflection about the corner of the cell at the origin.
struct Orientation {
  /// The old axis that each new one is. A flipped one then runs backwards.
  std::array<int, 3> axes{0, 1, 2};
  std::array<bool, 3> flips{};

  constexpr Point operator()(Point cell) const {
    const auto along = [&](int axis) { return flips[axis] ? ~cell[axes[axis]] : cell[axes[axis]]; };
    return {along(0), along(1), along(2)};
  }
  constexpr Box operator()(const Box& box) const {
    Box turned;
    for (int axis = 0; axis < 3; ++axis) {
      turned.size[axis] = box.size[axes[axis]];
      turned.first[axis] = (*this)(flips[axis] ? box.last() : box.first)[axis];
    }
    return turned;
  }
};

/// The least and greatest coordinates of any non-zero cell, inclusive and exact.
struct Bounds {
  std::array<BigInt, 3> min;
  std::array<BigInt, 3> max;

  static Bounds of(const Box& box);
  Bounds movedBy(Point offset) const;
  /// Throws if a coordinate lies beyond `maxCoordinate`.
  Box box() const;
  friend bool operator==(const Bounds&, const Bounds&) = default;
};

/// The greatest distance from the origin that a `Point` given to the library may have.
inline constexpr std::int64_t maxCoordinate = std::int64_t{1} << 60;

} // namespace petri
