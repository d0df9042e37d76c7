#include "rule/symmetry.h"

#include <algorithm>

#include "base/arithmetic.h"
#include "rule/parts.h"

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

bool preserves(const Symmetry& symmetry, const BlockRule& blocks) {
  const auto imageOf = [&](unsigned block) {
    unsigned image = 0;
    for (int bit = 0; bit < 4; ++bit) {
      const Point cell = symmetry({bit % 2, bit / 2});
      image |= (block >> bit & 1) << (2 * cell.y + cell.x);
    }
    return image;
  };
  for (unsigned block = 0; block < blocks.table.size(); ++block) {
    if (blocks.table[imageOf(block)] != imageOf(blocks.table[block])) {
      return false;
    }
  }
  return true;
}

/// Where an offset from the origin's cell goes, as the cell that it goes to has its offsets.
Point imageOfOffset(const Symmetry& symmetry, Point offset) {
  const Point middle = symmetry({});
  const Point image = symmetry(offset) - middle;
  return {image.x, isOn(symmetry.lattice, middle) ? image.y : -image.y, image.z};
}

bool preserves(const Symmetry& symmetry, const WideRule& rule) {
  bool isSame = true;
  rule.forEachOffset([&](Point offset, int weight) {
    const Point image = imageOfOffset(symmetry, offset);
    isSame = isSame && std::max(std::abs(image.x), std::abs(image.y)) <= rule.range &&
             rule.weightAt(image) == weight;
  });
  return isSame;
}

bool preserves(const Symmetry& symmetry, const Rule& rule) {
  if (const Alternation* alternation = RuleParts::alternation(rule)) {
    return std::all_of(alternation->phases.begin(), alternation->phases.end(),
                       [&](const Rule& phase) { return preserves(symmetry, phase); });
  }
  if (const BlockRule* blocks = RuleParts::blocks(rule)) {
    return preserves(symmetry, *blocks);
  }
  if (const WideRule* wide = RuleParts::wide(rule); wide != nullptr && !wide->weights.empty()) {
    return preserves(symmetry, *wide);
  }
  const std::vector<Point> neighbours = rule.neighbours();
  std::vector<Point> images(neighbours.size());
  std::transform(neighbours.begin(), neighbours.end(), images.begin(),
                 [&](Point offset) { return imageOfOffset(symmetry, offset); });
  return std::is_permutation(images.begin(), images.end(), neighbours.begin()) &&
         (rule.family() != Rule::Family::Near || rule.isTotalistic() ||
          preserves(symmetry, rule.table(), rule.neighbourhood()));
}

/// Whether the steps are at the angles of the axes: 90 degrees on squares, and 120 on hexagons.
bool keepsAngles(const Symmetry& symmetry, const Offsets& steps, int dimensions) {
  const auto* const end = steps.items.data() + steps.count;
  std::vector<Point> images;
  std::transform(steps.items.data(), end, std::back_inserter(images),
                 [&](Point step) { return symmetry.linear(step); });
  return dimensions == 3 || std::is_permutation(images.begin(), images.end(), steps.items.data());
}

} // namespace

Point Symmetry::withParity(Point cell) const {
  if (lattice == Lattice::Blocks) {
    const Point halves = linear(cell + cell - Point{1, 1}) + Point{1, 1};
    return {halves.x / 2, halves.y / 2};
  }
  if (lattice == Lattice::Chequers) {
    return linear(cell);
  }
  // A triangle's middle, in thirds of the steps from the first one's top left corner.
  const std::int64_t down = 3 * cell.y + (isOn(lattice, cell) ? 1 : 2);
  const Point image = linear({(3 * (cell.x + 1) + down) / 2, down});
  return {(2 * image.x - image.y) / 3 - 1, floorDiv(image.y, 3)};
}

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
  const Lattice lattice = latticeOf(rule);
  if (RuleParts::transitions(phaseOf(rule, 0)) != nullptr) {
    return {Symmetry{.lattice = lattice}};
  }
  // A hexagonal lattice also turns its axes onto a diagonal.
  const bool isHexagonal =
      rule.neighbourhood() == Neighbourhood::Hexagonal || lattice == Lattice::Triangles;
  const Offsets steps(isHexagonal ? Neighbourhood::Hexagonal : Neighbourhood::VonNeumann,
                      rule.dimensions());
  const std::size_t depths = rule.dimensions() == 3 ? steps.count : 1;
  std::vector<Symmetry> all;
  for (std::size_t i = 0; i < steps.count * steps.count * depths; ++i) {
    const Point z = depths > 1 ? steps.items[i / steps.count / steps.count] : Point{0, 0, 1};
    const Symmetry candidate{steps.items[i % steps.count],
                             steps.items[i / steps.count % steps.count], z, lattice};
    if (keepsAngles(candidate, steps, rule.dimensions()) && preserves(candidate, rule)) {
      all.push_back(candidate);
    }
  }
  return all;
}

} // namespace petri
