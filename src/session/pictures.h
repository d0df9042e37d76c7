#pragma once

// What a page needs in order to paint: the pixels of cells, and their colours.

#include "session/session.h"
#include "view/camera.h"

namespace petri::session {

/// Each is `#rrggbb`.
struct OwnColours {
  std::string background;
  std::string young;
  std::string old;
  std::string trail;

  friend bool operator==(const OwnColours&, const OwnColours&) = default;
};

OwnColours ownColoursOf(const std::array<Colour, 4>& colours);

struct Colours {
  std::string theme = "green";
  std::optional<OwnColours> own;

  Theme toTheme() const;
  friend bool operator==(const Colours&, const Colours&) = default;
};

struct Palettes {
  OwnColours named;
  /// 256 RGBA colours for each `Shading`.
  Bytes rows;
};

struct SolidLook {
  bool cubes = false;
  /// The share of each axis that is cut away, from the sides that face the eye at first.
  std::array<double, 3> cuts{};
  /// The most points that the GPU should get.
  std::uint32_t budget = 0;
};

/// Pixels of 2^`zoom` cells a side, from the cell at `corner`.
struct Frame {
  /// The bytes are shades, or else the `Facet`s of view/facets.h.
  enum class Kind { Flat, Points, Faces };

  Kind kind = Kind::Flat;
  Shading shading = Shading::Age;
  Point corner;
  int zoom = 0;
  Point size;
  Bytes bytes;
};

/// What is about to be stamped. The frame has states, and its corner counts from the first cell.
struct Outline {
  Frame frame;
  Point cells;
};

struct Preview {
  int width = 0;
  Bytes rgba;
};

Frame flatFrame(const Picture& picture);
/// One layer of a 3D picture, with faint shades where a layer beside it has a cell.
Frame sliceFrame(const Rule& rule, const Picture& picture, std::int64_t layer);
Frame solidFrame(const Universe& universe, const Picture& picture, const SolidLook& look);
Outline outlineOfHeld(const Session& session);
Palettes palettesFor(const Rule& rule, const Colours& colours, const StateColours& own);
/// The cells as a square of RGBA pixels. In 3D it shows at most `maxSide` cells about the middle.
Bytes thumbnailOf(const Universe& universe, const Colours& colours, std::int64_t maxSide);
/// The same for a built-in pattern.
Bytes thumbnailOf(const std::string& name, const Colours& colours);
/// What a shot's first frame would be, but smaller.
Preview previewOf(const Session& session, const Shot& shot);
Bytes rgbaOf(std::span<const Colour> colours);

} // namespace petri::session
