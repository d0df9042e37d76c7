#include "view/eye.h"

#include <cmath>
#include <numbers>

namespace petri {
namespace {

constexpr double eyeDistance = 3.2;
constexpr double radiansPerDegree = std::numbers::pi / 180;

Point cornerOf(Point size, int corner) {
  return {(corner & 1) * size.x, (corner >> 1 & 1) * size.y, (corner >> 2) * size.z};
}

/// What is further away is darker.
double lightAtNearness(double nearness) { return std::clamp(0.9 + 0.45 * nearness, 0.55, 1.0); }

} // namespace

Colour edgeColour(const Theme& theme) {
  return mixed(theme.background, isDark(theme.background) ? Colour{255, 255, 255} : Colour{}, 0.22);
}

Eye::Eye(Point size, double yaw, double pitch)
    : size_(size), radius_(std::hypot(1.0 * size.x, 1.0 * size.y, 1.0 * size.z) / 2),
      cosines_{std::cos(yaw * radiansPerDegree), std::cos(pitch * radiansPerDegree)},
      sines_{std::sin(yaw * radiansPerDegree), std::sin(pitch * radiansPerDegree)} {}

Eye::Vector Eye::turned(Vector direction) const {
  const auto [x, y, z] = direction;
  const double near = cosines_[0] * z - sines_[0] * x;
  return {cosines_[0] * x + sines_[0] * z, -cosines_[1] * y - sines_[1] * near,
          cosines_[1] * near - sines_[1] * y};
}

Eye::Vector Eye::seen(Vector place) const {
  const auto [x, y, z] =
      turned({place[0] - size_.x / 2.0, place[1] - size_.y / 2.0, place[2] - size_.z / 2.0});
  const double magnified = eyeDistance / (eyeDistance - z / radius_);
  return {x * magnified, -y * magnified, z / radius_};
}

void Eye::widen(Outline& outline) const {
  for (int corner = 0; corner < 8; ++corner) {
    const Vector at = seen(cornerOf(size_, corner));
    outline = {std::max(outline.side, std::abs(at[0])), std::min(outline.top, at[1]),
               std::max(outline.bottom, at[1])};
  }
}

double Eye::distanceTo(Point cell) const {
  const auto [x, y, z] = turned(
      {cell.x + 0.5 - size_.x / 2.0, cell.y + 0.5 - size_.y / 2.0, cell.z + 0.5 - size_.z / 2.0});
  return std::hypot(x, y, eyeDistance * radius_ - z);
}

std::optional<Eye::LitFace> Eye::seenFace(const Facet& face) const {
  const int axis = face.side() / 2;
  const bool isHigh = face.side() % 2 != 0;
  std::array<Vector, 4> corners;
  for (int corner = 0; corner < 4; ++corner) {
    Point place = face.place();
    place[axis] += isHigh ? 1 : 0;
    place[(axis + 1) % 3] += corner % 2;
    place[(axis + 2) % 3] += corner / 2;
    corners[corner] = seen(place);
  }
  if ((areaOf(corners[0], corners[1], corners[2]) > 0) != isHigh) {
    return std::nullopt;
  }
  Vector normal{};
  normal[axis] = isHigh ? 1 : -1;
  const auto [x, y, z] = turned(normal);
  return LitFace{corners, (0.5 + 0.55 * std::max(-0.3 * x + 0.72 * y + 0.62 * z, 0.0)) *
                              lightAtNearness(corners[0][2])};
}

Eye::LitBall Eye::seenBall(const Facet& point, int crowded) const {
  const auto [x, y, z] = point.place();
  const Vector centre = seen(Vector{x + 0.5, y + 0.5, z + 0.5});
  // As in the app, a ball swells in a crowd, and is darker in the shade of those above it.
  const double crowd = std::min(1.0 * point.neighbours() / crowded, 1.0);
  const double touching = std::popcount(point.shadows) / 6.0;
  const double width = 0.8 + 0.7 * std::max(crowd * crowd, touching);
  const double sun = 1 - point.side() / 7.0;
  return {centre, width / 2 * eyeDistance / (eyeDistance - centre[2]),
          (0.6 + 0.4 * sun) * lightAtNearness(centre[2])};
}

std::vector<std::array<Point, 2>> Eye::edges() const {
  std::vector<std::array<Point, 2>> all;
  for (int corner = 0; corner < 8; ++corner) {
    for (const int axis : {1, 2, 4}) {
      if ((corner & axis) == 0) {
        all.push_back({cornerOf(size_, corner), cornerOf(size_, corner | axis)});
      }
    }
  }
  return all;
}

} // namespace petri
