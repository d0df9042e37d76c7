#include "formats/scatter.h"

#include <fmt/format.h>

#include "pattern/run_list.h"

namespace petri {

void Scatter::add(const Run& run, const char* at) {
  if (!Grid::unbounded(3).box().contains(Box{run.first, {run.length, 1, 1}})) {
    in_.fail(at, "the pattern reaches more than 2^60 cells from the origin");
  }
  if (!runs_.empty() && runs_.back().state == run.state &&
      runs_.back().first + Point{runs_.back().length} == run.first) {
    runs_.back().length += run.length;
  } else if (run.state != 0) {
    in_.requireRoom(runs_.size() * sizeof(Run), at);
    runs_.push_back(run);
  }
}

std::shared_ptr<const Cells> Scatter::sorted() {
  std::sort(runs_.begin(), runs_.end(),
            [](const Run& a, const Run& b) { return readsBefore(a.first, b.first); });
  const auto list = std::make_shared<RunList>();
  std::optional<Point> covered;
  State state = 0;
  for (const Run& run : runs_) {
    const bool overlaps = covered && readsBefore(run.first, *covered);
    if (overlaps && run.state != state) {
      in_.fail(nullptr, fmt::format("the cell at x = {}, y = {} is given two states, {} and {}",
                                    run.first.x, run.first.y, state, run.state));
    }
    if (const Point end = run.first + Point{run.length}; !overlaps || readsBefore(*covered, end)) {
      const Point first = overlaps ? *covered : run.first;
      list->append({first, end.x - first.x, run.state});
      covered = end;
      state = run.state;
    }
  }
  return list;
}

} // namespace petri
