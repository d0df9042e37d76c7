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

/// The index of the same block mirrored left to right.
constexpr unsigned mirrored(unsigned index) {
  return (index & 0b010'010'010) | (index & 0b100'100'100) >> 2 | (index & 0b001'001'001) << 2;
}

/// The index of the same block after a quarter turn.
constexpr unsigned turned(unsigned index) {
  unsigned result = 0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      result |= (index & tableBit({x, y})) != 0 ? tableBit({-y, x}) : 0;
    }
  }
  return result;
}

/// Whether no turn or mirroring of a block changes its outcome.
inline bool isIsotropic(const Rule::Table& table) {
  for (unsigned index = 0; index < table.size(); ++index) {
    if (table[index] != table[mirrored(index)] || table[index] != table[turned(index)]) {
      return false;
    }
  }
  return true;
}

} // namespace petri
