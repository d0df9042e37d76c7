#pragma once

// The camera of a flat view. The page moves it, in web/src/camera.ts, and the session fits it to
// the cells, since a camera that waited for the page would always be a step behind them.

#include "petri/grid.h"
#include "view/tiling.h"

namespace petri::session {

/// The window in CSS pixels, and how much of it the bars and a panel cover.
struct Viewport {
  double width = 1;
  double height = 1;
  double top = 0;
  double bottom = 0;
  double pixelRatio = 1;
  double right = 0;

  /// The side of a cell in the grid that fills the window, and that grid.
  double soupCell() const;
  Point gridSize() const;
  friend bool operator==(const Viewport&, const Viewport&) = default;
};

/// A place along an axis. Cells reach 2^60, where a double alone could not tell them apart.
struct Coordinate {
  std::int64_t cell = 0;
  double fraction = 0;

  /// Stops at `maxCoordinate`.
  Coordinate operator+(double cells) const;
  double operator-(Coordinate other) const;
};

struct FlatCamera {
  /// What is in the middle.
  Coordinate x;
  Coordinate y;
  /// CSS pixels to a cell.
  double scale = 1;
  /// Set until the user moves it, so that it can be fitted again to a new window.
  bool fitted = false;
};

/// Chooses cameras for one window, and says what they see.
class Lens {
public:
  Lens(const Viewport& viewport, Tiling tiling);

  /// The cells of one layer of a grid that are in the window, or just outside it.
  Box visible(const FlatCamera& camera, const Box& grid, std::int64_t layer) const;
  /// Those that nothing covers.
  Box uncovered(const FlatCamera& camera, const Box& grid, std::int64_t layer) const;
  /// As many cells to a pixel, as a power of two, as leave it one CSS pixel wide or more.
  static int zoomOf(const FlatCamera& camera);

  /// Whether a grid has about the window's shape.
  bool suits(const Box& grid) const;
  /// For a grid that was made as large as the window, and so lies under the bars too.
  FlatCamera covering(const Box& grid) const;
  FlatCamera showingGrid(const Box& grid) const;
  /// For a start in unbounded space, which needs room to grow.
  FlatCamera showingStart(const Box& cells) const;
  FlatCamera showingCells(const Box& cells) const;
  /// Goes a share of the way towards the cells, and backs away if they outgrow the window.
  FlatCamera following(const FlatCamera& camera, const Box& cells, double share) const;

private:
  /// The cell under a spot, moved by `spare` cells, or the nearest one on the grid.
  Point cellAt(const FlatCamera& camera, const Box& grid, double left, double top,
               double spare) const;
  /// The scale at which a box just fills the space between the bars.
  double scaleFor(const Box& box) const;
  FlatCamera centredOn(const Box& box, double scale) const;

  Viewport viewport_;
  double freeWidth_;
  double freeHeight_;
  double shortSide_;
  /// How far a row is set left of the one above, and how far below it, in cells.
  double shear_;
  double rise_;
};

} // namespace petri::session
