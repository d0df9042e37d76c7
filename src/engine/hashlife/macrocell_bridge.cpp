// A file's tree has leaves of 8x8, and the engine's are 16x16. Above that they are the same.

#include "engine/hashlife/macrocell_bridge.h"

#include <map>
#include <unordered_map>

#include "engine/engine.h"

namespace petri {
namespace {

using Store = NodeStore<2>;

Store::Id importLeaf(const Tree& tree, Tree::Id id, Store& store) {
  std::array<Store::Plane, 8> planes{};
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Tree::Id part = tree.children(id)[quarter];
    for (int row = 0; row < 8 && part != 0; ++row) {
      const RowBits bits = tree.readRow(part, row);
      for (int plane = 0; plane < store.planes(); ++plane) {
        planes[plane][quarter / 2 * 8 + row] |= bits[plane] << quarter % 2 * 8;
      }
    }
  }
  return store.leaf(planes.data());
}

class Exporter {
public:
  explicit Exporter(const Store& store) : store_(store) {}

  Tree::Id add(Store::Id id, int level) {
    if (const auto found = nodes_.find(id); found != nodes_.end()) {
      return found->second;
    }
    Tree::Children parts{};
    for (int quarter = 0; quarter < 4; ++quarter) {
      parts[quarter] = level == Store::leafLevel ? addQuarter(id, quarter)
                                                 : add(store_.child(id, quarter), level - 1);
    }
    return nodes_[id] = tree->add(level, parts);
  }

  std::shared_ptr<Tree> tree = std::make_shared<Tree>();

private:
  Tree::Id addQuarter(Store::Id id, int quarter) {
    Tree::Leaf leaf{};
    for (int row = 0; row < 8; ++row) {
      const RowBits bits = store_.readRow(id, quarter / 2 * 8 + row);
      for (int x = 0; x < 8; ++x) {
        leaf[8 * row + x] = stateAt(bits, store_.planes(), quarter % 2 * 8 + x);
      }
    }
    const auto [entry, isNew] = leaves_.try_emplace(leaf);
    return entry->second = isNew ? tree->add(leaf) : entry->second;
  }

  const Store& store_;
  std::unordered_map<Store::Id, Tree::Id> nodes_{{0, 0}};
  std::map<Tree::Leaf, Tree::Id> leaves_;
};

} // namespace

Store::Id importTree(const Tree& tree, Store& store, std::uint64_t memory) {
  std::vector<Store::Id> ids(tree.size());
  for (Tree::Id id = 1; id <= tree.root(); ++id) {
    if (tree.level(id) == Store::leafLevel) {
      ids[id] = importLeaf(tree, id, store);
    } else if (tree.level(id) > Store::leafLevel) {
      const auto [nw, ne, sw, se] = tree.children(id);
      ids[id] = store.join({ids[nw], ids[ne], ids[sw], ids[se]});
    }
    if (store.exceeds(memory)) {
      throw OutOfRoom(memory);
    }
  }
  return ids[tree.root()];
}

std::shared_ptr<Tree> exportTree(const Store& store, Store::Id root, int level) {
  Exporter exporter(store);
  exporter.add(root, level);
  return exporter.tree;
}

} // namespace petri
