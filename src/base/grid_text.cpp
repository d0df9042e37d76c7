// A grid's two notations: WxHxD, and Golly's rule suffix.

#include <array>
#include <fmt/format.h>

#include "base/boxes.h"
#include "base/scanner.h"
#include "petri/grid.h"

namespace petri {
namespace {

struct SuffixSide {
  std::int64_t length = 0;
  bool twisted = false;
  std::int64_t shift = 0;
};

SuffixSide readSide(Scanner& in, std::string_view what) {
  SuffixSide side;
  side.length = in.number(what, 0, Grid::maxSide);
  side.twisted = in.accept("*");
  if (in.accept("+")) {
    side.shift = in.number("the shift", 0, Grid::maxSide);
  } else if (in.accept("-")) {
    side.shift = -in.number("the shift", 0, Grid::maxSide);
  }
  return side;
}

Edges readEdges(Scanner& in) {
  constexpr std::array<std::pair<std::string_view, Edges>, 5> letters{{
      {"t", Edges::Wrap},
      {"p", Edges::Dead},
      {"k", Edges::KleinLeftRight},
      {"c", Edges::CrossSurface},
      {"s", Edges::Sphere},
  }};
  for (const auto& [letter, edges] : letters) {
    if (in.accept(letter)) {
      return edges;
    }
  }
  in.failExpecting("P (plane), T (torus), K (Klein bottle), C (cross-surface) or S (sphere)");
}

} // namespace

Grid Grid::parseSize(std::string_view text, Edges edges) {
  Scanner in(trim(text), Subject::Size, "size");
  const auto skipSpaces = [&] {
    while (in.accept(" ")) {
    }
  };
  const auto acceptTimes = [&] {
    skipSpaces();
    const bool isThere = in.accept("x") || in.accept("\u00d7");
    skipSpaces();
    return isThere;
  };
  const std::int64_t width = in.number("the width", 1, maxSide);
  if (!acceptTimes()) {
    in.failExpecting("\"x\", as in 512x512 or 64x64x64,");
  }
  const std::int64_t height = in.number("the height", 1, maxSide);
  const std::int64_t depth = acceptTimes() ? in.number("the depth", 1, maxSide) : 0;
  in.expectEnd();
  return depth > 0 ? solid({width, height, depth}, edges) : flat(width, height, edges);
}

Grid Grid::parseSuffix(std::string_view text) {
  Scanner in(trim(text), Subject::Rule, "grid");
  Edges edges = readEdges(in);
  const SuffixSide width = in.atEnd() ? SuffixSide{} : readSide(in, "the width");
  const SuffixSide height = in.accept(",") ? readSide(in, "the height") : SuffixSide{width.length};
  in.expectEnd();
  if (width.twisted || height.twisted) {
    if (edges != Edges::KleinLeftRight || (width.twisted && height.twisted)) {
      in.failAt(trim(text).rfind('*'), "a star marks the one twisted side of a Klein bottle");
    }
    edges = width.twisted ? Edges::KleinTopBottom : Edges::KleinLeftRight;
  }
  try {
    return flat(width.length, height.length, edges).shifted(width.shift, height.shift);
  } catch (const Error& error) {
    in.failAt(0, error.cause());
  }
}

std::string Grid::sizeText() const {
  if (size_.x == 0 && size_.y == 0) {
    return "infinite";
  }
  return textOf(size_, dimensions_, "x");
}

std::string textOf(Point point, int dimensions, std::string_view separator) {
  const std::string flat = fmt::format("{}{}{}", point.x, separator, point.y);
  return dimensions == 3 ? fmt::format("{}{}{}", flat, separator, point.z) : flat;
}

std::string Grid::suffix() const {
  if (dimensions_ == 3 || (size_.x == 0 && size_.y == 0)) {
    return "";
  }
  if (edges_ == Edges::Sphere) {
    return fmt::format(":S{}", size_.x);
  }
  const auto side = [&](int axis, Edges twistedBy) {
    return fmt::format("{}{}{}", size_[axis], edges_ == twistedBy ? "*" : "",
                       shift_[axis] != 0 ? fmt::format("{:+}", shift_[axis]) : "");
  };
  constexpr std::string_view letterOfEdges = "TPKKC";
  return fmt::format(":{}{},{}", letterOfEdges[static_cast<std::size_t>(edges_)],
                     side(0, Edges::KleinTopBottom), side(1, Edges::KleinLeftRight));
}

} // namespace petri
