#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "petri/universe.h"

namespace petri {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  friend bool operator==(const Colour&, const Colour&) = default;
};

struct Theme {
  /// `green`, `light` or `colour-blind`.
  static Theme named(std::string_view name = "green");

  Colour background;
  /// A live cell goes from `young` to `old`, and a dead one from `trail` to the background.
  Colour young;
  Colour old;
  Colour trail;
  /// What a cell passes through under a rule with dying states.
  std::array<Colour, 4> embers;
  /// From sparse to crowded.
  std::array<Colour, 3> heat;
};

using Palette = std::array<Colour, 256>;

/// What a byte of a picture measures.
enum class Shading {
  Age,     ///< How long a cell has lived or been dead.
  States,  ///< A cell's state.
  Density, ///< How full a pixel of many cells is, as `Universe::readRegion` gives it.
  Heat,    ///< Any amount, from 0 to 255.
};

Palette paletteFor(Shading shading, int states = 2, const Theme& theme = Theme::named());

/// A box of a 2D or 3D universe as pixels, which remember how long they have lived or been dead.
class Picture {
public:
  /// The least zoom that shows a box within that many pixels a side.
  static int zoomToFit(const Box& cells, std::int64_t side);

  /// Shows a box at 2^`zoom` cells to a pixel's side. Every live cell is newborn.
  void reset(const Universe& universe, const Box& cells, int zoom = 0);
  /// The same, but keeps the past of the cells that are still in view.
  void reframe(const Universe& universe, const Box& cells, int zoom = 0);
  /// Takes in one generation's passing.
  void age(const Universe& universe);
  /// Takes in edits: a cell that has come alive is newborn, and one that is gone leaves no trail.
  void refresh(const Universe& universe);
  /// Makes the next `refresh` see a cell as new.
  void touch(Point cell);

  /// The first cell of the first pixel.
  Point corner() const;
  /// In pixels.
  Point size() const { return pixels_.size; }
  int zoom() const { return zoom_; }
  Shading shading() const { return shading_; }
  /// Indices into the palette for `shading()`, in reading order.
  std::span<const std::uint8_t> shades() const {
    return shading_ == Shading::Age ? ages_ : states_;
  }
  std::span<const std::uint8_t> ages() const { return ages_; }
  /// As `Universe::readRegion` gives them.
  std::span<const State> states() const { return states_; }

  /// After this many calls of `age`, no shade depends on anything earlier.
  static constexpr int memory = 21;
  static constexpr std::int64_t mostPixels = 1 << 26;

private:
  Box pixels_;
  int zoom_ = 0;
  int dimensions_ = 2;
  Shading shading_ = Shading::Age;
  /// How many generations it has seen, up to `memory`.
  int seen_ = 0;
  std::vector<std::uint8_t> ages_;
  std::vector<State> states_;
};

/// A pixel of a 3D picture, or one face of it, packed for a GPU.
struct Facet {
  static constexpr int mostSide = 1024;

  Point place() const { return {packedPlace & 1023, packedPlace >> 10 & 1023, packedPlace >> 20}; }
  int neighbours() const { return neighboursAndSide & 31; }
  /// Twice the axis that it faces along, plus 1 if it faces the higher end.
  int side() const { return neighboursAndSide >> 5; }
  /// How many cells, from 0 to 3, crowd a corner. Bit 0 of a corner's number is along the axis
  /// after the face's own, and bit 1 along the axis after that.
  int shadow(int corner) const { return shadows >> 2 * corner & 3; }

  std::uint32_t packedPlace;
  State state;
  std::uint8_t age;
  std::uint8_t neighboursAndSide;
  std::uint8_t shadows;
};

/// Lists what there is to draw in a 3D picture of at most `Facet::mostSide` pixels a side. Pixels
/// outside `kept` are cut away.
struct Facets {
  /// One for each pixel that is not empty. Beyond `most`, buried ones go, and then an even share.
  std::vector<Facet> points() const;
  /// One for each face that touches no other pixel. Nothing if there are more than `most`.
  std::optional<std::vector<Facet>> faces() const;

  const Universe& universe;
  const Picture& picture;
  Box kept{{}, {Facet::mostSide, Facet::mostSide, Facet::mostSide}};
  std::size_t most = std::numeric_limits<std::size_t>::max();
};

/// The number of neighbours from which a cell looks as crowded as can be.
int crowdedCount(const Rule& rule);

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;
};

/// A small square picture of all of a universe, with lit cubes in 3D.
Image thumbnail(const Universe& universe, int side, const Theme& theme = Theme::named());

} // namespace petri
