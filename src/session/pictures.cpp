#include "session/pictures.h"

#include <fmt/format.h>

#include "view/camera.h"
#include "view/facets.h"

namespace petri::session {
namespace {

Colour colourOf(const std::string& text) {
  const auto code = text.empty() ? 0 : std::strtoul(&text[1], nullptr, 16);
  return {static_cast<std::uint8_t>(code >> 16), static_cast<std::uint8_t>(code >> 8),
          static_cast<std::uint8_t>(code)};
}

std::string hexOf(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

Frame frameOf(const Picture& picture, Frame::Kind kind, Bytes bytes) {
  return {kind,           picture.shading(), picture.corner(),
          picture.zoom(), picture.size(),    std::move(bytes)};
}

Bytes copyOf(std::span<const std::uint8_t> bytes) {
  return Bytes::of(std::vector(bytes.begin(), bytes.end()));
}

} // namespace

Theme Colours::toTheme() const {
  const Theme named = Theme::named(theme);
  if (!own) {
    return named;
  }
  const Colour young = colourOf(own->young);
  const Colour old = colourOf(own->old);
  const Colour trail = colourOf(own->trail);
  return {colourOf(own->background), young, old, trail, named.embers, {trail, old, young}};
}

Frame flatFrame(const Picture& picture) {
  return frameOf(picture, Frame::Kind::Flat, copyOf(picture.shades()));
}

Frame solidFrame(const Universe& universe, const Picture& picture, const SolidLook& look) {
  Box kept{{}, picture.size()};
  for (int axis = 0; axis < 3; ++axis) {
    const double share = std::clamp(look.cuts[axis], 0.0, 1.0);
    const auto cut = static_cast<std::int64_t>(share * static_cast<double>(kept.size[axis]));
    kept.size[axis] -= cut;
    kept.first[axis] = axis == 2 ? 0 : cut;
  }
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

Palettes palettesFor(const Rule& rule, const Colours& colours) {
  const Theme theme = colours.toTheme();
  std::vector<Colour> rows;
  for (const Shading shading : {Shading::Age, Shading::States, Shading::Density, Shading::Heat}) {
    const Palette palette = paletteFor(shading, rule, theme);
    rows.insert(rows.end(), palette.begin(), palette.end());
  }
  return {{hexOf(theme.background), hexOf(theme.young), hexOf(theme.old), hexOf(theme.trail)},
          rgbaOf(rows)};
}

Bytes thumbnailOf(const std::string& name, const Colours& colours) {
  constexpr int side = 128;
  constexpr int generationsForAScene = 24;
  Universe universe({.pattern = builtInPattern(name)}, {.threads = 1});
  universe.advance(universe.grid().isBounded() ? generationsForAScene : 0);
  const Box cells = nearBounds(universe).value_or(Box{{}, {1, 1, 1}});
  const bool isFlat = universe.grid().dimensions() == 2;
  const Box frame = hull(cells, Box{cells.first + Point{cells.size.x / 2 - 3}, {6, 1, 1}});
  Camera camera(universe, isFlat ? widened(frame, 1, 2) : cells, {colours.toTheme(), side, side});
  camera.begin(universe);
  return rgbaOf(camera.shoot(universe).pixels);
}

Bytes rgbaOf(std::span<const Colour> colours) {
  std::vector<std::array<std::uint8_t, 4>> pixels(colours.size());
  std::transform(colours.begin(), colours.end(), pixels.begin(), [](Colour colour) {
    return std::array<std::uint8_t, 4>{colour.red, colour.green, colour.blue, 0xff};
  });
  return Bytes::of(std::move(pixels));
}

} // namespace petri::session
