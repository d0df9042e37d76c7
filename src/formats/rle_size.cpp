#include "formats/rle_size.h"

#include <fmt/format.h>

#include "formats/formats.h"
#include "pattern/tree.h"

namespace petri {

void requireModestTree(const Pattern& pattern, const Box& box) {
  constexpr std::int64_t sampledRuns = 1 << 20;
  constexpr double maxBytes = 0x1p31;
  const BigInt population = pattern.cells->population();
  if (pattern.cells->asQuadtree() == nullptr || population < 16 * sampledRuns) {
    return;
  }
  struct Enough {};
  double cells = 0;
  double bytes = 0;
  try {
    std::int64_t count = 0;
    Point end = box.first;
    const auto bytesFor = [](std::int64_t length) {
      return length > 1 ? 1 + fmt::format_int(length).size() : length;
    };
    pattern.cells->visitRuns([&](std::span<const Run> runs) {
      for (const Run& run : runs) {
        const std::int64_t gap = run.first.x - (run.first.y == end.y ? end.x : box.first.x);
        bytes += bytesFor(run.first.y - end.y) + bytesFor(gap) + bytesFor(run.length);
        cells += static_cast<double>(run.length);
        end = run.first + Point{run.length};
      }
      count += std::ssize(runs);
      if (count > sampledRuns) {
        throw Enough();
      }
    });
  } catch (const Enough&) {
    bytes *= population.toDouble() / cells;
  }
  if (bytes > maxBytes) {
    throw Error(
        Subject::Pattern,
        fmt::format("as RLE the pattern would take about {}, and the limit is 2 GiB; only a "
                    "macrocell (.mc) can hold it",
                    bytesText(bytes)));
  }
}

} // namespace petri
