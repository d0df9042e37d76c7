#include "engine/bytes/byte_grid.h"

#include <algorithm>

#include "base/arithmetic.h"
#include "base/bits.h"
#include "base/boxes.h"
#include "pattern/run_list.h"

namespace petri {

void ByteGrid::reframe(const Box& box) {
  const auto needed = static_cast<std::size_t>(box.size.x * box.size.y * box.size.z + overread);
  if (needed > bytes_.size()) {
    bytes_ = Buffer(bytes_.size() == 0 ? needed : needed + needed / 8);
  }
  box_ = box;
}

void ByteGrid::readRow(Point first, std::span<State> states) const {
  const Run inside = clip({first, std::ssize(states)}, box_).value_or(Run{first, 0});
  State* const start = states.data() + (inside.first.x - first.x);
  std::fill(states.data(), start, 0);
  std::fill(inside.length > 0 ? std::copy_n(at(inside.first), inside.length, start) : start,
            states.data() + states.size(), 0);
}

void ByteGrid::readJoined(const Grid& grid, Point first, std::span<State> states) const {
  if (grid.edges() == Edges::Dead || grid == Grid::unbounded(grid.dimensions())) {
    readRow(first, states);
    return;
  }
  const Box whole = grid.box();
  if (grid.isBounded() && hasPlainSides(grid)) {
    const Point start = *grid.resolve({0, first.y, first.z});
    const State* row = at({whole.first.x, start.y, start.z});
    for (std::int64_t done = 0, x = floorMod(first.x - whole.first.x, whole.size.x);
         done < std::ssize(states); x = 0) {
      const std::int64_t length = std::min(std::ssize(states) - done, whole.size.x - x);
      std::copy_n(row + x, length, &states[done]);
      done += length;
    }
    return;
  }
  for (std::int64_t done = 0; done < std::ssize(states);) {
    const Point cell = *grid.resolve(first + Point{done});
    const bool goesOn = hasPlainSides(grid) || whole.contains(first + Point{done});
    const std::int64_t length =
        goesOn ? std::min(std::ssize(states) - done, whole.last().x - cell.x + 1) : 1;
    readRow(cell, states.subspan(done, length));
    done += length;
  }
}

std::optional<Box> ByteGrid::occupied() const {
  std::optional<Box> found;
  for (std::int64_t line = 0; line < box_.size.y * box_.size.z; ++line) {
    const Point first = rowStart(box_, line);
    const State* row = at(first);
    std::int64_t left = 0;
    std::int64_t end = box_.size.x;
    for (; left + 8 <= end && loadWord(row + left) == 0; left += 8) {
    }
    for (; left < end && row[left] == 0; ++left) {
    }
    for (; end - 8 >= left && loadWord(row + end - 8) == 0; end -= 8) {
    }
    for (; end > left && row[end - 1] == 0; --end) {
    }
    if (left < end) {
      const Box part{first + Point{left}, {end - left, 1, 1}};
      found = hull(found.value_or(part), part);
    }
  }
  return found;
}

} // namespace petri
