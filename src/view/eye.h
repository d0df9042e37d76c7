#pragma once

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

  /// Places are as `seen` gives them, and the light is a share of a cell's own colour.
  struct LitFace {
    /// In the order of `Facet::shadow`.
    std::array<Vector, 4> corners;
    double light;
  };
  struct LitBall {
    Vector centre;
    double radius;
    double light;
  };

  Eye(Point size, double yaw, double pitch);

  /// A direction as rightwards, upwards and towards the eye.
  Vector turned(Vector direction) const;
  /// A place as rightwards and downwards on the screen, in cells, and its nearness from -1 to 1.
  Vector seen(Vector place) const;
  Vector seen(Point place) const {
    return seen(Vector{1.0 * place.x, 1.0 * place.y, 1.0 * place.z});
  }
  /// From the eye to the middle of a cell. Cells that are drawn from the farthest hide the right
  /// ones.
  double distanceTo(Point cell) const;
  /// Nothing if it faces away.
  std::optional<LitFace> seenFace(const Facet& face) const;
  /// `crowded` is as `crowdedCount` gives it.
  LitBall seenBall(const Facet& point, int crowded) const;
  /// The ends of each of the box's edges.
  std::vector<std::array<Point, 2>> edges() const;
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

/// That of a box's edges.
Colour edgeColour(const Theme& theme);

/// Twice the signed area of a triangle on the screen.
inline double areaOf(const Eye::Vector& o, const Eye::Vector& a, const Eye::Vector& b) {
  return (a[0] - o[0]) * (b[1] - o[1]) - (a[1] - o[1]) * (b[0] - o[0]);
}

} // namespace petri
