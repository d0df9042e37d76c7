#include "rule/transitions.h"

#include <algorithm>

namespace petri {

void RowTransitions::lookUpPlainly(std::span<const std::uint8_t> table, const std::uint8_t* from,
                                   std::uint8_t* to, std::ptrdiff_t count) noexcept {
  std::transform(from, from + count, to, [&](std::uint8_t index) { return table[index]; });
}

State RowTransitions::next(const std::function<State(Point)>& stateAt, Point place,
                           const Grid& grid) const {
  const int depth = dimensions == 3 ? range : 0;
  const std::int64_t side = 2 * range + 1;
  std::vector<State> cells;
  for (int z = -depth; z <= depth; ++z) {
    for (std::int64_t at = 0; at < side * side; ++at) {
      cells.push_back(stateAt({at % side - range, at / side - range, z}));
    }
  }
  State result = 0;
  stepRow({&cells[cells.size() / 2], 1, side, side * side, place, grid}, &result);
  return result;
}

State RowTransitions::next(const Block& block) const {
  static const Grid plane;
  State result = 0;
  stepRow({&block[middle], 1, 3, 0, {}, plane}, &result);
  return result;
}

bool RowTransitions::fillsEmptySpace() const {
  const auto fills = [&](Point place) {
    return next([](Point /*offset*/) -> State { return 0; }, place, Grid::unbounded(dimensions)) !=
           0;
  };
  return fills({0, 0}) ||
         (lattice != Lattice::Cells && (fills({1, 0}) || fills({0, 1}) || fills({1, 1})));
}

} // namespace petri
