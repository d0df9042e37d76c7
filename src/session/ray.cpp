#include "session/ray.h"

#include <algorithm>
#include <cmath>

namespace petri::session {

// The voxel traversal of Amanatides and Woo: from where the ray enters the box, step across
// whichever cell wall comes next.
std::optional<Hit> firstHit(const Ray& ray, const Picture& picture, const Box& kept) {
  const Point shift = ray.anchor - picture.corner();
  const auto placeAt = [&](int axis, double distance) {
    return static_cast<double>(shift[axis]) + ray.from[axis] + distance * ray.direction[axis];
  };
  const auto distanceTo = [&](int axis, std::int64_t wall) {
    return ray.direction[axis] == 0
               ? HUGE_VAL
               : (static_cast<double>(wall) - placeAt(axis, 0)) / ray.direction[axis];
  };
  const auto rises = [&](int axis) { return ray.direction[axis] > 0; };

  int crossed = 0;
  double entry = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double wall = distanceTo(axis, kept.first[axis] + (rises(axis) ? 0 : kept.size[axis]));
    if (ray.direction[axis] != 0 && wall > entry) {
      entry = wall;
      crossed = axis;
    }
  }
  constexpr double nudge = 1e-6;
  Point pixel;
  for (int axis = 0; axis < 3; ++axis) {
    const double place = std::floor(placeAt(axis, entry + nudge));
    pixel[axis] = std::abs(place) < 1e9 ? static_cast<std::int64_t>(place) : -1;
  }
  for (const Point size = picture.size(); kept.contains(pixel);) {
    if (picture.states()[(pixel.z * size.y + pixel.y) * size.x + pixel.x] != 0) {
      Hit hit{picture.corner() + pixel, picture.corner() + pixel};
      hit.inFront[crossed] += rises(crossed) ? -1 : 1;
      return hit;
    }
    std::array<double, 3> walls{};
    for (int axis = 0; axis < 3; ++axis) {
      walls[axis] = distanceTo(axis, pixel[axis] + (rises(axis) ? 1 : 0));
    }
    crossed = static_cast<int>(std::min_element(walls.begin(), walls.end()) - walls.begin());
    pixel[crossed] += rises(crossed) ? 1 : -1;
  }
  return std::nullopt;
}

} // namespace petri::session
