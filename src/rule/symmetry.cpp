#include "rule/symmetry.h"

#include <algorithm>

#include "rule/neighbourhood.h"

namespace petri {
namespace {

bool preserves(const Symmetry& symmetry, const Rule& rule) {
  const std::vector<Point> neighbours = rule.neighbours();
  std::vector<Point> images(neighbours.size());
  std::transform(neighbours.begin(), neighbours.end(), images.begin(), symmetry);
  if (!std::is_permutation(images.begin(), images.end(), neighbours.begin())) {
    return false;
  }
  for (unsigned index = 0; !rule.isTotalistic() && index < rule.table().size(); ++index) {
    if (rule.table()[index] != rule.table()[symmetry.ofBlock(index, neighbours)]) {
      return false;
    }
  }
  return true;
}

} // namespace

unsigned Symmetry::ofBlock(unsigned index, const std::vector<Point>& neighbours) const {
  unsigned image = index & centreBit;
  for (const Point offset : neighbours) {
    image |= (index & tableBit(offset)) != 0 ? tableBit((*this)(offset)) : 0;
  }
  return image;
}

std::vector<Symmetry> symmetriesOf(const Rule& rule) {
  // A hexagonal lattice also turns its axes onto a diagonal.
  const bool isHexagonal = rule.neighbourhood() == Neighbourhood::Hexagonal;
  const Offsets steps(isHexagonal ? Neighbourhood::Hexagonal : Neighbourhood::VonNeumann,
                      rule.dimensions());
  const std::size_t depths = rule.dimensions() == 3 ? steps.count : 1;
  std::vector<Symmetry> all;
  for (std::size_t i = 0; i < steps.count * steps.count * depths; ++i) {
    const Point z = depths > 1 ? steps.items[i / steps.count / steps.count] : Point{0, 0, 1};
    const Symmetry candidate{
        {steps.items[i % steps.count], steps.items[i / steps.count % steps.count], z}};
    if (preserves(candidate, rule)) {
      all.push_back(candidate);
    }
  }
  return all;
}

} // namespace petri
