#pragma once

#include <array>
#include <cstddef>

#include "petri/rule.h"

namespace petri {

/// A neighbourhood's offsets in reading order, usable at compile time.
struct Offsets {
  std::array<Point, 26> items{};
  std::size_t count = 0;

  constexpr Offsets(Neighbourhood shape, int dimensions) {
    const int reach = dimensions == 3 ? 1 : 0;
    for (int z = -reach; z <= reach; ++z) {
      for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
          if (includes(shape, dimensions, {x, y, z})) {
            items[count++] = {x, y, z};
          }
        }
      }
    }
  }

private:
  static constexpr bool includes(Neighbourhood shape, int dimensions, Point offset) {
    const auto [x, y, z] = offset;
    const std::int64_t axesMoved = x * x + y * y + z * z;
    switch (shape) {
    case Neighbourhood::Moore:
    case Neighbourhood::Disc:
    case Neighbourhood::Triangular:
      return axesMoved > 0;
    case Neighbourhood::VonNeumann:
      return axesMoved == 1;
    case Neighbourhood::Edges:
      return axesMoved == 2;
    case Neighbourhood::Corners:
      return axesMoved == 3;
    case Neighbourhood::Hexagonal:
      // Golly leans its hexagons one way in 2D and the other way in 3D.
      return axesMoved == 1 || (axesMoved == 2 && (dimensions == 2 ? x == y : x + y + z == 0));
    }
    return false;
  }
};

/// The bit that stands for a cell of the 3x3 block in an index of `Rule::Table`.
constexpr unsigned tableBit(Point offset) { return 1U << (4 - 3 * offset.y - offset.x); }

inline constexpr unsigned centreBit = tableBit({0, 0});

constexpr unsigned tableMask(Neighbourhood shape) {
  const Offsets offsets(shape, 2);
  unsigned mask = 0;
  for (std::size_t i = 0; i < offsets.count; ++i) {
    mask |= tableBit(offsets.items[i]);
  }
  return mask;
}

} // namespace petri
