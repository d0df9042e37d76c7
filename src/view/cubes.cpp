#include "view/cubes.h"

#include <algorithm>
#include <cmath>

namespace petri {
namespace {

using Vector = Eye::Vector;

constexpr double eyeDistance = 3.2;
constexpr double radiansPerDegree = 3.14159265358979323846 / 180;

Colour edgeColour(const Theme& theme) {
  const bool isDark = theme.background.green < 128;
  return mixed(theme.background, isDark ? Colour{255, 255, 255} : Colour{}, 0.22);
}

Point cornerOf(Point size, int corner) {
  return {(corner & 1) * size.x, (corner >> 1 & 1) * size.y, (corner >> 2) * size.z};
}

int samplesAcross(std::size_t pixels) { return pixels <= 1 << 22 ? 2 : 1; }

/// Keeps the nearest colour at each of `fine` by `fine` samples to a pixel.
class Canvas {
public:
  Canvas(const Image& image, const Eye& eye, const Framing& framing, Colour background)
      : eye_(eye), fine_(samplesAcross(image.pixels.size())), width_(image.width * fine_),
        height_(image.height * fine_), scale_(framing.scale * fine_), middle_(framing.middle),
        colours_(static_cast<std::size_t>(width_) * height_, background),
        depths_(colours_.size(), -2) {}

  void paint(const Facet& face, Colour tint) {
    const int axis = face.side() / 2;
    const bool isHigh = face.side() % 2 != 0;
    std::array<Vector, 4> corners;
    for (int corner = 0; corner < 4; ++corner) {
      Point place = face.place();
      place[axis] += isHigh ? 1 : 0;
      place[(axis + 1) % 3] += corner % 2;
      place[(axis + 2) % 3] += corner / 2;
      corners[corner] = onScreen(place);
    }
    if ((cross(corners[0], corners[1], corners[2]) > 0) != isHigh) {
      return;
    }
    Vector normal{};
    normal[axis] = isHigh ? 1 : -1;
    const auto [x, y, z] = eye_.turned(normal);
    const double lit = (0.5 + 0.55 * std::max(-0.3 * x + 0.72 * y + 0.62 * z, 0.0)) *
                       std::clamp(0.9 + 0.45 * corners[0][2], 0.55, 1.0);
    const double rim = scale_ >= 12 ? 0.05 : 0;
    const auto colourAt = [&](double u, double v) {
      const double shadow = (face.shadow(0) * (1 - u) + face.shadow(1) * u) * (1 - v) +
                            (face.shadow(2) * (1 - u) + face.shadow(3) * u) * v;
      const bool isRim = std::min({u, v, 1 - u, 1 - v}) < rim;
      return mixed({}, tint, lit * (1 - 0.2 * shadow) * (isRim ? 0.8 : 1));
    };
    fill(corners[0], corners[1], corners[2], colourAt);
    fill(corners[3], corners[2], corners[1],
         [&](double u, double v) { return colourAt(1 - u, 1 - v); });
  }

  void line(Point from, Point to, Colour colour) {
    const Vector a = onScreen(from);
    const Vector b = onScreen(to);
    const int steps = static_cast<int>(std::min(std::hypot(b[0] - a[0], b[1] - a[1]), 1e6)) + 1;
    for (int step = 0; step < steps * fine_ * fine_; ++step) {
      const auto along = [&](int axis) {
        return a[axis] + (b[axis] - a[axis]) * (step % steps) / steps;
      };
      const int nudge = step / steps;
      const int x = static_cast<int>(along(0)) + nudge % 2;
      const int y = static_cast<int>(along(1)) + nudge / 2;
      if (x >= 0 && x < width_ && y >= 0 && y < height_ && passesDepthTest(x, y, along(2))) {
        colours_[y * width_ + x] = colour;
      }
    }
  }

  void develop(Image& image) const {
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        const Colour* top = &colours_[(y * width_ + x) * fine_];
        const Colour* bottom = top + (fine_ - 1) * width_;
        image.pixels[y * image.width + x] = mixed(mixed(top[0], top[fine_ - 1], 0.5),
                                                  mixed(bottom[0], bottom[fine_ - 1], 0.5), 0.5);
      }
    }
  }

private:
  static double cross(const Vector& o, const Vector& a, const Vector& b) {
    return (a[0] - o[0]) * (b[1] - o[1]) - (a[1] - o[1]) * (b[0] - o[0]);
  }

  Vector onScreen(Point place) const {
    const auto [x, y, depth] = eye_.seen(place);
    return {width_ / 2.0 + x * scale_, height_ / 2.0 + (y - middle_) * scale_, depth};
  }

  /// The z-buffer. Says whether that depth is the nearest so far, and if so keeps it.
  bool passesDepthTest(int x, int y, double depth) {
    float& nearest = depths_[y * width_ + x];
    const bool isNearer = depth > nearest;
    nearest = isNearer ? static_cast<float>(depth) : nearest;
    return isNearer;
  }

  /// A triangle, whose colour depends on the shares of the way from `o` to `a` and to `b`.
  template <class Shade> void fill(const Vector& o, const Vector& a, const Vector& b, Shade shade) {
    const auto range = [&](int axis, double end) {
      const auto [min, max] = std::minmax({o[axis], a[axis], b[axis]});
      return std::pair(static_cast<int>(std::clamp(min + 0.499, 0.0, end)),
                       static_cast<int>(std::clamp(max + 0.501, 0.0, end)));
    };
    const auto [left, right] = range(0, width_);
    const auto [top, bottom] = range(1, height_);
    const double perArea = 1 / cross(o, a, b);
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        const Vector sample{x + 0.5, y + 0.5, 0};
        const double u = cross(o, sample, b) * perArea;
        const double v = cross(o, a, sample) * perArea;
        if (u >= -1e-9 && v >= -1e-9 && u + v <= 1 + 1e-9 &&
            passesDepthTest(x, y, o[2] + (a[2] - o[2]) * u + (b[2] - o[2]) * v)) {
          colours_[y * width_ + x] = shade(u, v);
        }
      }
    }
  }

  const Eye& eye_;
  int fine_;
  int width_;
  int height_;
  double scale_;
  double middle_;
  std::vector<Colour> colours_;
  std::vector<float> depths_;
};

} // namespace

Eye::Eye(Point size, double yaw, double pitch)
    : size_(size), radius_(std::hypot(1.0 * size.x, 1.0 * size.y, 1.0 * size.z) / 2),
      cosines_{std::cos(yaw * radiansPerDegree), std::cos(pitch * radiansPerDegree)},
      sines_{std::sin(yaw * radiansPerDegree), std::sin(pitch * radiansPerDegree)} {}

Vector Eye::turned(Vector direction) const {
  const auto [x, y, z] = direction;
  const double near = cosines_[0] * z - sines_[0] * x;
  return {cosines_[0] * x + sines_[0] * z, -cosines_[1] * y - sines_[1] * near,
          cosines_[1] * near - sines_[1] * y};
}

Vector Eye::seen(Point place) const {
  const auto [x, y, z] =
      turned({place.x - size_.x / 2.0, place.y - size_.y / 2.0, place.z - size_.z / 2.0});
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

std::size_t bytesToPaintCubes(std::size_t pixels) {
  return pixels * samplesAcross(pixels) * samplesAcross(pixels) * (sizeof(Colour) + sizeof(float));
}

void paintCubes(const Universe& universe, const Picture& picture, const Look& look,
                const Framing& framing, Image& image) {
  const Eye eye(picture.size(), look.yaw, look.pitch);
  const Tints tints(universe.rule(), look, picture.size());
  Canvas canvas(image, eye, framing, look.theme.background);
  Facets{universe, picture}.visitFaces([&](const Facet& face) { canvas.paint(face, tints(face)); });
  for (int corner = 0; framing.withEdges && corner < 8; ++corner) {
    for (const int axis : {1, 2, 4}) {
      if ((corner & axis) == 0) {
        canvas.line(cornerOf(picture.size(), corner), cornerOf(picture.size(), corner | axis),
                    edgeColour(look.theme));
      }
    }
  }
  canvas.develop(image);
}

std::vector<Colour> cubeColours(const Rule& rule, const Look& look) {
  const Tints tints(rule, look);
  const int dying = std::min(rule.states() - 2, 6);
  const auto levels = static_cast<int>(tints.living().size());
  const int living = std::min(colouringOf(look) == Look::Colouring::Age ? 6 : levels, 14 - dying);
  std::vector<Colour> bases;
  for (int i = 0; i < living; ++i) {
    const int level = ((levels - 1) * i + living / 2) / std::max(living - 1, 1);
    bases.push_back(tints.living()[std::min(level, levels - 1)]);
  }
  for (int i = 0; i < dying; ++i) {
    bases.push_back(
        tints({0, static_cast<State>(2 + (rule.states() - 3) * i / std::max(dying - 1, 1))}));
  }
  const Colour ground = look.theme.background;
  const Colour edge = edgeColour(look.theme);
  std::vector<Colour> colours{ground, edge, mixed(ground, edge, 0.5)};
  // Each tint in every light, and twice as it blends into the background at an outline.
  const int lights = 252 / static_cast<int>(bases.size()) - 2;
  for (const Colour base : bases) {
    for (int light = 0; light < lights; ++light) {
      colours.push_back(mixed({}, base, 0.2 + 0.85 * light / (lights - 1)));
    }
    for (const double share : {0.3, 0.6}) {
      colours.push_back(mixed(ground, mixed({}, base, 0.7), share));
    }
  }
  return colours;
}

} // namespace petri
