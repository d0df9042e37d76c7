#pragma once

// Walks over cells that are kept in equal blocks, whether tiles or the leaves of a tree.

#include <algorithm>
#include <bit>

#include "pattern/run_list.h"

namespace petri {

/// The bits that a state takes.
constexpr int planesFor(int states) { return static_cast<int>(std::bit_width(states - 1U)); }

/// Up to 64 cells of a row, as one word for each bit of the state.
using RowBits = std::array<std::uint64_t, 8>;

inline State stateAt(const RowBits& bits, int planes, int x) {
  unsigned state = 0;
  for (int plane = 0; plane < planes; ++plane) {
    state |= (bits[plane] >> x & 1) << plane;
  }
  return static_cast<State>(state);
}

inline std::uint64_t occupied(const RowBits& bits, int planes) {
  std::uint64_t any = 0;
  for (int plane = 0; plane < planes; ++plane) {
    any |= bits[plane];
  }
  return any;
}

template <class Id> struct PlacedBlock {
  Point first;
  Id id;
};

/// Adds a row of fewer than 64 cells.
inline void joinRow(RunBatcher& batcher, Point first, const RowBits& bits, int planes) {
  std::uint64_t changes = 0;
  for (int plane = 0; plane < planes; ++plane) {
    changes |= bits[plane] ^ bits[plane] << 1;
  }
  while (changes != 0) {
    const int x = std::countr_zero(changes);
    changes &= changes - 1;
    if (const State state = stateAt(bits, planes, x); state != 0) {
      batcher.join({first + Point{x}, std::countr_zero(changes) - x, state});
    }
  }
}

/// Adds the blocks' cells in reading order. `readRow(id, row)` gives the `RowBits` of one of a
/// block's rows, which are numbered in reading order too.
template <class Id, class ReadRow>
void visitBlocks(std::vector<PlacedBlock<Id>> blocks, Point size, int planes, ReadRow readRow,
                 RunBatcher& batcher) {
  using Block = PlacedBlock<Id>;
  std::sort(blocks.begin(), blocks.end(),
            [](const Block& a, const Block& b) { return readsBefore(a.first, b.first); });
  const auto endOfGroup = [](auto first, auto end, int axis) {
    return std::find_if(
        first, end, [&](const Block& block) { return block.first[axis] != first->first[axis]; });
  };
  const auto visitLine = [&](auto line, auto lineEnd, int z) {
    for (int y = 0; y < size.y; ++y) {
      for (auto block = line; block != lineEnd; ++block) {
        joinRow(batcher, block->first + Point{0, y, z},
                readRow(block->id, static_cast<int>(z * size.y + y)), planes);
      }
    }
  };
  for (auto layer = blocks.begin(); layer != blocks.end();) {
    const auto layerEnd = endOfGroup(layer, blocks.end(), 2);
    for (int z = 0; z < size.z; ++z) {
      for (auto line = layer; line != layerEnd;) {
        const auto lineEnd = endOfGroup(line, layerEnd, 1);
        visitLine(line, lineEnd, z);
        line = lineEnd;
      }
    }
    layer = layerEnd;
  }
}

} // namespace petri
