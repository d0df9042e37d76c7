#pragma once

#include "pattern/blocks.h"

namespace petri {

/// Pixels of 2^zoom cells a side, and how cells land in them. Pixel 0,0,0 starts at `origin`.
struct Region {
  Box pixels;
  int zoom;
  Point origin;

  Box cells() const {
    const std::int64_t side = std::int64_t{1} << zoom;
    return {origin + Point{pixels.first.x * side, pixels.first.y * side, pixels.first.z * side},
            {pixels.size.x * side, pixels.size.y * side, pixels.size.z * side}};
  }

  Point pixelOf(Point cell) const {
    const Point at = cell - origin;
    return {at.x >> zoom, at.y >> zoom, at.z >> zoom};
  }

  /// Ignores a pixel outside the region.
  void light(Point pixel, State state, std::span<State> image) const {
    if (pixels.contains(pixel)) {
      const Point at = pixel - pixels.first;
      image[(at.z * pixels.size.y + at.y) * pixels.size.x + at.x] = zoom == 0 ? state : 1;
    }
  }

  /// For a row of fewer than 64 cells.
  void draw(Point first, const RowBits& bits, int planes, std::span<State> image) const {
    for (std::uint64_t cells = occupied(bits, planes); cells != 0;) {
      const int x = std::countr_zero(cells);
      const Point pixel = pixelOf(first + Point{x});
      light(pixel, stateAt(bits, planes, x), image);
      const std::int64_t next = ((pixel.x + 1) << zoom) + origin.x - first.x;
      cells = next < 64 ? cells >> next << next : 0;
    }
  }
};

} // namespace petri
