#pragma once

#include "engine/bytes/transition_cache.h"
#include "engine/engine.h"
#include "engine/hashlife/node_store.h"
#include "engine/hashlife/round.h"
#include "pattern/blocks.h"

namespace petri::hashlife {

/// Leaves for rules that are tables: 4x4 cells at a byte each. Such cells are dear to step, and
/// machines made of them repeat in small parts, so nodes of 8x8 already remember their futures.
/// bit_leaves.h explains the members.
class ByteLeaves {
public:
  static constexpr int dimensions = 2;
  static constexpr int level = 2;
  static constexpr int rows = 4;
  static constexpr int baseLevel = level + 1;
  static constexpr std::size_t maxBatch = 128;

  using Store = NodeStore<dimensions>;

  explicit ByteLeaves(const EngineSetup& setup) : planes_(planesFor(setup.rule.states())) {
    const Rule stored = storedRule(setup.rule, setup.grid);
    for (const Rule& phase : phasesOf(stored)) {
      caches_.emplace_back(phase);
    }
  }

  int planes() const { return planes_; }
  static constexpr int keyBytes() { return 16; }
  bool alternates() const { return caches_.size() > 1; }
  static constexpr int slowness() { return 0; }
  static constexpr bool mayHoldStreams() { return false; }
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

  void stepAll(Store& store, int member, const Id* leaves, int nodeLevel, const Step& step,
               std::span<Id> results) {
    std::uint32_t* key = keys_.data();
    if (nodeLevel == baseLevel) {
      for (std::size_t node = 0; node < results.size(); ++node) {
        key = appendLeaf(key, stepped<8>(store, leaves + 4 * node, 2, step.isOdd), 2, 2);
      }
      store.leafAll<4 * rows>(keys_.data(), results, member);
      return;
    }
    for (std::size_t node = 0; node < results.size(); ++node) {
      const Block& block = stepped<16>(store, leaves + 16 * node, 1 << step.exponent, step.isOdd);
      for (int index = 0; index < 4; ++index) {
        key = appendLeaf(key, block, 4 + index % 2 * 4, 4 + index / 2 * 4);
      }
    }
    std::array<Id, 4 * maxBatch> quarters;
    store.leafAll<4 * rows>(keys_.data(), {quarters.data(), 4 * results.size()}, member);
    store.joinAll(quarters.data(), results, member);
  }

private:
  /// With a row to spare, which may be read.
  using Block = std::array<std::array<State, 16>, 17>;

  /// Only its centre is then right.
  template <int side>
  const Block& stepped(const Store& store, const Id* leaves, int generations, bool isOdd) {
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; x += 4) {
        std::memcpy(&blocks_[0][y][x], store.keyOf(leaves[y / 4 * side / 4 + x / 4]) + y % 4 * 4,
                    4);
      }
    }
    for (int done = 0; done < generations; ++done) {
      const Block& from = blocks_[done % 2];
      TransitionCache& cache = (done % 2 != 0) != isOdd ? caches_.back() : caches_.front();
      const int first = side / 4 - (generations - 1 - done);
      for (int y = first; y < side - first; ++y) {
        cache.stepRow(&from[y - 1][first - 1], &from[y][first - 1], &from[y + 1][first - 1],
                      &blocks_[1 - done % 2][y][first], side - 2 * first);
      }
    }
    return blocks_[generations % 2];
  }

  static std::uint32_t* appendLeaf(std::uint32_t* key, const Block& block, int x, int y) {
    for (int row = 0; row < rows; ++row) {
      std::memcpy(key++, &block[y + row][x], 4);
    }
    return key;
  }

  int planes_;
  /// For each phase.
  std::vector<TransitionCache> caches_;
  std::array<Block, 2> blocks_{};
  std::array<std::uint32_t, 4 * maxBatch * rows> keys_{};
};

} // namespace petri::hashlife
