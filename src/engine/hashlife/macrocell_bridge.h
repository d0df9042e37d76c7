#pragma once

// A file's tree has leaves of 8x8, and the engine's are larger or smaller. From 16x16 up, the two
// trees are the same.

#include <unordered_map>

#include "engine/engine.h"
#include "engine/hashlife/node_store.h"
#include "pattern/tree.h"

namespace petri {

template <class Leaves> class MacrocellBridge {
public:
  using Store = NodeStore<2>;
  using Id = Store::Id;

  MacrocellBridge(const Leaves& leaves, Store& store) : leaves_(leaves), store_(store) {}

  /// The tree's root must be at least 16x16. Throws if the store would exceed the memory.
  Id imported(const Tree& tree, std::uint64_t memory) {
    std::vector<Id> ids(tree.size());
    for (Tree::Id id = 1; id <= tree.root(); ++id) {
      if (tree.level(id) == sharedLevel) {
        ids[id] = importPart(tree, id, sharedLevel, 0, 0);
      } else if (tree.level(id) > sharedLevel) {
        const auto [nw, ne, sw, se] = tree.children(id);
        ids[id] = store_.join({ids[nw], ids[ne], ids[sw], ids[se]});
      }
      if (store_.exceeds(memory)) {
        throw OutOfRoom(memory);
      }
    }
    return ids[tree.root()];
  }

  std::shared_ptr<Tree> exported(Id root, int level) {
    // Most of a large store is not in this tree, and those pages of the array are never touched.
    exportedIds_ = Buffer(store_.indexExtent() * sizeof(Tree::Id));
    add(root, level);
    return tree_;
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
      for (int column = x; column < x + side; ++column) {
        const Tree::Id quarter = tree.children(id)[row / 8 * 2 + column / 8];
        if (const State state = quarter != 0 ? tree.leaf(quarter)[row % 8 * 8 + column % 8] : 0;
            state != 0) {
          leaves_.paint(key.data(), row - y, 1U << (column - x), state);
        }
      }
    }
    return store_.leaf(key.data());
  }

  void exportPart(Id id, int level, int x, int y, std::array<Tree::Leaf, 4>& quarters) const {
    const int half = 1 << (level - 1);
    for (int index = 0; id != 0 && level > Leaves::level && index < 4; ++index) {
      exportPart(store_.child(id, index), level - 1, x + index % 2 * half, y + index / 2 * half,
                 quarters);
    }
    for (int row = y; id != 0 && level == Leaves::level && row < y + side; ++row) {
      const RowBits bits = leaves_.readRow(store_.keyOf(id), row - y);
      for (auto cells = occupied(bits, leaves_.planes()); cells != 0; cells &= cells - 1) {
        const int column = x + std::countr_zero(cells);
        quarters[row / 8 * 2 + column / 8][row % 8 * 8 + column % 8] =
            stateAt(bits, leaves_.planes(), column - x);
      }
    }
  }

  Tree::Id add(Id id, int level) {
    Tree::Id& known = reinterpret_cast<Tree::Id*>(exportedIds_.data())[store_.indexOf(id)];
    if (id == 0 || known != 0) {
      return known;
    }
    Tree::Children parts{};
    if (level == sharedLevel) {
      std::array<Tree::Leaf, 4> quarters{};
      exportPart(id, level, 0, 0, quarters);
      for (int index = 0; index < 4; ++index) {
        const auto [entry, isNew] = treeLeaves_.try_emplace(quarters[index]);
        parts[index] = entry->second = isNew ? tree_->add(quarters[index]) : entry->second;
      }
    }
    for (int index = 0; level > sharedLevel && index < 4; ++index) {
      parts[index] = add(store_.child(id, index), level - 1);
    }
    return known = tree_->add(level, parts);
  }

  const Leaves& leaves_;
  Store& store_;
  std::shared_ptr<Tree> tree_ = std::make_shared<Tree>();
  Buffer exportedIds_;
  std::unordered_map<Tree::Leaf, Tree::Id, BytesHash> treeLeaves_;
};

} // namespace petri
