#pragma once

// A file's tree has leaves of 8x8, and the engine's are larger or smaller. From 16x16 up, the two
// trees are the same.

#include "base/buffer.h"
#include "engine/engine.h"
#include "engine/hashlife/node_store.h"
#include "pattern/tree.h"

namespace petri::hashlife {

template <class Leaves> class MacrocellBridge {
public:
  using Store = NodeStore<2>;

  MacrocellBridge(const Leaves& leaves, Store& store) : leaves_(leaves), store_(store) {}

  /// The tree's root must be at least 16x16. Throws if the store would exceed its limit.
  Id imported(const Tree& tree) {
    std::vector<Id> ids(tree.size());
    for (Tree::Id id = 1; id <= tree.root(); ++id) {
      if (tree.level(id) == sharedLevel) {
        ids[id] = importPart(tree, id, sharedLevel, 0, 0);
      } else if (tree.level(id) > sharedLevel) {
        const auto [nw, ne, sw, se] = tree.children(id);
        ids[id] = store_.join({ids[nw], ids[ne], ids[sw], ids[se]});
      }
      if (store_.isOverfull()) {
        store_.failForRoom();
      }
    }
    store_.claim();
    return ids[tree.root()];
  }

  void send(Id root, int level, TreeSink& sink) {
    // Most of a large store is not in this tree, and those pages of the array are never touched.
    sentIds_ = Buffer(store_.indexExtent() * sizeof(NodeId));
    sendNode(root, level, sink);
  }

private:
  static constexpr int sharedLevel = 4;
  static constexpr int side = 1 << Leaves::level;

  /// The part of a 16x16 node that starts at x, y.
  Id importPart(const Tree& tree, Tree::Id id, int level, int x, int y) {
    if (level > Leaves::level) {
      const int half = 1 << (level - 1);
      const auto part = [&](int dx, int dy) {
        return importPart(tree, id, level - 1, x + dx, y + dy);
      };
      return store_.join({part(0, 0), part(half, 0), part(0, half), part(half, half)});
    }
    std::array<std::uint8_t, Store::maxKeyBytes> key{};
    for (int row = y; row < y + side; ++row) {
      for (int left = x; left < x + side; left += 8) {
        const RowBits bits = tree.readRow(tree.child(id, row / 8 * 2 + left / 8), row % 8);
        std::uint64_t cells = occupied(bits, leaves_.planes()) >> left % 8 & lowBits(side);
        for (; cells != 0; cells &= cells - 1) {
          const int column = std::countr_zero(cells);
          leaves_.paint(key.data(), row - y, 1U << (left - x + column),
                        stateAt(bits, leaves_.planes(), left % 8 + column));
        }
      }
    }
    return store_.leaf(key.data());
  }

  void exportPart(Id id, int level, int x, int y, std::array<LeafBits, 4>& quarters) const {
    const int half = 1 << (level - 1);
    for (int index = 0; id != 0 && level > Leaves::level && index < 4; ++index) {
      exportPart(store_.child(id, index), level - 1, x + index % 2 * half, y + index / 2 * half,
                 quarters);
    }
    for (int row = y; id != 0 && level == Leaves::level && row < y + side; ++row) {
      const RowBits bits = leaves_.readRow(store_.keyOf(id), row - y);
      for (int plane = 0; plane < leaves_.planes(); ++plane) {
        const std::uint64_t cells = bits[plane] << x;
        quarters[row / 8 * 2][plane] |= (cells & 0xff) << row % 8 * 8;
        quarters[row / 8 * 2 + 1][plane] |= cells >> 8 << row % 8 * 8;
      }
    }
  }

  NodeId sendNode(Id id, int level, TreeSink& sink) {
    NodeId& known = reinterpret_cast<NodeId*>(sentIds_.data())[store_.indexOf(id)];
    if (id == 0 || known != 0) {
      return known;
    }
    Quarters parts{};
    if (level == sharedLevel) {
      std::array<LeafBits, 4> quarters{};
      exportPart(id, level, 0, 0, quarters);
      for (int index = 0; index < 4; ++index) {
        parts[index] = sink.leaf(quarters[index]);
      }
    }
    for (int index = 0; level > sharedLevel && index < 4; ++index) {
      parts[index] = sendNode(store_.child(id, index), level - 1, sink);
    }
    return known = sink.node(level, parts);
  }

  const Leaves& leaves_;
  Store& store_;
  Buffer sentIds_;
};

} // namespace petri::hashlife
