#include "rule/lattice.h"

#include <algorithm>
#include <fmt/format.h>

#include "base/boxes.h"
#include "rule/parts.h"

namespace petri {

Lattice latticeOf(const Rule& rule) {
  const Rule& phase = phaseOf(rule, 0);
  if (const Transitions* transitions = RuleParts::transitions(phase)) {
    return transitions->lattice;
  }
  if (RuleParts::blocks(phase) != nullptr) {
    return Lattice::Blocks;
  }
  return rule.neighbourhood() == Neighbourhood::Triangular ? Lattice::Triangles : Lattice::Cells;
}

Point evenCellOf(const Grid& grid, Lattice lattice) {
  const Point corner = grid.box().first;
  return corner - roundedDown(corner, lattice);
}

Grid evened(const Grid& grid, const Rule& rule) {
  const auto [x, y, z] = grid.size();
  if (latticeOf(rule) == Lattice::Cells || !grid.isBounded()) {
    return grid;
  }
  return grid.dimensions() == 2 ? Grid::flat(x + x % 2, y + y % 2, grid.edges())
                                : Grid::solid({x + x % 2, y + y % 2, z + z % 2}, grid.edges());
}

void requireEvenEdges(const Rule& rule, const Grid& grid) {
  const Point size = grid.size();
  const bool isEven = (size.x | size.y | (grid.dimensions() == 3 ? size.z : 0)) % 2 == 0;
  if (latticeOf(rule) != Lattice::Cells && grid.edges() != Edges::Dead &&
      (!isEven || !hasPlainSides(grid))) {
    throw Error(Subject::Size,
                fmt::format("{} treats odd and even places differently, so its grid must have dead "
                            "edges, or wrap plainly and have even sides",
                            rule.text()));
  }
}

std::vector<Point> neighboursAt(const Rule& rule, const Grid& grid, Point cell) {
  std::vector<Point> offsets;
  for (const Rule& phase : phasesOf(rule)) {
    const WideRule* wide = RuleParts::wide(phase);
    const Transitions* transitions = RuleParts::transitions(phase);
    if (wide != nullptr) {
      wide->forEachOffset([&](Point offset, int /*weight*/) { offsets.push_back(offset); });
    } else {
      const std::vector<Point> own = transitions != nullptr && transitions->range > 1
                                         ? transitions->farNeighbours()
                                         : phase.neighbours();
      offsets.insert(offsets.end(), own.begin(), own.end());
    }
  }
  const bool isFlipped =
      latticeOf(rule) == Lattice::Triangles && !isOn(Lattice::Triangles, cell - grid.box().first);
  for (Point& offset : offsets) {
    offset.y = isFlipped ? -offset.y : offset.y;
  }
  if (!std::is_sorted(offsets.begin(), offsets.end(), readsBefore)) {
    std::sort(offsets.begin(), offsets.end(), readsBefore);
  }
  offsets.erase(std::unique(offsets.begin(), offsets.end()), offsets.end());
  std::erase(offsets, Point{});
  return offsets;
}

std::vector<Point> TriangleRule::offsets() const {
  constexpr std::array<std::array<unsigned, range + 1>, 3> partAt{
      {{Flat0, Flat1, Flat2}, {0, Own1, Own2}, {Point0, Point1, 0}}};
  std::vector<Point> all;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -range; x <= range; ++x) {
      if ((parts & partAt[y + 1][std::abs(x)]) != 0) {
        all.push_back({x, y});
      }
    }
  }
  return all;
}

std::optional<BlockTable> inverseOf(const BlockTable& table) {
  BlockTable inverse{};
  unsigned seen = 0;
  for (std::size_t value = 0; value < table.size(); ++value) {
    inverse[table[value]] = static_cast<std::uint8_t>(value);
    seen |= 1U << table[value];
  }
  return seen == (1U << table.size()) - 1 ? std::optional(inverse) : std::nullopt;
}

} // namespace petri
