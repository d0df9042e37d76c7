#include "engine/cluster/partition.h"

#include "base/boxes.h"

namespace petri {

Box Partition::slab(int rank) const { return slabOf(grid.box(), axis(), rank, ranks); }

int Partition::ownerOf(Point cell) const {
  const Box all = grid.box();
  return static_cast<int>(((cell[axis()] - all.first[axis()] + 1) * ranks - 1) / all.size[axis()]);
}

Box Partition::frame(int rank) const {
  Box box = slab(rank);
  if (!hasPlainSides(grid)) {
    return widened(box, depth, 2);
  }
  std::int64_t before = depth;
  std::int64_t after = depth;
  if (grid.edges() == Edges::Dead) {
    before = std::min(before, box.first[axis()] - grid.box().first[axis()]);
    after = std::min(after, grid.box().last()[axis()] - box.last()[axis()]);
  }
  box.first[axis()] -= before;
  box.size[axis()] += before + after;
  return box;
}

void Partition::forEachPiece(int rank, const std::function<void(const Piece&)>& visit) const {
  const Box own = slab(rank);
  const Box all = frame(rank);
  const bool isPlain = hasPlainSides(grid);
  for (Point at = all.first; at.z <= all.last().z; ++at.z) {
    const bool isOwnLayer = axis() == 2 && own.contains(Point{own.first.x, own.first.y, at.z});
    for (at.y = all.first.y; at.y <= all.last().y && !isOwnLayer; ++at.y) {
      for (at.x = all.first.x; at.x <= all.last().x;) {
        const bool isWholeRow = isPlain || grid.box().contains(at);
        Piece piece{at, *grid.resolve(at), {1}, isWholeRow ? own.size.x : 1};
        for (Point next = at + Point{1};
             !isWholeRow && all.contains(next) && !grid.box().contains(next);
             ++next.x, ++piece.length) {
          const Point source = *grid.resolve(next);
          const Point step = source - *grid.resolve(next - Point{1});
          if (ownerOf(source) != ownerOf(piece.source) ||
              (piece.length > 1 && step != piece.step)) {
            break;
          }
          piece.step = step;
        }
        if (!own.contains(at)) {
          visit(piece);
        }
        at.x += piece.length;
      }
    }
  }
}

} // namespace petri
