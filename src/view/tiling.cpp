#include "view/tiling.h"

#include <algorithm>
#include <numbers>

namespace petri {
namespace {

constexpr double root3 = std::numbers::sqrt3;

std::int64_t floorOf(double value) { return static_cast<std::int64_t>(std::floor(value)); }

/// A hexagon holds the spots that are nearest to its middle.
Tile hexagonAt(Spot spot) {
  const std::int64_t upper = floorOf(spot[1] / riseOf(Tiling::Hexagons) - 0.5);
  Tile best{{}, -1};
  for (const std::int64_t y : {upper, upper + 1}) {
    const double row = static_cast<double>(y) + 0.5;
    const double place = spot[0] + row / 2;
    const double across = std::abs(place - std::floor(place) - 0.5);
    const double down = std::abs(spot[1] - row * riseOf(Tiling::Hexagons));
    const double depth = 0.5 - std::max(across, (across + root3 * down) / 2);
    best = depth > best.depth ? Tile{{floorOf(place), y}, depth} : best;
  }
  return best;
}

Tile triangleAt(Spot spot, std::int64_t parity) {
  const Point under{floorOf(spot[0]), floorOf(spot[1] / root3)};
  const double across = spot[0] - std::floor(spot[0]) - 0.5;
  const double down = spot[1] / root3 - std::floor(spot[1] / root3);
  const double halfWidth = (under.x + under.y + parity) % 2 == 0 ? 1 - down : down;
  const double within = halfWidth - std::abs(across);
  const double fromFlatSide = within >= 0 ? 1 - halfWidth : halfWidth;
  return {under + Point{within >= 0 ? 0 : (across < 0 ? -1 : 1)},
          root3 * std::min(std::abs(within) / 2, fromFlatSide)};
}

} // namespace

Tile tileAt(Tiling tiling, Spot spot, std::int64_t parity) {
  return tiling == Tiling::Hexagons ? hexagonAt(spot) : triangleAt(spot, parity);
}

std::vector<Spot> cornersOf(Tiling tiling, Point cell, std::int64_t parity, double margin) {
  const bool isHexagon = tiling == Tiling::Hexagons;
  const bool pointsDown = isHexagon || (cell.x + cell.y + parity) % 2 == 0;
  const double height = isHexagon ? 0.5 : (pointsDown ? 1.0 / 3 : 2.0 / 3);
  const Spot middle =
      spotOf(tiling, static_cast<double>(cell.x) + 0.5, static_cast<double>(cell.y) + height);
  const double radius = isHexagon ? (1 - 2 * margin) / root3 : 2 / root3 - 2 * margin;
  std::vector<Spot> corners(isHexagon ? 6 : 3);
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    const double angle =
        2 * std::numbers::pi * static_cast<double>(corner) / static_cast<double>(corners.size());
    corners[corner] = {middle[0] + radius * std::sin(angle),
                       middle[1] + (pointsDown ? radius : -radius) * std::cos(angle)};
  }
  return corners;
}

} // namespace petri
