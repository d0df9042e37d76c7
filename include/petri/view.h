#pragma once

// For those who draw a universe themselves. render.h makes finished pictures.

#include <array>
#include <cstdint>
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

/// The colours of cells.
struct Theme {
  /// `green`, `light` or `colour-blind`, or two to four colours such as `#fff,#102030`: the
  /// background, `young`, `old` and `trail`.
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

/// A colour for each shade.
using Palette = std::array<Colour, 256>;

/// What a byte of a picture measures.
enum class Shading {
  Age,     ///< How long a cell has lived or been dead.
  States,  ///< A cell's state.
  Density, ///< How full a pixel of many cells is, as `Universe::readRegion` gives it.
  Heat,    ///< Any amount, from 0 to 255.
};

/// States take the rule's own colours, where it has them.
Palette paletteFor(Shading shading, const Rule& rule = {}, const Theme& theme = Theme::named());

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
  /// A pixel is 2^`zoom` cells a side.
  int zoom() const { return zoom_; }
  Shading shading() const { return shading_; }
  /// Indices into the palette for `shading()`, in reading order.
  std::span<const std::uint8_t> shades() const {
    return shading_ == Shading::Age ? ages_ : states_;
  }
  /// The shades of `Shading::Age`, whatever `shading()` is.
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

/// The box that holds the cells in that many frames, which are `step` generations apart from the
/// universe's own: a bounded grid, or else the least one. Throws beyond 2^34 cells in all frames.
Box boxOfHistory(const Universe& universe, std::int64_t frames, const BigInt& step = 1,
                 const Monitor& monitor = {});
/// Fills as many such frames as `states` holds, as `Universe::readRegion` would. Like the last, it
/// runs a copy, and throws if the monitor stops it.
void readHistory(const Universe& universe, const Box& box, std::span<State> states,
                 const BigInt& step = 1, const Monitor& monitor = {});

} // namespace petri
