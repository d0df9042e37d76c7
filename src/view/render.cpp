#include <cmath>
#include <fmt/format.h>

#include "base/arithmetic.h"
#include "base/text.h"
#include "petri/error.h"
#include "view/camera.h"
#include "view/render_job.h"

namespace petri {

void requireSound(const Shot& shot, int dimensions) {
  if (shot.from < 0 || shot.generations.value_or(0) < 0 || shot.step < 1) {
    throw Error(Subject::Generations, "generations count from 0, and a step from 1");
  }
  if ((shot.fps != 0 && (shot.fps < 1 || shot.fps > 50)) || !std::isfinite(shot.fps + shot.spin)) {
    throw Error(Subject::Other, "a GIF needs from 1 to 50 frames a second, and a finite spin");
  }
  const Box space = Grid::unbounded(dimensions).box();
  for (int axis = 0; shot.view && axis < 3; ++axis) {
    if (shot.view->size[axis] < 1 || shot.view->size[axis] > maxCoordinate ||
        !space.contains(*shot.view)) {
      throw Error(
          Subject::Size,
          fmt::format("a view must be a {}D box that holds a cell, within 2^60 of the origin",
                      dimensions));
    }
  }
}

Medium mediumFor(std::string_view path) {
  const std::string ending = lower(path.substr(path.rfind('.') + 1));
  for (const auto& [name, medium] :
       {std::pair("png", Medium::Png), std::pair("gif", Medium::Gif), std::pair("stl", Medium::Stl),
        std::pair("vox", Medium::Vox)}) {
    if (ending == name) {
      return medium;
    }
  }
  throw Error(Subject::Other, "a picture or model ends in .png, .gif, .stl or .vox",
              {std::string(path)});
}

void RenderJob::makeRoom(double bytes) const {
  // A picture of the usual size is within what the process may take beyond the limit.
  constexpr double allowance = 12 << 20;
  const double counted = std::max(bytes - allowance, 0.0);
  if (counted > static_cast<double>(claim.room())) {
    throw Error(Subject::Size,
                fmt::format("to make this takes {} besides the cells, and the memory limit is {}; "
                            "take a smaller view or size, or allow more memory",
                            bytesText(bytes), bytesText(static_cast<double>(claim.limit()))));
  }
  claim.grow(static_cast<std::uint64_t>(counted));
}

Universe RenderJob::after(const BigInt& generations) const {
  Universe copy = UniverseParts::cloneWithinBudget(universe);
  advanceFully(copy, generations, monitor);
  return copy;
}

std::int64_t RenderJob::stopsIn(const BigInt& generations, std::int64_t max,
                                const char* what) const {
  if (generations >= shot.step * max) {
    throw Error(
        Subject::Generations,
        fmt::format("the limit is {} {}; take fewer generations or a longer step", max, what));
  }
  return smallQuotient(generations, shot.step) + 1;
}

std::optional<Box> RenderJob::reach(const Universe& start, std::int64_t stops,
                                    const std::function<void(const Box&)>& check) const {
  Universe scout = UniverseParts::cloneWithinBudget(start);
  std::optional<Box> all;
  for (std::int64_t stop = 0; stop < stops; ++stop) {
    advanceFully(scout, stop > 0 ? shot.step : 0, monitor);
    if (const std::optional<Bounds> bounds = scout.bounds()) {
      all = hull(all.value_or(bounds->box()), bounds->box());
      check(*all);
    }
  }
  return all;
}

Rendering render(const Universe& universe, std::ostream& out, Medium medium, const Shot& shot,
                 const Monitor& monitor) {
  requireSound(shot, universe.grid().dimensions());
  const RenderJob job{universe, out, shot, monitor};
  if (medium == Medium::Png) {
    return renderPng(job);
  }
  return medium == Medium::Gif ? renderGif(job) : buildModel(job, medium);
}

} // namespace petri
