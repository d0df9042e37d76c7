#include "view/cubes.h"

#include <algorithm>
#include <cmath>

namespace petri {
namespace {

using Vector = Eye::Vector;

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
    const std::optional<Eye::LitFace> seen = eye_.seenFace(face);
    if (!seen) {
      return;
    }
    std::array<Vector, 4> corners;
    std::transform(seen->corners.begin(), seen->corners.end(), corners.begin(),
                   [&](const Vector& corner) { return onScreen(corner); });
    const double lit = seen->light;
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

  /// Balls are flat in the z-buffer, as the app's are.
  void paint(const Eye::LitBall& ball, Colour tint) {
    const Vector centre = onScreen(ball.centre);
    const double radius = std::max(ball.radius * scale_, 0.75);
    const auto clamped = [](double at, double end) {
      return static_cast<int>(std::clamp(at, 0.0, end));
    };
    for (int y = clamped(centre[1] - radius, height_); y < clamped(centre[1] + radius + 1, height_);
         ++y) {
      for (int x = clamped(centre[0] - radius, width_); x < clamped(centre[0] + radius + 1, width_);
           ++x) {
        const double u = (x + 0.5 - centre[0]) / radius;
        const double v = (y + 0.5 - centre[1]) / radius;
        if (const double rest = 1 - u * u - v * v; rest >= 0 && passesDepthTest(x, y, centre[2])) {
          const double facing = std::max(-0.35 * u - 0.5 * v + 0.79 * std::sqrt(rest), 0.0);
          colours_[y * width_ + x] = mixed({}, tint, ball.light * (0.5 + 0.55 * facing));
        }
      }
    }
  }

  void line(Point from, Point to, Colour colour) {
    const Vector a = onScreen(eye_.seen(from));
    const Vector b = onScreen(eye_.seen(to));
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

  void downsample(Image& image) const {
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
  Vector onScreen(const Vector& seen) const {
    const auto [x, y, depth] = seen;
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
    const double perArea = 1 / areaOf(o, a, b);
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        const Vector sample{x + 0.5, y + 0.5, 0};
        const double u = areaOf(o, sample, b) * perArea;
        const double v = areaOf(o, a, sample) * perArea;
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

std::size_t bytesToPaintCubes(std::size_t pixels) {
  return pixels * samplesAcross(pixels) * samplesAcross(pixels) * (sizeof(Colour) + sizeof(float));
}

void paintCubes(const Universe& universe, const Picture& picture, const Look& look,
                const Framing& framing, Image& image) {
  const Eye eye(picture.size(), look.yaw, look.pitch);
  const Tints tints(universe.rule(), look, picture.size());
  Canvas canvas(image, eye, framing, look.theme.background);
  const Facets facets{universe, picture, keptBy(look.cuts, picture.size())};
  if (look.particles) {
    const int crowded = crowdedCount(universe.rule());
    for (const Facet& point : facets.points()) {
      canvas.paint(eye.seenBall(point, crowded), tints(point));
    }
  } else {
    facets.visitFaces([&](const Facet& face) { canvas.paint(face, tints(face)); });
  }
  if (framing.withEdges) {
    for (const auto& [from, to] : eye.edges()) {
      canvas.line(from, to, edgeColour(look.theme));
    }
  }
  canvas.downsample(image);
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
