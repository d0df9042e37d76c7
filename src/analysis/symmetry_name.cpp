#include "analysis/symmetry_name.h"

#include <fmt/format.h>

namespace petri {
namespace {

bool isMirror(const Symmetry& symmetry) {
  return symmetry.stepX.x * symmetry.stepY.y < symmetry.stepX.y * symmetry.stepY.x;
}

/// Catagolue's names, whose last digit counts the cells around the centre or across the axis.
std::string squareNameOf(const std::vector<Symmetry>& group, Point size) {
  const auto mirror = std::find_if(group.begin(), group.end(), isMirror);
  const std::int64_t across = 2 - size.x % 2;
  const std::int64_t down = 2 - size.y % 2;
  if (group.size() == 1) {
    return "C1";
  }
  if (mirror == group.end() || group.size() == 8) {
    return fmt::format("{}{}_{}", group.size() == 8 ? 'D' : 'C', group.size(), across * down);
  }
  const bool isDiagonal = mirror->stepX.x == 0;
  if (group.size() == 4) {
    return fmt::format("D4_{}{}", isDiagonal ? 'x' : '+', across * down);
  }
  return isDiagonal ? "D2_x" : fmt::format("D2_+{}", mirror->stepX.x < 0 ? across : down);
}

} // namespace

void describeSymmetry(const Cycle& cycle, const Rule& rule, Identity& identity) {
  const Lattice places = latticeOf(rule);
  const bool isHexagonal =
      rule.neighbourhood() == Neighbourhood::Hexagonal || places == Lattice::Triangles;
  const Rule lattice =
      places != Lattice::Cells
          ? rule
          : Rule::fromCounts({}, {}, rule.dimensions(),
                             isHexagonal ? Neighbourhood::Hexagonal : Neighbourhood::Moore);
  const Shape& first = cycle.phases[0];
  std::vector<Shape> images;
  std::vector<Symmetry> group;
  for (const Symmetry& symmetry : symmetriesOf(lattice)) {
    if (isSameShape(images.emplace_back(imageOf(first, symmetry)), first, places)) {
      group.push_back(symmetry);
    }
  }
  if (rule.dimensions() == 3) {
    identity.symmetry = group.size() == 1 ? "C1" : fmt::format("order {}", group.size());
  } else if (isHexagonal) {
    const bool hasMirror = std::any_of(group.begin(), group.end(), isMirror);
    identity.symmetry = fmt::format("{}{}", hasMirror ? 'D' : 'C', group.size());
  } else {
    identity.symmetry = squareNameOf(group, boxOf(first).size);
  }
  std::int64_t mod = 1;
  const auto isBack = [&](const Shape& image) {
    return isSameShape(image, cycle.phases[mod], places);
  };
  while (mod < cycle.period() &&
         (cycle.period() % mod != 0 || std::none_of(images.begin(), images.end(), isBack))) {
    ++mod;
  }
  identity.mod = mod;
}

} // namespace petri
