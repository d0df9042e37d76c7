#include "engine/gpu/layout.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "base/arithmetic.h"
#include "engine/dense/bit_grid.h"
#include "engine/dense/plan.h"

namespace petri::gpu {

Layout::Layout(const Rule& rule, const Grid& grid)
    : dimensions(grid.dimensions()), planes(BitGrid::planesFor(rule.states())),
      hasDeadEdges(grid.edges() == Edges::Dead) {
  const auto [width, height, layers] = grid.size();
  // Words and generations are limited by the 255 registers of a thread.
  if (dimensions == 3) {
    rows = planes <= 3 ? 4 : 2;
    depth = 2;
  } else {
    // A small grid needs narrow columns to make enough threads, and a ring must close evenly.
    words = width * height >= 1 << 28 ? 4 : width * height >= 1 << 26 ? 2 : 1;
    while (!hasDeadEdges && width % words != 0) {
      words /= 2;
    }
    depth = words > 1 && planes == 1 ? 8 : 4;
    words = planes > 4 ? std::min(words, 2) : words;
  }
  if (const char* t = std::getenv("PETRI_TUNE")) {
    std::sscanf(t, "%d,%d,%d", &words, &depth, &rows);
  } // TUNE
  margin = static_cast<int>(std::min(ceilDiv(depth, words), ceilDiv(width, words)));
  depth = std::min(depth, words * margin);
}

Shape::Shape(const Layout& layout, const Grid& grid) {
  const Point size = sliced(grid.size(), layout.dimensions);
  const std::int64_t bits = ceilDiv(size.x, layout.words);
  width = size.x;
  height = size.y;
  slices = size.z;
  columns = ceilDiv(bits, 32 - 2 * layout.margin);
  length = bits / columns;
  longer = bits % columns;
  rowBytes = ceilDiv(size.x, 8);
}

std::uint64_t Shape::shareOut(const Layout& layout, int depth, std::uint64_t capacity) {
  const std::int64_t across = columns * ceilDiv(height, layout.rows);
  const auto atOnce = static_cast<std::int64_t>(capacity);
  const auto cost = [&](std::int64_t slicesEach) {
    return ceilDiv(across * ceilDiv(slices, slicesEach), atOnce) * (slicesEach + 2 * depth);
  };
  band = slices;
  for (std::int64_t waves = 1; waves <= 16; ++waves) {
    const std::int64_t candidate =
        ceilDiv(slices, std::max<std::int64_t>(waves * atOnce / across, 1));
    band = cost(candidate) < cost(band) ? candidate : band;
  }
  return across * ceilDiv(slices, band);
}

double Shape::bytes(const Layout& layout) const {
  constexpr int padding = 64;
  return (4.0 * layout.words * columns * height * slices + padding) * layout.planes;
}

} // namespace petri::gpu
