#include "engine/gpu/layout.h"

#include <algorithm>

#include "base/arithmetic.h"
#include "engine/dense/bit_grid.h"
#include "engine/dense/plan.h"
#include "pattern/blocks.h"

namespace petri::gpu {

Layout::Layout(const Rule& rule, const Grid& grid)
    : dimensions(grid.dimensions()), planes(planesFor(rule.states())),
      hasDeadEdges(grid.edges() == Edges::Dead) {
  const auto [width, height, layers] = grid.size();
  const double cells = 1.0 * width * height * layers;
  turn = cells >= 1 << 22 ? 3 : 1;
  // A thread's part is as large as its 255 registers allow, if the grid then makes enough threads.
  if (dimensions == 3) {
    const int tallest = cells >= 1 << 27 ? 6 : 4;
    rows = cells < 1 << 22 ? 1 : planes == 1 ? tallest : 2;
    depth = planes <= 3 ? 2 : 1;
  } else {
    words = std::min(cells >= 1 << 30 ? 4 : cells >= 1 << 22 ? 2 : 1, planes <= 2 ? 4 : 8 / planes);
    // A row that wraps must be dealt evenly.
    while (!hasDeadEdges && width % words != 0) {
      words /= 2;
    }
    const int deepest = words < 4 ? 4 * words : hasDeadEdges ? 6 : 7;

    depth = planes == 1 && rule.isTotalistic() ? deepest : 4;
  }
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
