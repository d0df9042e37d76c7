#include "engine/sparse/block_engine.h"

#include "pattern/blocks.h"

namespace petri {

/// Cuts a row at the blocks. Gives each piece's block, row, first column, length, and the number
/// of cells before it.
template <class Visit>
void BlockEngine::forEachPiece(Point first, std::int64_t length, Visit visit) const {
  const Point at = first - origin_;
  Point block{floorDiv(at.x, size_.x), floorDiv(at.y, size_.y), floorDiv(at.z, size_.z)};
  const auto row =
      static_cast<int>((at.z - block.z * size_.z) * size_.y + at.y - block.y * size_.y);
  std::int64_t column = at.x - block.x * size_.x;
  for (std::int64_t done = 0; done < length; ++block.x, column = 0) {
    const std::int64_t count = std::min(size_.x - column, length - done);
    visit(block, row, column, count, done);
    done += count;
  }
}

void BlockEngine::requireRoomFor(Point size) const {
  auto bytes = static_cast<double>(blockBytes_);
  for (int axis = 0; axis < 3; ++axis) {
    bytes *= static_cast<double>(ceilDiv(size[axis], size_[axis]));
  }
  if (bytes > static_cast<double>(setup_.memory)) {
    throw OutOfRoom(*setup_.budget);
  }
}

void BlockEngine::write(std::span<const Run> runs, Point offset) {
  // Runs of one state in one row of one block are painted together.
  Point block;
  int row = 0;
  Point rowStart;
  std::uint64_t cells = 0;
  State state = 0;
  for (const Run& run : runs) {
    const Point at = run.first + offset - rowStart;
    if (cells != 0 && at.y == 0 && at.z == 0 && at.x >= 0 && at.x + run.length <= size_.x &&
        run.state == state) {
      cells |= lowBits(run.length) << at.x;
      continue;
    }
    if (run.length > 1024) {
      requireRoomFor({run.length, 1, 1});
    }
    forEachPiece(run.first + offset, run.length,
                 [&](Point nextBlock, int nextRow, std::int64_t column, std::int64_t count,
                     std::int64_t done) {
                   paint(block, row, cells, state);
                   block = nextBlock;
                   row = nextRow;
                   rowStart = run.first + offset + Point{done - column};
                   cells = lowBits(count) << column;
                   state = run.state;
                 });
  }
  paint(block, row, cells, state);
}

void BlockEngine::fill(const Box& box, const Soup& soup) {
  requireRoomFor(box.size);
  pourSoup(soup, box, setup_.routines, [&](const SoupStretch& stretch) {
    forEachPiece(
        stretch.first, stretch.length,
        [&](Point block, int row, std::int64_t column, std::int64_t count, std::int64_t done) {
          const std::uint64_t alive = bitsFrom(stretch.bits, stretch.firstBit + done);
          paint(block, row, (alive & lowBits(count)) << column, 1);
          paint(block, row, (~alive & lowBits(count)) << column, 0);
        });
  });
}

void BlockEngine::readRow(Point first, std::span<State> states) const {
  const int planes = planesFor(setup_.rule.states());
  std::fill(states.begin(), states.end(), 0);
  forEachPiece(
      first, static_cast<std::int64_t>(states.size()),
      [&](Point block, int row, std::int64_t column, std::int64_t count, std::int64_t done) {
        const RowBits bits = readBlockRow(block, row);
        for (std::uint64_t cells = occupied(bits, planes) & lowBits(count) << column; cells != 0;
             cells &= cells - 1) {
          const int x = std::countr_zero(cells);
          states[done + x - column] = stateAt(bits, planes, x);
        }
      });
}

} // namespace petri
