#pragma once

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

using Palette = std::array<Colour, 256>;

/// The colours of a `Picture`'s shades, or of `Particles`' states, under a rule.
Palette paletteFor(const Rule& rule);

/// Part of a 2D universe as an image of shades, which remembers how long each cell has lived or
/// been dead. Under a rule with more than two states, a shade is simply the state.
class Picture {
public:
  /// A box with a side above `maxSide` is shown with several cells to a pixel.
  explicit Picture(int maxSide = 2048) : maxSide_(maxSide) {}

  /// Shows a box of cells, and forgets the past: every live cell is newborn.
  void reset(const Universe& universe, const Box& cells);
  /// The same, but keeps the past of the cells that are still in view.
  void reframe(const Universe& universe, const Box& cells);
  /// Takes in one generation's passing.
  void age(const Universe& universe);
  /// Takes in an edit of one cell, which is newborn if it is alive.
  void touch(const Universe& universe, Point cell);

  int width() const { return static_cast<int>(pixels_.size.x); }
  int height() const { return static_cast<int>(pixels_.size.y); }
  /// A pixel is 2^zoom cells across.
  int zoom() const { return zoom_; }
  /// Indices into `paletteFor(rule)`, row by row.
  std::span<const std::uint8_t> shades() const { return shades_; }

  /// After this many calls of `age`, no shade depends on anything earlier.
  static constexpr int memory = 21;

private:
  int maxSide_;
  Box pixels_;
  int zoom_ = 0;
  std::vector<std::uint8_t> shades_;
  std::vector<State> states_;
};

/// The non-zero cells in part of a 3D universe, as points to draw.
class Particles {
public:
  /// A larger population is thinned evenly to at most `maxPoints`.
  explicit Particles(int maxPoints = 2'000'000) : maxPoints_(maxPoints) {}

  void update(const Universe& universe, const Box& box);

  /// x, y and z from the box's centre, and the number of live neighbours, for each cell in turn.
  std::span<const float> points() const { return points_; }
  std::span<const State> states() const { return states_; }

private:
  int maxPoints_;
  std::vector<float> points_;
  std::vector<State> states_;
};

} // namespace petri
