#pragma once

// Pictures and models of a universe, made with no GPU. docs/render.md has the limits.

#include <iosfwd>
#include <optional>

#include "petri/view.h"

namespace petri {

/// Pictures, films and models. Videos are made by the `ffmpeg` on the path.
enum class Medium { Png, Gif, Stl, Vox, Svg, Mp4, Webm, Glb, Gltf };

/// What a file name's ending asks for, or a bare `png`, `gif` and so on.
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
  /// In 3D, whether cells are balls and not cubes.
  bool particles = false;
  /// In 3D, the share of each axis that is cut away, from the sides that face the eye at a yaw
  /// of 35.
  std::array<double, 3> cuts{};
  /// Whether the background is left out.
  bool transparent = false;
};

/// What to render. Generations count from the universe's own.
struct Shot {
  Look look;
  /// The cells to show. By default, at least all that the run reaches.
  std::optional<Box> view;
  /// The generations to let pass first.
  BigInt from;
  /// A film, a sheet or the model of a 2D run covers this many, and anything else shows the last of
  /// them. By default a film covers 100 steps, or as a GIF an oscillator's period, and a sheet 11.
  std::optional<BigInt> generations;
  /// The generations from one frame or layer to the next.
  BigInt step = 1;
  /// A film's frames a second, from 1 to 60, or to 50 in a GIF. 0 chooses.
  double fps = 0;
  /// The degrees by which the eye circles in the course of a 3D film. One of no generations then
  /// has 100 frames.
  double spin = 0;
  /// Whether a PNG or SVG is a contact sheet, and its columns, for which 0 chooses.
  bool sheet = false;
  int columns = 0;
  /// Whether an STL's cubes keep their exact size, so that those which share no face are not
  /// joined.
  bool loose = false;
  /// Whether a model stands on a plate.
  bool base = false;
};

/// What was written.
struct Rendering {
  /// A picture's pixels and frames, or a model's cells on each axis.
  Point size;
  /// Whether a GIF's last frame leads into its first, as an oscillator's does.
  bool isSeamless = false;
  /// The separate solids in an STL.
  std::int64_t pieces = 0;
  /// The parts of the shot that had no effect, and pieces that would fall apart.
  std::vector<std::string> warnings;
};

/// Runs a copy of the universe, and writes frames as they are made. It throws before it writes
/// anything if a limit would be passed, and it throws if the monitor's `stop` gets set.
Rendering render(const Universe& universe, std::ostream& out, Medium medium, const Shot& shot = {},
                 const Monitor& monitor = {});
/// The same for a film whose frames are PNG files. `save` is given each one's number, from 0.
Rendering renderFrames(const Universe& universe,
                       const std::function<void(std::int64_t number, std::string_view png)>& save,
                       const Shot& shot = {}, const Monitor& monitor = {});

} // namespace petri
