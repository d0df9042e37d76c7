// The cubes of a model: a 3D universe as it stands, or a 2D run with a layer for each step.

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "formats/vox.h"
#include "petri/error.h"
#include "universe/parts.h"
#include "view/camera.h"
#include "view/facets.h"
#include "view/render_job.h"
#include "view/struts.h"

namespace petri {
namespace {

constexpr int maxLayers = 4096;
/// The last of the palette, which cells leave free if there is a base.
constexpr int baseColour = 255;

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

int lastColourFor(const Shot& shot) { return baseColour - (shot.base ? 1 : 0); }

void stackLayers(const RenderJob& job, Universe& universe, const Box& cells, Solid& solid) {
  solid.palette = paletteFor(Shading::Heat, {}, job.shot.look.theme);
  const std::int64_t area = cells.size.x * cells.size.y;
  for (std::int64_t z = 0; z < solid.size.z; ++z) {
    advanceFully(universe, z > 0 ? job.shot.step : 0, job.monitor);
    const std::span layer(&solid.cubes[z * area], area);
    universe.readRegion(cells, 0, layer);
    const auto colour = static_cast<std::uint8_t>(
        std::min<std::int64_t>(1 + 254 * (z + 1) / solid.size.z, lastColourFor(job.shot)));
    std::replace_if(layer.begin(), layer.end(), [](State state) { return state != 0; }, colour);
  }
}

void colourAsPictured(const Universe& universe, const Box& cells, const Shot& shot, Solid& solid) {
  Picture picture;
  picture.reset(universe, cells);
  const Tints tints(universe.rule(), shot.look, picture.size());
  for (const Facet& point : Facets{universe, picture}.points()) {
    const auto [x, y, z] = point.place();
    // The colours of live cells come first, and then the dying states.
    const int index = point.state == 1
                          ? 1 + tints.levelOf(point)
                          : std::min(Tints::maxLevels + point.state, lastColourFor(shot));
    solid.cubes[(z * solid.size.y + y) * solid.size.x + x] = index;
    solid.palette[index] = tints(point);
  }
}

Rendering writeModel(const RenderJob& job, std::ostream& out, Medium medium, Solid& solid) {
  const Shot& shot = job.shot;
  const double side = shot.look.scale > 0 ? shot.look.scale : 1;
  Rendering rendering{solid.size};
  if (medium == Medium::Vox) {
    writeVox(out, solid);
  } else if (medium == Medium::Stl && shot.loose) {
    rendering.pieces = solid.countPieces(false);
    writeStl(out, solid, side, nullptr, job.monitor);
  } else if (medium == Medium::Stl) {
    solid.fillHollows();
    solid.countFaces();
    job.makeRoom(volumeOf({{}, solid.size + Point{1, 1, 1}}) * (1 + Struts::bytesPerCube));
    const Struts struts(solid);
    rendering.pieces = struts.pieces();
    if (rendering.pieces > 1) {
      rendering.warnings.push_back(fmt::format(
          "the model is in {} pieces, which are too far apart to join{}", rendering.pieces,
          shot.base ? "" : "; a base joins those that reach its foot"));
    }
    writeStl(out, solid, side, &struts, job.monitor);
  } else {
    // Vertices are held twice, and as text twice more.
    const double bytesPerFace = medium == Medium::Glb ? 200 : 500;
    job.makeRoom(volumeOf(solid.size) + bytesPerFace * static_cast<double>(solid.countFaces()));
    writeGltf(out, solid, side, job.universe.grid().dimensions() == 2, medium == Medium::Glb);
  }
  return rendering;
}

} // namespace

Rendering buildModel(const RenderJob& job, std::ostream& out, Medium medium) {
  const Shot& shot = job.shot;
  if (!std::isfinite(shot.look.scale) || shot.look.scale < 0 || shot.look.scale > 1e6) {
    throw Error(Subject::Size, "a model's scale is from 0 to 1000000 mm to a cell");
  }
  const bool isStack = job.universe.grid().dimensions() == 2;
  const std::int64_t layers =
      isStack ? job.stopsIn(shot.generations.value_or(0), maxLayers, "layers") : 1;
  const auto sizeOf = [&](const Box& box) { return box.size + Point{0, 0, layers - 1}; };
  const auto check = [&](const Box& box) {
    requireFits(sizeOf(box) + (shot.base ? Point{2, 2, 1} : Point{}), medium);
  };
  if (shot.view) {
    check(*shot.view);
  } else if (const std::optional<Bounds> bounds = job.universe.bounds()) {
    check(bounds->box());
  }

  Universe universe = job.after(isStack ? shot.from : job.last());
  const Box cells =
      shot.view
          ? *shot.view
          : reachOf(universe, layers, shot.step, job.monitor, check).value_or(Box{{}, {1, 1, 1}});
  Solid solid{sizeOf(cells)};
  // Colours come from a picture, and from a list of its points that grows by doubling.
  const double volume = volumeOf(solid.size);
  const double points = std::min(universe.population().toDouble(), volume);
  const bool isPictured = !isStack && medium != Medium::Stl;
  job.makeRoom(isPictured ? 3 * volume + 2 * sizeof(Facet) * points : volume * (shot.base ? 2 : 1));
  solid.cubes.resize(solid.size.x * solid.size.y * solid.size.z);
  if (isStack) {
    stackLayers(job, universe, cells, solid);
  } else if (isPictured) {
    colourAsPictured(universe, cells, shot, solid);
  } else {
    universe.readRegion(cells, 0, solid.cubes);
  }
  if (std::all_of(solid.cubes.begin(), solid.cubes.end(), [](State cube) { return cube == 0; })) {
    throw Error(Subject::Pattern, "there are no cells to make a model of");
  }
  if (shot.base) {
    solid.palette[baseColour] = {128, 128, 128};
    solid.addBase(baseColour);
  }
  return writeModel(job, out, medium, solid);
}

} // namespace petri
