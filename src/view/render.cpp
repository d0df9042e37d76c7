#include <cmath>
#include <fmt/format.h>

#include "base/streams.h"
#include "base/text.h"
#include "petri/error.h"
#include "universe/parts.h"
#include "view/facets.h"
#include "view/film.h"
#include "view/render_job.h"

namespace petri {
namespace {

/// In the order of `Medium`.
constexpr std::array mediumEndings{"png", "gif", "stl", "vox", "svg", "mp4", "webm", "glb", "gltf"};

bool isStill(Medium medium) { return medium == Medium::Png || medium == Medium::Svg; }
bool isVideo(Medium medium) { return medium == Medium::Mp4 || medium == Medium::Webm; }
bool isModel(Medium medium) {
  return !isStill(medium) && !isVideo(medium) && medium != Medium::Gif;
}

/// `hasFrames` says that a still's medium is that of a film's frames.
std::vector<std::string> ignoredPartsOf(const Shot& shot, int dimensions, Medium medium,
                                        bool hasFrames) {
  const Look& look = shot.look;
  const bool isFilm = !isStill(medium) && !isModel(medium);
  const bool isSheet = shot.sheet && isStill(medium) && !hasFrames;
  const bool showsSolid = dimensions == 3 && !look.slice && !isModel(medium);
  std::vector<std::string> warnings;
  const auto note = [&](bool isIgnored, const char* part, const char* use) {
    if (isIgnored) {
      warnings.push_back(fmt::format("{} is ignored, since it is for {}", part, use));
    }
  };
  note(shot.spin != 0 && !(showsSolid && (isFilm || isSheet || hasFrames)), "the spin",
       "a film or a sheet in 3D");
  note(shot.fps != 0 && !isFilm, "the frame rate", "a GIF or a video");
  note(shot.sheet && !isSheet, "the sheet", "one PNG or SVG");
  note(shot.columns != 0 && !isSheet, "the number of columns", "a sheet");
  note(look.particles && !showsSolid, "drawing particles", "a picture in 3D");
  note(look.cuts != Look().cuts && !showsSolid, "the cut", "a picture in 3D");
  note(look.transparent && isModel(medium), "transparency", "a picture");
  const bool hasSolidColours =
      showsSolid || (dimensions == 3 && isModel(medium) && medium != Medium::Stl);
  note(colouringOf(look) != Look().colouring && !hasSolidColours, "the colouring", "cells in 3D");
  note(colouringOf(look) == Look::Colouring::Age && hasSolidColours && !showsSolid,
       "the cells' age", "a picture");
  note((look.yaw != Look().yaw || look.pitch != Look().pitch) && !showsSolid, "the camera",
       "a picture in 3D");
  note(look.slice && (dimensions == 2 || isModel(medium)), "the slice", "a picture of a 3D grid");
  note(look.plain && (showsSolid || isModel(medium)), "the plain look", "a flat picture");
  note((look.width != 0 || look.height != 0) && isModel(medium), "the size in pixels", "a picture");
  note(look.scale != 0 && medium == Medium::Vox, "the scale", "a picture, an STL or glTF");
  note(shot.loose && medium != Medium::Stl, "leaving cubes loose", "an STL");
  note(shot.base && !isModel(medium), "the base", "a model");
  return warnings;
}

} // namespace

void requireValid(const Shot& shot, int dimensions) {
  if (shot.from < 0 || shot.generations.value_or(0) < 0 || shot.step < 1) {
    throw Error(Subject::Generations, "generations count from 0, and a step from 1");
  }
  if ((shot.fps != 0 && (shot.fps < 1 || shot.fps > 60)) || !std::isfinite(shot.fps + shot.spin)) {
    throw Error(Subject::Other, "a GIF needs from 1 to 50 frames a second, a video up to 60, and "
                                "both a finite spin");
  }
  const auto isShare = [](double cut) { return cut >= 0 && cut < 1; };
  if (!std::all_of(shot.look.cuts.begin(), shot.look.cuts.end(), isShare) || shot.columns < 0) {
    throw Error(Subject::Other, "a cut is a share from 0 to below 1, and columns count from 1");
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
  const auto known = std::find(mediumEndings.begin(), mediumEndings.end(), ending);
  if (known == mediumEndings.end()) {
    throw Error(Subject::Other,
                "a picture, film or model ends in ." +
                    join({mediumEndings.begin(), mediumEndings.end()}, ", ."),
                {std::string(path)});
  }
  return static_cast<Medium>(known - mediumEndings.begin());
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
  return *(generations / shot.step).toInt64() + 1;
}

Rendering render(const Universe& universe, std::ostream& out, Medium medium, const Shot& shot,
                 const Monitor& monitor) {
  requireValid(shot, universe.grid().dimensions());
  const RenderJob job{universe, shot, monitor};
  Rendering rendering;
  if (isStill(medium)) {
    rendering = (shot.sheet ? renderSheet : renderStill)(job, out, medium);
  } else if (medium == Medium::Gif) {
    rendering = renderGif(job, out);
  } else {
    rendering = (isVideo(medium) ? renderVideo : buildModel)(job, out, medium);
  }
  const std::vector<std::string> ignored =
      ignoredPartsOf(shot, universe.grid().dimensions(), medium, false);
  rendering.warnings.insert(rendering.warnings.end(), ignored.begin(), ignored.end());
  return rendering;
}

Rendering renderFrames(const Universe& universe,
                       const std::function<void(std::int64_t, std::string_view)>& save,
                       const Shot& shot, const Monitor& monitor) {
  requireValid(shot, universe.grid().dimensions());
  const RenderJob job{universe, shot, monitor};
  Film film(job, {});
  do {
    std::ostringstream png = strictStream();
    writePng(png, film.shoot());
    save(film.frame(), png.str());
  } while (film.advance());
  return {.size = film.size(),
          .warnings = ignoredPartsOf(shot, universe.grid().dimensions(), Medium::Png, true)};
}

} // namespace petri
