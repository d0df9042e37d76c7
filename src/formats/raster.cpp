#include "formats/raster.h"

#include "base/boxes.h"
#include "formats/formats.h"

namespace petri {

Box rasterBoxOf(const Pattern& pattern) {
  const Point size = pattern.declaredSize;
  std::optional<Box> frame;
  if (pattern.position && pattern.grid && pattern.grid->isBounded()) {
    frame = Box{pattern.grid->box().first - *pattern.position, pattern.grid->size()};
  } else if (!pattern.position && size.x > 0 && size.y > 0) {
    frame = Box{{}, {size.x, size.y, std::max<std::int64_t>(size.z, 1)}};
  }
  if (const std::optional<Bounds> bounds = pattern.cells->bounds()) {
    return hull(frame.value_or(bounds->box()), bounds->box());
  }
  return frame.value_or(Box{{}, {1, 1, 1}});
}

void requireModestRaster(const Box& box, int bitsPerCell) {
  constexpr std::int64_t widest = 1'000'000; // As libpng has it.
  if (std::max({box.size.x, box.size.y, box.size.z}) > widest) {
    throw Error(Subject::Pattern, "this format's limit is a million cells a side; use .rle or .mc");
  }
  requireModestFile(box.size.x * box.size.y * box.size.z / 8 * bitsPerCell);
}

void forEachRasterRow(const Cells& cells, const Box& box,
                      const std::function<void(std::span<const State>)>& visit) {
  std::vector<State> row(box.size.x);
  std::int64_t done = 0;
  const auto finishRowsBefore = [&](std::int64_t index) {
    for (; done < index; ++done) {
      visit(row);
      std::fill(row.begin(), row.end(), 0);
    }
  };
  cells.visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      const Point at = run.first - box.first;
      finishRowsBefore(at.z * box.size.y + at.y);
      std::fill_n(&row[at.x], run.length, run.state);
    }
  });
  finishRowsBefore(box.size.y * box.size.z);
}

void packRow(std::span<const State> row, std::string& bits) {
  bits.assign((row.size() + 7) / 8, '\0');
  for (std::size_t x = 0; x < row.size(); ++x) {
    bits[x / 8] = static_cast<char>(bits[x / 8] | row[x] << (7 - x % 8));
  }
}

} // namespace petri
