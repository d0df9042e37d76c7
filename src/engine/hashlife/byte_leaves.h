#pragma once

#include "engine/bytes/transition_cache.h"
#include "engine/engine.h"
#include "engine/hashlife/node_store.h"

namespace petri {

/// Leaves for rules that are tables: 4x4 cells at a byte each. Such cells are dear to step, and
/// machines made of them repeat in small parts, so nodes of 8x8 already remember their futures.
/// bit_leaves.h explains the members.
class ByteLeaves {
public:
  static constexpr int dimensions = 2;
  static constexpr int level = 2;
  static constexpr int rows = 4;
  static constexpr int baseLevel = level + 1;

  using Store = NodeStore<dimensions>;
  using Id = Store::Id;

  explicit ByteLeaves(const EngineSetup& setup)
      : planes_(static_cast<int>(std::bit_width(setup.rule.states() - 1U))), cache_(setup.rule) {}

  int planes() const { return planes_; }
  static constexpr int keyBytes() { return 16; }
  static constexpr bool alternates() { return false; }
  /// A short step of a larger node would need nodes smaller than leaves.
  static constexpr bool isBase(int nodeLevel, int exponent) {
    return nodeLevel == baseLevel || (nodeLevel == baseLevel + 1 && exponent < level);
  }

  RowBits readRow(const std::uint8_t* key, int row) const {
    RowBits bits{};
    std::uint32_t cells = 0;
    std::memcpy(&cells, key + 4 * row, sizeof cells);
    for (int plane = 0; plane < planes_; ++plane) {
      bits[plane] = (cells >> plane & 0x01010101) * 0x01020408 >> 24;
    }
    return bits;
  }

  static void paint(std::uint8_t* key, int row, std::uint64_t cells, State state) {
    for (; cells != 0; cells &= cells - 1) {
      key[4 * row + std::countr_zero(cells)] = state;
    }
  }

  static int population(const std::uint8_t* key) {
    return keyBytes() - static_cast<int>(std::count(key, key + keyBytes(), 0));
  }

  Id step(Store& store, Id node, int nodeLevel, int exponent, bool /*odd*/) {
    if (nodeLevel == baseLevel) {
      return leafAt(store, stepped<8>(store, store.childrenOf(node), 2), 2, 2);
    }
    const Block& block = stepped<16>(store, store.grandchildrenOf(node), 1 << exponent);
    return store.join({leafAt(store, block, 4, 4), leafAt(store, block, 8, 4),
                       leafAt(store, block, 4, 8), leafAt(store, block, 8, 8)});
  }

private:
  /// With a row to spare, which may be read.
  using Block = std::array<std::array<State, 16>, 17>;

  /// Only its centre is then right.
  template <int side, class Ids>
  const Block& stepped(const Store& store, const Ids& leaves, int generations) {
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; x += 4) {
        std::memcpy(&blocks_[0][y][x], store.keyOf(leaves[y / 4 * side / 4 + x / 4]) + y % 4 * 4,
                    4);
      }
    }
    for (int done = 0; done < generations; ++done) {
      const Block& from = blocks_[done % 2];
      const int first = side / 4 - (generations - 1 - done);
      for (int y = first; y < side - first; ++y) {
        cache_.stepRow(&from[y - 1][first - 1], &from[y][first - 1], &from[y + 1][first - 1],
                       &blocks_[1 - done % 2][y][first], side - 2 * first);
      }
    }
    return blocks_[generations % 2];
  }

  static Id leafAt(Store& store, const Block& block, int x, int y) {
    std::array<State, 16> key;
    for (int row = 0; row < rows; ++row) {
      std::memcpy(&key[4 * row], &block[y + row][x], 4);
    }
    return store.leaf<sizeof key>(key.data());
  }

  int planes_;
  TransitionCache cache_;
  std::array<Block, 2> blocks_{};
};

} // namespace petri
