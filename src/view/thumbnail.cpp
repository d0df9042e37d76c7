#include <algorithm>
#include <cmath>

#include "petri/view.h"

namespace petri {
namespace {

void drawFlat(const Picture& picture, const Palette& palette, Image& image) {
  const auto [columns, rows, depth] = picture.size();
  const std::int64_t cell = std::clamp<std::int64_t>(image.width / (std::max(columns, rows) + 2), 1,
                                                     std::max(image.width / 8, 1));
  const std::int64_t lit = cell >= 4 ? cell - 1 : cell;
  const Point corner{(image.width - columns * cell) / 2, (image.height - rows * cell) / 2};
  for (std::int64_t y = 0; y < rows * cell; ++y) {
    for (std::int64_t x = 0; x < columns * cell; ++x) {
      if (x % cell < lit && y % cell < lit) {
        image.pixels[(corner.y + y) * image.width + corner.x + x] =
            palette[picture.shades()[y / cell * columns + x / cell]];
      }
    }
  }
}

/// Draws faces in parallel projection, from above and to one side, with a depth for each pixel.
class CubePainter {
public:
  CubePainter(Point size, Image& image)
      : size_(size), image_(image), depths_(image.pixels.size(), -1e9),
        scale_(image.width / std::hypot(1.0 * size.x, 1.0 * size.y, 1.0 * size.z) * 1.08) {}

  void paint(const Facet& face, Colour colour) {
    const int axis = face.side() / 2;
    const Vector& u = axes[(axis + 1) % 3];
    const Vector& v = axes[(axis + 2) % 3];
    if ((axes[axis][2] > 0) != (face.side() % 2 != 0)) {
      return;
    }
    Point place = face.place();
    place[axis] += face.side() % 2;
    const Vector corner = seen(place);
    const auto range = [&](int along, int end) {
      const double middle = corner[along] + (u[along] + v[along]) * scale_ / 2;
      return std::pair(std::max(static_cast<int>(middle - scale_), 0),
                       std::min(static_cast<int>(middle + scale_) + 1, end));
    };
    const auto [left, right] = range(0, image_.width);
    const auto [top, bottom] = range(1, image_.height);
    const double area = (u[0] * v[1] - u[1] * v[0]) * scale_;
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        const double a = ((x + 0.5 - corner[0]) * v[1] - (y + 0.5 - corner[1]) * v[0]) / area;
        const double b = ((y + 0.5 - corner[1]) * u[0] - (x + 0.5 - corner[0]) * u[1]) / area;
        const double depth = corner[2] + (a * u[2] + b * v[2]) * scale_;
        double& nearest = depths_[y * image_.width + x];
        if (std::min(a, b) >= -1e-9 && std::max(a, b) <= 1 + 1e-9 && depth > nearest) {
          nearest = depth;
          image_.pixels[y * image_.width + x] = lit(colour, face, a, b);
        }
      }
    }
  }

private:
  using Vector = std::array<double, 3>;
  /// A step along each axis, as rightwards, downwards and towards the eye.
  static constexpr std::array<Vector, 3> axes{
      {{0.825, -0.246, -0.508}, {0, 0.9, -0.435}, {0.565, 0.359, 0.743}}};

  Vector seen(Point place) const {
    Vector at{image_.width / 2.0, image_.height / 2.0, 0};
    for (int axis = 0; axis < 3; ++axis) {
      for (int along = 0; along < 3; ++along) {
        at[along] += (place[axis] - size_[axis] / 2.0) * axes[axis][along] * scale_;
      }
    }
    return at;
  }

  static Colour lit(Colour colour, const Facet& face, double a, double b) {
    constexpr std::array daylight{0.62, 1.0, 0.8};
    const double shadow = (face.shadow(0) * (1 - a) + face.shadow(1) * a) * (1 - b) +
                          (face.shadow(2) * (1 - a) + face.shadow(3) * a) * b;
    const auto dim = [&](std::uint8_t channel) {
      return static_cast<std::uint8_t>(channel * daylight[face.side() / 2] * (1 - 0.2 * shadow));
    };
    return {dim(colour.red), dim(colour.green), dim(colour.blue)};
  }

  Point size_;
  Image& image_;
  std::vector<double> depths_;
  double scale_;
};

} // namespace

Image thumbnail(const Universe& universe, int side, const Theme& theme) {
  side = std::clamp(side, 4, 256);
  Image image{side, side, std::vector(static_cast<std::size_t>(side) * side, theme.background)};
  const std::optional<Bounds> bounds = universe.bounds();
  if (!bounds) {
    return image;
  }
  Picture picture;
  picture.reset(universe, bounds->box(), Picture::zoomToFit(bounds->box(), side));
  const int states = universe.rule().states();
  if (universe.grid().dimensions() == 2) {
    drawFlat(picture, paletteFor(picture.shading(), states, theme), image);
    return image;
  }
  const Palette heat = paletteFor(Shading::Heat, states, theme);
  const Palette dying = paletteFor(Shading::States, states, theme);
  const int crowded = crowdedCount(universe.rule());
  CubePainter painter(picture.size(), image);
  const auto faces = Facets{universe, picture}.faces();
  for (const Facet& face : *faces) {
    painter.paint(face, face.state > 1 ? dying[face.state]
                                       : heat[std::min(face.neighbours() * 255 / crowded, 255)]);
  }
  return image;
}

} // namespace petri
