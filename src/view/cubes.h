#pragma once

#include "petri/render.h"
#include "view/facets.h"
#include "view/image.h"

namespace petri {

/// Where the eye is, for a box of `size` pixels of a picture. It is the app's eye: the box fills a
/// ball of radius 1, seen from 3.2 away.
class Eye {
public:
  using Vector = std::array<double, 3>;

  /// How far a box reaches on the screen, to either side and up and down.
  struct Outline {
    double side = 0;
    double top = 0;
    double bottom = 0;
  };

  Eye(Point size, double yaw, double pitch);

  /// A direction as rightwards, upwards and towards the eye.
  Vector turned(Vector direction) const;
  /// A place as rightwards and downwards on the screen, in cells, and its nearness from -1 to 1.
  Vector seen(Point place) const;
  /// Makes an outline hold the box.
  void widen(Outline& outline) const;

private:
  Point size_;
  double radius_;
  std::array<double, 2> cosines_;
  std::array<double, 2> sines_;
};

struct Framing {
  /// Pixels to a cube.
  double scale;
  /// How far down the eye's screen the image's middle is.
  double middle;
  /// Whether the box's edges are drawn.
  bool withEdges;
};

/// Paints a 3D picture as lit cubes.
void paintCubes(const Universe& universe, const Picture& picture, const Look& look,
                const Framing& framing, Image& image);
/// What that takes besides an image of so many pixels.
std::size_t bytesToPaintCubes(std::size_t pixels);

/// At most 255 colours that stand well for all that `paintCubes` can use.
std::vector<Colour> cubeColours(const Rule& rule, const Look& look);

} // namespace petri
