#include "rule/symmetry.h"

#include <algorithm>

namespace petri {
namespace {

bool preserves(const Symmetry& symmetry, const Rule::Table& table, Neighbourhood shape) {
  for (unsigned index = 0; index < table.size(); ++index) {
    if (table[index] != table[symmetry.ofBlock(index, shape)]) {
      return false;
    }
  }
  return true;
}

bool preserves(const Symmetry& symmetry, const Rule& rule) {
  const std::vector<Point> neighbours = rule.neighbours();
  std::vector<Point> images(neighbours.size());
  std::transform(neighbours.begin(), neighbours.end(), images.begin(), symmetry);
  return std::is_permutation(images.begin(), images.end(), neighbours.begin()) &&
         (rule.isTotalistic() || preserves(symmetry, rule.table(), rule.neighbourhood()));
}

} // namespace

unsigned Symmetry::ofBlock(unsigned index, Neighbourhood shape) const {
  // The masks are constants, since this is called for every entry of a table.
  constexpr unsigned vonNeumann = tableMask(Neighbourhood::VonNeumann) | centreBit;
  constexpr unsigned hexagonal = tableMask(Neighbourhood::Hexagonal) | centreBit;
  if (shape != Neighbourhood::Moore) {
    index &= shape == Neighbourhood::Hexagonal ? hexagonal : vonNeumann;
  }
  unsigned image = 0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      image |= (index & tableBit({x, y})) != 0 ? tableBit((*this)({x, y})) : 0;
    }
  }
  return image;
}

bool isIsotropic(const Rule::Table& table) {
  return preserves(flipX, table, Neighbourhood::Moore) &&
         preserves(quarterTurn, table, Neighbourhood::Moore);
}

std::vector<Symmetry> symmetriesOf(const Rule& rule) {
  if (rule.family() == Rule::Family::Tabled) {
    return {Symmetry()};
  }
  if (rule.family() == Rule::Family::Wide) {
    return symmetriesOf(Rule::fromCounts({}, {}, rule.dimensions()));
  }
  // A hexagonal lattice also turns its axes onto a diagonal.
  const bool isHexagonal = rule.neighbourhood() == Neighbourhood::Hexagonal;
  const Offsets steps(isHexagonal ? Neighbourhood::Hexagonal : Neighbourhood::VonNeumann,
                      rule.dimensions());
  const std::size_t depths = rule.dimensions() == 3 ? steps.count : 1;
  std::vector<Symmetry> all;
  for (std::size_t i = 0; i < steps.count * steps.count * depths; ++i) {
    const Point z = depths > 1 ? steps.items[i / steps.count / steps.count] : Point{0, 0, 1};
    const Symmetry candidate{steps.items[i % steps.count],
                             steps.items[i / steps.count % steps.count], z};
    if (preserves(candidate, rule)) {
      all.push_back(candidate);
    }
  }
  return all;
}

} // namespace petri
