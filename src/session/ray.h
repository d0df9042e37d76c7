#pragma once

#include "petri/view.h"

namespace petri::session {

/// A line of sight, in cells. It starts at `from` beyond `anchor`, which keeps the doubles small.
struct Ray {
  Point anchor;
  std::array<double, 3> from{};
  std::array<double, 3> direction{};
};

/// The cube that a ray meets, and the empty cell in front of the face that it meets.
struct Hit {
  Point cube;
  Point inFront;
};

/// Of the pixels in `kept`, in a picture that has one for each cell.
std::optional<Hit> firstHit(const Ray& ray, const Picture& picture, const Box& kept);

} // namespace petri::session
