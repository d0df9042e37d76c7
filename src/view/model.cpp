// The cubes of a model: a 3D universe as it stands, or a 2D run with a layer for each step.

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "formats/vox.h"
#include "petri/error.h"
#include "view/camera.h"
#include "view/facets.h"
#include "view/render_job.h"
#include "view/solid.h"

namespace petri {
namespace {

constexpr int maxLayers = 4096;

void requireFits(Point size, Medium medium) {
  const auto [x, y, z] = size;
  const bool isVox = medium == Medium::Vox;
  if (isVox ? std::max({x, y, z}) > maxVoxSide : 1.0 * x * y * z > Picture::mostPixels) {
    throw Error(Subject::Size,
                fmt::format("the model would be {}x{}x{} or more, and the limit is {}; take a view "
                            "of a part, or fewer generations",
                            x, y, z, isVox ? "256 cells a side" : "2^26 cells"));
  }
}

void stackLayers(const RenderJob& job, Universe& universe, const Box& cells, Solid& solid) {
  solid.palette = paletteFor(Shading::Heat, {}, job.shot.look.theme);
  const std::int64_t area = cells.size.x * cells.size.y;
  for (std::int64_t z = 0; z < solid.size.z; ++z) {
    advanceFully(universe, z > 0 ? job.shot.step : 0, job.monitor);
    const std::span layer(&solid.cubes[z * area], area);
    universe.readRegion(cells, 0, layer);
    const auto colour = static_cast<std::uint8_t>(1 + 254 * (z + 1) / solid.size.z);
    std::replace_if(layer.begin(), layer.end(), [](State state) { return state != 0; }, colour);
  }
}

void colourAsPictured(const Universe& universe, const Box& cells, const Look& look, Solid& solid) {
  Picture picture;
  picture.reset(universe, cells);
  const Tints tints(universe.rule(), look, picture.size());
  for (const Facet& point : Facets{universe, picture}.points()) {
    const auto [x, y, z] = point.place();
    // The colours of live cells come first, and then the dying states.
    const int index =
        point.state == 1 ? 1 + tints.levelOf(point) : std::min(Tints::maxLevels + point.state, 255);
    solid.cubes[(z * solid.size.y + y) * solid.size.x + x] = index;
    solid.palette[index] = tints(point);
  }
}

} // namespace

Rendering buildModel(const RenderJob& job, Medium medium) {
  const Shot& shot = job.shot;
  if (!std::isfinite(shot.look.scale) || shot.look.scale < 0 || shot.look.scale > 1e6) {
    throw Error(Subject::Size, "a model's scale is from 0 to 1000000 mm to a cell");
  }
  const bool isStack = job.universe.grid().dimensions() == 2;
  const std::int64_t layers =
      isStack ? job.stopsIn(shot.generations.value_or(0), maxLayers, "layers") : 1;
  const auto sizeOf = [&](const Box& box) { return box.size + Point{0, 0, layers - 1}; };
  const auto check = [&](const Box& box) { requireFits(sizeOf(box), medium); };
  if (shot.view) {
    check(*shot.view);
  } else if (const std::optional<Bounds> bounds = job.universe.bounds()) {
    check(bounds->box());
  }

  Universe universe = job.after(isStack ? shot.from : job.last());
  const Box cells =
      shot.view ? *shot.view : job.reach(universe, layers, check).value_or(Box{{}, {1, 1, 1}});
  Solid solid{sizeOf(cells)};
  // Colours come from a picture, and from a list of its points that grows by doubling.
  const double volume = volumeOf({{}, solid.size});
  const double points = std::min(universe.population().toDouble(), volume);
  job.makeRoom(!isStack && medium == Medium::Vox ? 3 * volume + 2 * sizeof(Facet) * points
                                                 : volume);
  solid.cubes.resize(solid.size.x * solid.size.y * solid.size.z);
  if (isStack) {
    stackLayers(job, universe, cells, solid);
  } else if (medium == Medium::Vox) {
    colourAsPictured(universe, cells, shot.look, solid);
  } else {
    universe.readRegion(cells, 0, solid.cubes);
  }
  if (std::all_of(solid.cubes.begin(), solid.cubes.end(), [](State cube) { return cube == 0; })) {
    throw Error(Subject::Pattern, "there are no cells to make a model of");
  }
  if (medium == Medium::Vox) {
    writeVox(job.out, solid);
  } else {
    writeStl(job.out, solid, shot.look.scale > 0 ? shot.look.scale : 1, job.monitor);
  }
  return {solid.size};
}

} // namespace petri
