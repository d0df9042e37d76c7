#pragma once

#include "base/buffer.h"
#include "base/machine.h"
#include "engine/hashlife/round.h"
#include "engine/hashlife/streams.h"
#include "engine/sparse/stepper.h"
#include "pattern/tree.h"

namespace petri::hashlife {

/// Leaves for the bit-sliced kernel: 16x16 cells or 4x4x4. Either way that is 16 rows, each kept in
/// 16 bits for each plane. Nodes of four leaves a side go to the kernel whole, or of two under a 2D
/// rule with two states, where such small parts repeat often enough to be worth remembering.
template <int dimensionCount> class BitLeaves {
public:
  static constexpr int dimensions = dimensionCount;
  static constexpr int level = dimensions == 2 ? 4 : 2;
  static constexpr int rows = 16;
  static constexpr std::size_t maxBatch = dimensions == 2 ? kernel::Quads::capacity : 32;

  using Store = NodeStore<dimensions>;
  using Plane = std::array<std::uint16_t, rows>;
  /// Room for a leaf's key.
  using Key = std::array<Plane, 8>;

  explicit BitLeaves(const EngineSetup& setup)
      : stepper_(setup.rule, setup.routines, 4 * side, treeOrigin(dimensions)),
        block_(stepper_.makeBlock()) {}

  int planes() const { return stepper_.planes(); }
  int keyBytes() const { return planes() * sizeof(Plane); }
  bool alternates() const { return stepper_.alternates(); }
  /// A step that goes as far as 2^n cells takes 2^(n - slowness) generations.
  int slowness() const { return stepper_.range() - 1; }
  bool mayHoldStreams() const { return stepper_.isPlain(); }
  /// A short step of a node of four leaves a side would need nodes smaller than leaves.
  bool isBase(int nodeLevel, int exponent) const {
    return nodeLevel == level + 1 ||
           (nodeLevel == level + 2 && (exponent < level || !stepper_.isPlain()));
  }

  RowBits readRow(const std::uint8_t* key, int row) const {
    RowBits bits;
    for (int plane = 0; plane < planes(); ++plane) {
      bits[plane] = planeOf(key, plane)[row];
    }
    return bits;
  }

  void paint(std::uint8_t* key, int row, std::uint64_t cells, State state) const {
    for (int plane = 0; plane < planes(); ++plane) {
      std::uint8_t* at = key + plane * sizeof(Plane) + 2 * row;
      std::uint16_t bits = 0;
      std::memcpy(&bits, at, sizeof bits);
      bits = (state >> plane & 1) != 0 ? bits | cells : bits & ~cells;
      std::memcpy(at, &bits, sizeof bits);
    }
  }

  int population(const std::uint8_t* key) const {
    int count = 0;
    for (int word = 0; word < 4; ++word) {
      std::uint64_t cells = 0;
      for (int plane = 0; plane < planes(); ++plane) {
        cells |= loadWord(key + plane * sizeof(Plane) + 8 * word);
      }
      count += std::popcount(cells);
    }
    return count;
  }

  /// The results of nodes that are `isBase`, given the leaves of each in reading order.
  void stepAll(Store& store, int member, const Id* leaves, int nodeLevel, const Step& step,
               std::span<Id> results) {
    if constexpr (dimensions == 2) {
      if (nodeLevel == level + 1) {
        stepQuads(store, member, leaves, step, results);
        return;
      }
    }
    for (Id& result : results) {
      result = stepBlock(store, member, leaves, step);
      leaves += Store::children * Store::children;
    }
  }

private:
  static constexpr int side = 1 << level;

  void stepQuads(Store& store, int member, const Id* leaves, const Step& step,
                 std::span<Id> results) {
    quads_.count = static_cast<int>(results.size());
    for (const Id leaf : std::span(leaves, 4 * results.size())) {
      prefetch(store.keyOf(leaf));
    }
    for (int quad = 0; quad < quads_.count; ++quad) {
      const Id* const own = leaves + std::ptrdiff_t{4} * quad;
      quads_.set(quad, {store.keyOf(own[0]), store.keyOf(own[1]), store.keyOf(own[2]),
                        store.keyOf(own[3])});
    }
    stepper_.runQuads(quads_);
    for (int quad = 0; quad < quads_.count; ++quad) {
      std::memcpy(&keys_[quad * sizeof(Plane) / 4], quads_.centreOf(quad).data(), sizeof(Plane));
    }
    store.template leafAll<sizeof(Plane)>(keys_.data(), results, member);
    for (std::size_t quad = 0; step.findsStreams && quad < results.size(); ++quad) {
      results[quad] = coloured(store, results[quad], leaves + 4 * quad);
    }
  }

  Id stepBlock(Store& store, int member, const Id* grid, const Step& step) {
    for (int plane = 0; plane < planes(); ++plane) {
      if constexpr (dimensions == 2) {
        std::array<const std::uint8_t*, 16> leaves;
        for (std::size_t index = 0; index < leaves.size(); ++index) {
          leaves[index] = store.keyOf(grid[index]) + plane * sizeof(Plane);
        }
        stepper_.routines().joinLeaves(leaves.data(), stepper_.plane(block_, plane));
      } else {
        for (int line = 0; line < 16; ++line) {
          loadLine(store, &grid[4 * line], line, plane);
        }
      }
    }
    stepper_.run(block_, 1 << (std::min(step.exponent, level) - slowness()), step.isOdd);
    std::array<Key, Store::children> keys;
    for (int index = 0; index < Store::children; ++index) {
      const int line = 1 + (index >> 1 & 1) + (dimensions == 3 ? 4 + 4 * (index >> 2) : 0);
      for (int plane = 0; plane < planes(); ++plane) {
        const std::uint64_t* block = stepper_.plane(block_, plane);
        for (int row = 0; row < rows; ++row) {
          keys[index][plane][row] =
              block[blockRow(line, row)] >> side * (1 + (index & 1)) & lowBits(side);
        }
      }
    }
    typename Store::Children leaves;
    for (int index = 0; index < Store::children; ++index) {
      leaves[index] = planes() == 1 ? store.template leaf<sizeof(Plane)>(keys[index].data(), member)
                                    : store.leaf(keys[index].data(), member);
    }
    return store.join(leaves, member);
  }

  static Plane planeOf(const std::uint8_t* key, int index) {
    Plane plane;
    std::memcpy(&plane, key + index * sizeof plane, sizeof plane);
    return plane;
  }

  /// Where a leaf's row lies in the block, for the leaf in a given line of four.
  static constexpr int blockRow(int line, int row) {
    return dimensions == 2 ? 16 * line + row
                           : (line / 4 * 4 + row / 4) * 16 + line % 4 * 4 + row % 4;
  }

  void loadLine(const Store& store, const Id* leaves, int line, int plane) {
    const Plane a = planeOf(store.keyOf(leaves[0]), plane);
    const Plane b = planeOf(store.keyOf(leaves[1]), plane);
    const Plane c = planeOf(store.keyOf(leaves[2]), plane);
    const Plane d = planeOf(store.keyOf(leaves[3]), plane);
    std::uint64_t* block = stepper_.plane(block_, plane);
    for (int row = 0; row < rows; ++row) {
      block[blockRow(line, row)] = a[row] | b[row] << 4 | c[row] << 8 | d[row] << 12;
    }
  }

  Stepper stepper_;
  Buffer block_;
  kernel::Quads quads_;
  std::array<std::uint32_t, maxBatch * sizeof(Plane) / 4> keys_{};
};

} // namespace petri::hashlife
