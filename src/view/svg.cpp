#include "view/svg.h"

#include <map>
#include <ostream>

#include "petri/error.h"

namespace petri {
namespace {

/// A path for each shade.
std::string pathsAsSvg(const std::map<std::uint8_t, std::string>& paths, const Palette& palette,
                       std::string_view attributes) {
  std::string elements;
  for (const auto& [shade, path] : paths) {
    elements += fmt::format(R"(<path fill="{}"{} d="{}"/>)"
                            "\n",
                            hexOf(palette[shade]), attributes, path);
  }
  return elements;
}

} // namespace

void requireSmallSvg(std::size_t bytes) {
  if (bytes > 64 << 20) {
    throw Error(Subject::Size,
                "the SVG would pass the limit of 64 MiB; take a smaller view, or a PNG");
  }
}

std::string squaresAsSvg(const Picture& picture, const Palette& palette, Colour background,
                         int cell, int gap) {
  std::map<std::uint8_t, std::string> paths;
  std::size_t bytes = 0;
  const std::int64_t columns = picture.size().x;
  for (std::int64_t y = 0; y < picture.size().y; ++y) {
    const std::uint8_t* const shades = &picture.shades()[y * columns];
    for (std::int64_t x = 0, end = 0; x < columns; x = end) {
      end = x + 1;
      while (end < columns && gap == 0 && shades[end] == shades[x]) {
        ++end;
      }
      if (palette[shades[x]] != background) {
        const std::string square = fmt::format("M{0} {1}h{2}v{3}h-{2}z", x * cell, y * cell,
                                               (end - x) * cell - gap, cell - gap);
        paths[shades[x]] += square;
        requireSmallSvg(bytes += square.size());
      }
    }
  }
  return pathsAsSvg(paths, palette, R"( shape-rendering="crispEdges")");
}

std::string polygonsAsSvg(const Picture& picture, const Palette& palette, Colour background,
                          const std::function<std::vector<Spot>(Point cell)>& cornersOfCell) {
  std::map<std::uint8_t, std::string> paths;
  std::size_t bytes = 0;
  const std::int64_t columns = picture.size().x;
  for (std::int64_t at = 0; at < columns * picture.size().y; ++at) {
    const std::uint8_t shade = picture.shades()[at];
    if (palette[shade] == background) {
      continue;
    }
    std::string polygon;
    for (const auto& [x, y] : cornersOfCell({at % columns, at / columns})) {
      polygon += fmt::format("{}{:.2f} {:.2f}", polygon.empty() ? 'M' : ' ', x, y);
    }
    paths[shade] += polygon.empty() ? "" : polygon + "z";
    requireSmallSvg(bytes += polygon.size());
  }
  return pathsAsSvg(paths, palette, "");
}

std::string cubesAsSvg(const Universe& universe, const Picture& picture, const Look& look,
                       const Framing& framing) {
  const Eye eye(picture.size(), look.yaw, look.pitch);
  const Tints tints(universe.rule(), look, picture.size());
  const auto onScreen = [&](const Eye::Vector& seen) {
    return std::array{look.width / 2.0 + seen[0] * framing.scale,
                      look.height / 2.0 + (seen[1] - framing.middle) * framing.scale};
  };
  const auto pointOf = [&](const Eye::Vector& seen) {
    return fmt::format("{:.2f} {:.2f}", onScreen(seen)[0], onScreen(seen)[1]);
  };
  std::vector<std::pair<double, std::string>> shapes;
  std::size_t bytes = 0;
  const auto add = [&](const Facet& facet, std::string shape) {
    requireSmallSvg(bytes += shape.size());
    shapes.emplace_back(-eye.distanceTo(facet.place()), std::move(shape));
  };
  const Facets facets{universe, picture, keptBy(look.cuts, picture.size())};
  if (look.particles) {
    const int crowded = crowdedCount(universe.rule());
    for (const Facet& point : facets.points()) {
      const Eye::LitBall ball = eye.seenBall(point, crowded);
      add(point,
          fmt::format(R"(<circle cx="{:.2f}" cy="{:.2f}" r="{:.2f}" fill="{}"/>)",
                      onScreen(ball.centre)[0], onScreen(ball.centre)[1],
                      ball.radius * framing.scale, hexOf(mixed({}, tints(point), ball.light))));
    }
  } else {
    facets.visitFaces([&](const Facet& face) {
      if (const std::optional<Eye::LitFace> seen = eye.seenFace(face)) {
        const double shadow =
            (face.shadow(0) + face.shadow(1) + face.shadow(2) + face.shadow(3)) / 4.0;
        const auto& [first, second, third, fourth] = seen->corners;
        add(face, fmt::format(R"(<path d="M{} {} {} {}z" fill="{}"/>)", pointOf(first),
                              pointOf(second), pointOf(fourth), pointOf(third),
                              hexOf(mixed({}, tints(face), seen->light * (1 - 0.2 * shadow)))));
      }
    });
  }
  std::sort(shapes.begin(), shapes.end());
  std::string edges;
  for (const auto& [from, to] : eye.edges()) {
    edges += framing.withEdges
                 ? fmt::format("M{} {}", pointOf(eye.seen(from)), pointOf(eye.seen(to)))
                 : "";
  }
  std::string elements = fmt::format(
      R"(<path d="{}" stroke="{}"/><g stroke="#000" stroke-opacity="0.25" stroke-width="{:.3g}" )"
      R"(stroke-linejoin="round">)"
      "\n",
      edges, hexOf(edgeColour(look.theme)), 0.04 * framing.scale);
  for (const auto& [nearness, shape] : shapes) {
    elements += shape + '\n';
  }
  return elements + "</g>\n";
}

void writeSvg(std::ostream& out, std::int64_t width, std::int64_t height, const Look& look,
              const std::string& elements) {
  out << fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">)"
      "\n",
      width, height);
  if (!look.transparent) {
    out << fmt::format(R"(<rect width="{}" height="{}" fill="{}"/>)"
                       "\n",
                       width, height, hexOf(look.theme.background));
  }
  out << elements << "</svg>\n";
}

} // namespace petri
