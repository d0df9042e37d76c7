#include "session/lens.h"

#include <algorithm>
#include <cmath>

namespace petri::session {
namespace {

/// In CSS pixels. What is read beyond the window lets a drag show cells before the next scene.
constexpr double overscan = 24;
constexpr double soupCellPixels = 6;
/// Keeps rounding errors from tipping a floor or a ceiling.
constexpr double tolerance = 1e-9;

Box layerBetween(Point first, Point last, std::int64_t layer) {
  return {{first.x, first.y, layer}, last - first + Point{1, 1, 1}};
}

} // namespace

double Viewport::soupCell() const {
  return std::max(1.0, std::round(soupCellPixels * pixelRatio)) / pixelRatio;
}

Point Viewport::gridSize() const {
  const auto cells = [&](double length) { return std::llround(std::ceil(length / soupCell())); };
  return {cells(width), cells(height), 1};
}

Coordinate Coordinate::operator+(double cells) const {
  const double sum = std::clamp(fraction + cells, -2.0 * maxCoordinate, 2.0 * maxCoordinate);
  const auto whole = static_cast<std::int64_t>(std::floor(sum));
  return {std::clamp(cell + whole, -maxCoordinate, maxCoordinate), sum - std::floor(sum)};
}

double Coordinate::operator-(Coordinate other) const {
  return static_cast<double>(cell - other.cell) + fraction - other.fraction;
}

Lens::Lens(const Viewport& viewport, Tiling tiling)
    : viewport_(viewport), freeWidth_(std::max(viewport.width - viewport.right, 1.0)),
      freeHeight_(std::max(viewport.height - viewport.top - viewport.bottom, 1.0)),
      shortSide_(std::min(freeWidth_, freeHeight_)), shear_(shearOf(tiling)),
      rise_(riseOf(tiling)) {}

Point Lens::cellAt(const FlatCamera& camera, const Box& grid, double left, double top,
                   double spare) const {
  const double rows = (top - viewport_.top - freeHeight_ / 2) / camera.scale / rise_;
  const double columns = (left - freeWidth_ / 2) / camera.scale + rows * shear_;
  return {std::clamp((camera.x + (columns + spare)).cell, grid.first.x, grid.last().x),
          std::clamp((camera.y + (rows + spare)).cell, grid.first.y, grid.last().y)};
}

Box Lens::visible(const FlatCamera& camera, const Box& grid, std::int64_t layer) const {
  // Cells that are partly in view count.
  const double spare = rise_ != 1 ? 2 : 1;
  return layerBetween(
      cellAt(camera, grid, -overscan, -overscan, -spare),
      cellAt(camera, grid, viewport_.width + overscan, viewport_.height + overscan, spare), layer);
}

Box Lens::uncovered(const FlatCamera& camera, const Box& grid, std::int64_t layer) const {
  return layerBetween(cellAt(camera, grid, 0, viewport_.top, 0),
                      cellAt(camera, grid, freeWidth_, viewport_.top + freeHeight_, 0), layer);
}

int Lens::zoomOf(const FlatCamera& camera) {
  return static_cast<int>(std::max(std::ceil(-std::log2(camera.scale) - tolerance), 0.0));
}

bool Lens::suits(const Box& grid) const {
  constexpr double maxStretch = 4.0 / 3;
  const double stretch = viewport_.width * static_cast<double>(grid.size.y) /
                         (viewport_.height * static_cast<double>(grid.size.x));
  return stretch < maxStretch && 1 / stretch < maxStretch;
}

FlatCamera Lens::covering(const Box& grid) const {
  const double scale = std::max(viewport_.width / static_cast<double>(grid.size.x),
                                viewport_.height / static_cast<double>(grid.size.y));
  FlatCamera camera = centredOn(grid, 1);
  camera.scale = std::ceil(scale * viewport_.pixelRatio - tolerance) / viewport_.pixelRatio;
  camera.x = camera.x + -viewport_.right / 2 / camera.scale;
  camera.y = camera.y + (viewport_.top - viewport_.bottom) / 2 / camera.scale;
  return camera;
}

FlatCamera Lens::showingGrid(const Box& grid) const { return centredOn(grid, scaleFor(grid)); }

FlatCamera Lens::showingStart(const Box& cells) const {
  constexpr double cellsAcross = 36;
  const double roomy = std::clamp(std::floor(shortSide_ / cellsAcross), 7.0, 16.0);
  return centredOn(cells, std::min(0.88 * scaleFor(cells), roomy));
}

FlatCamera Lens::showingCells(const Box& cells) const {
  constexpr double maxScale = 32;
  return centredOn(cells, std::min(0.9 * scaleFor(cells), maxScale));
}

FlatCamera Lens::following(const FlatCamera& camera, const Box& cells, double share) const {
  // Hysteresis: it backs well away once the cells nearly fill the window, and so does it seldom.
  const double fitting = scaleFor(cells);
  const FlatCamera target = centredOn(cells, 0.7 * fitting);
  if (camera.scale > 0.95 * fitting) {
    return target;
  }
  // Exponential easing, unless that would leave cells out of sight.
  const double right = target.x - camera.x;
  const double down = target.y - camera.y;
  const double slack = shortSide_ / 2 * (1 - camera.scale / fitting);
  if (std::hypot(right, down) * camera.scale > slack) {
    return {target.x, target.y, camera.scale};
  }
  return {camera.x + right * share, camera.y + down * share, camera.scale};
}

double Lens::scaleFor(const Box& box) const {
  const auto columns = static_cast<double>(box.size.x);
  const auto rows = static_cast<double>(box.size.y);
  return std::min(freeWidth_ / (columns + rows * shear_), freeHeight_ / (rows * rise_));
}

FlatCamera Lens::centredOn(const Box& box, double scale) const {
  const auto middle = [&](int axis) {
    return Coordinate{box.first[axis] + box.size[axis] / 2, box.size[axis] % 2 == 0 ? 0 : 0.5};
  };
  // Whole pixels keep cells even, and are worth the lost room once cells are a few across.
  const double pixels = scale * viewport_.pixelRatio;
  const double even = pixels >= 3 ? std::floor(pixels + tolerance) / viewport_.pixelRatio : scale;
  return {
      middle(0), middle(1),
      std::clamp(even, shortSide_ / maxCoordinate, std::max(viewport_.width, viewport_.height))};
}

} // namespace petri::session
