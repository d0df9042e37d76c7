#include "session/pictures.h"

#include <cmath>
#include <fmt/format.h>

#include "view/camera.h"
#include "view/facets.h"
#include "view/render_job.h"

namespace petri::session {
namespace {

constexpr int thumbnailSide = 128;
constexpr int previewSide = 240;
/// The last three shades stand for a cell in the layer before, in the one after, and in both.
constexpr int lastOwnShade = 252;

bool showsLayersBeside(const Rule& rule) {
  return rule.dimensions() == 3 && rule.states() <= lastOwnShade + 1;
}

Frame frameOf(const Picture& picture, Frame::Kind kind, Bytes bytes) {
  return {kind,           picture.shading(), picture.corner(),
          picture.zoom(), picture.size(),    std::move(bytes)};
}

Bytes copyOf(std::span<const std::uint8_t> bytes) {
  return Bytes::of(std::vector(bytes.begin(), bytes.end()));
}

Image imageOf(const Universe& universe, const Box& cells, const Look& look) {
  Camera camera(universe, cells, look);
  camera.begin(universe);
  return camera.shoot(universe);
}

} // namespace

Theme Colours::toTheme() const {
  const Theme named = Theme::named(theme);
  if (!own) {
    return named;
  }
  Theme chosen =
      Theme::named(fmt::format("{},{},{},{}", own->background, own->young, own->old, own->trail));
  chosen.embers = named.embers;
  return chosen;
}

Frame flatFrame(const Picture& picture) {
  return frameOf(picture, Frame::Kind::Flat, copyOf(picture.shades()));
}

Frame sliceFrame(const Rule& rule, const Picture& picture, std::int64_t layer) {
  const auto [width, height, depth] = picture.size();
  const std::int64_t area = width * height;
  const std::int64_t z = layer - picture.corner().z;
  const auto has = [&, depth = depth](std::int64_t at) { return at >= 0 && at < depth; };
  std::vector<std::uint8_t> shades(area);
  if (has(z)) {
    std::copy_n(&picture.shades()[z * area], area, shades.begin());
  }
  for (std::int64_t pixel = 0; showsLayersBeside(rule) && pixel < area; ++pixel) {
    const auto cellIn = [&](std::int64_t at) {
      return has(at) && picture.states()[at * area + pixel] != 0 ? 1 : 0;
    };
    if (const int beside = cellIn(z - 1) + 2 * cellIn(z + 1); beside > 0 && cellIn(z) == 0) {
      shades[pixel] = lastOwnShade + beside;
    }
  }
  Frame frame = frameOf(picture, Frame::Kind::Flat, Bytes::of(std::move(shades)));
  frame.corner.z = layer;
  frame.size.z = 1;
  return frame;
}

Frame solidFrame(const Universe& universe, const Picture& picture, const SolidLook& look) {
  const Box kept = keptBy(look.cuts, picture.size());
  // A face is two triangles, and costs a GPU about what three points do.
  if (auto faces =
          look.cubes ? Facets{universe, picture, kept, look.budget / 3}.faces() : std::nullopt) {
    return frameOf(picture, Frame::Kind::Faces, Bytes::of(std::move(*faces)));
  }
  return frameOf(picture, Frame::Kind::Points,
                 Bytes::of(Facets{universe, picture, kept, look.budget}.points()));
}

Outline outlineOfHeld(const Session& session) {
  const auto [picture, box] = session.held();
  Outline outline{frameOf(picture, Frame::Kind::Flat, copyOf(picture.states())), box.size};
  outline.frame.corner = picture.corner() - box.first;
  return outline;
}

OwnColours ownColoursOf(const std::array<Colour, 4>& colours) {
  return {hexOf(colours[0]), hexOf(colours[1]), hexOf(colours[2]), hexOf(colours[3])};
}

Palettes palettesFor(const Rule& rule, const Colours& colours, const StateColours& own) {
  const Theme theme = colours.toTheme();
  std::vector<Colour> rows;
  for (const Shading shading : {Shading::Age, Shading::States, Shading::Density, Shading::Heat}) {
    Palette palette = recoloured(paletteFor(shading, rule, theme), shading, own);
    if (showsLayersBeside(rule) && (shading == Shading::Age || shading == Shading::States)) {
      palette[lastOwnShade + 1] = mixed(theme.background, theme.heat.front(), 0.6);
      palette[lastOwnShade + 2] = mixed(theme.background, theme.heat.back(), 0.26);
      palette[lastOwnShade + 3] = mixed(palette[lastOwnShade + 1], theme.heat.back(), 0.16);
    }
    rows.insert(rows.end(), palette.begin(), palette.end());
  }
  return {ownColoursOf({theme.background, theme.young, theme.old, theme.trail}), rgbaOf(rows)};
}

Bytes thumbnailOf(const Universe& universe, const Colours& colours, std::int64_t maxSide) {
  Box cells = boundsOrOrigin(universe);
  if (universe.grid().dimensions() == 2) {
    cells = widened(hull(cells, Box{cells.first + Point{cells.size.x / 2 - 3}, {6, 1, 1}}), 1, 2);
  } else {
    for (int axis = 0; axis < 3; ++axis) {
      const std::int64_t spare = std::max<std::int64_t>(cells.size[axis] - maxSide, 0);
      cells.first[axis] += spare / 2;
      cells.size[axis] -= spare;
    }
  }
  return rgbaOf(imageOf(universe, cells, {colours.toTheme(), thumbnailSide, thumbnailSide}).pixels);
}

Bytes thumbnailOf(const std::string& name, const Colours& colours) {
  constexpr int generationsForAScene = 24;
  Universe universe({.pattern = builtInPattern(name)}, {.threads = 1});
  universe.advance(universe.grid().isBounded() ? generationsForAScene : 0);
  return thumbnailOf(universe, colours, Facet::maxSide);
}

Preview previewOf(const Session& session, const Shot& shot) {
  const Universe& universe = session.universe();
  const Grid& grid = universe.grid();
  requireValid(shot, grid.dimensions());
  const Box all = withMargin(boundsOrOrigin(universe), grid.dimensions());
  const Box cells = shot.view.value_or(grid.isBounded() ? grid.box() : all);
  Look look = shot.look;
  if (session.isFlat() || look.slice) {
    const std::int64_t cell = previewSide / std::max(cells.size.x, cells.size.y);
    look.scale = cell > 0 ? static_cast<double>(cell)
                          : std::ldexp(1.0, -Picture::zoomToFit(cells, 2 * previewSide));
  } else {
    look.scale *= look.width > 0 ? 1.0 * previewSide / look.width : 0;
    look.width = previewSide;
    look.height = previewSide;
  }
  const Image image = imageOf(universe, cells, look);
  return {image.width, rgbaOf(image.pixels)};
}

Bytes rgbaOf(std::span<const Colour> colours) {
  std::vector<std::array<std::uint8_t, 4>> pixels(colours.size());
  std::transform(colours.begin(), colours.end(), pixels.begin(), [](Colour colour) {
    return std::array<std::uint8_t, 4>{colour.red, colour.green, colour.blue, 0xff};
  });
  return Bytes::of(std::move(pixels));
}

} // namespace petri::session
