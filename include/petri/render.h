#pragma once

// Pictures and models of a universe, made with no GPU. docs/render.md has the limits.

#include <iosfwd>
#include <optional>

#include "petri/view.h"

namespace petri {

/// A still picture, a looping one, a mesh for printing, or a MagicaVoxel model.
enum class Medium { Png, Gif, Stl, Vox };

/// What a file name's ending asks for, or a bare `png`, `gif`, `stl` or `vox`.
Medium mediumFor(std::string_view path);

/// How a picture looks. A size or scale of 0 is chosen to suit.
struct Look {
  enum class Colouring { Neighbours, Age, State, Position };

  Theme theme = Theme::named();
  /// In pixels.
  int width = 0;
  int height = 0;
  /// Pixels to a cell, which in 2D are a whole number or 1/2, 1/4 and so on. For STL, millimetres.
  double scale = 0;
  /// In 3D, the degrees by which the eye is turned aside and raised.
  double yaw = 35;
  double pitch = 25;
  /// The same as a `colouring` of `Age`.
  bool byAge = false;
  /// In 2D, whether to show a grid of squares, and no ages or trails, so that cells can be counted.
  /// The grid needs a scale of 4 or more.
  bool plain = false;
  /// What colours a live cell in 3D.
  Colouring colouring = Colouring::Neighbours;
  /// In 3D, whether to show the first layer of the view alone, as a 2D picture.
  bool slice = false;
};

/// What to render. Generations count from the universe's own.
struct Shot {
  Look look;
  /// The cells to show. By default, at least all that the run reaches.
  std::optional<Box> view;
  /// The generations to let pass first.
  BigInt from;
  /// A GIF, or the model of a 2D run, covers this many, and anything else shows the last of them.
  /// By default a GIF covers an oscillator's period or else 100 steps, and the others none.
  std::optional<BigInt> generations;
  /// The generations from one frame or layer to the next.
  BigInt step = 1;
  /// A GIF's frames a second, from 1 to 50. 0 chooses.
  double fps = 0;
  /// The degrees by which the eye circles in the course of a 3D GIF.
  double spin = 0;
};

/// What was written.
struct Rendering {
  /// A picture's pixels and frames, or a model's cells on each axis.
  Point size;
  /// Whether a GIF's last frame leads into its first, as an oscillator's does.
  bool isSeamless = false;
};

/// Runs a copy of the universe, and writes frames as they are made. It throws before it writes
/// anything if a limit would be passed, and it throws if the monitor's `stop` gets set.
Rendering render(const Universe& universe, std::ostream& out, Medium medium, const Shot& shot = {},
                 const Monitor& monitor = {});

} // namespace petri
