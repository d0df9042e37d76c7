#pragma once

#include <bit>

#include "engine/hashlife/node_store.h"

namespace petri::hashlife {

/// Which child of a node holds a leaf. Positions are in leaves from the root's centre, and heights
/// in levels above the leaves.
template <int dimensions> int childHolding(Point leaf, int height, int rootHeight) {
  int index = 0;
  for (int axis = 0; axis < dimensions; ++axis) {
    const bool upper =
        height == rootHeight ? leaf[axis] >= 0 : (leaf[axis] >> std::min(height - 1, 63) & 1) != 0;
    index |= (upper ? 1 : 0) << axis;
  }
  return index;
}

/// Path copying. Edits to a tree are changeable copies of the nodes on the way to each edited leaf.
/// Edits tend to be neighbours, so each search starts from where its path leaves the last one.
template <int dimensions> class Draft {
public:
  using Store = NodeStore<dimensions>;

  Draft(Store& store, int keyBytes) : store_(store), keyBytes_(keyBytes) {}

  bool isEmpty() const { return nodes_.empty(); }
  std::size_t bytes() const { return nodes_.size() * sizeof(Node) + keys_.size(); }

  /// A leaf's key, to be changed before the next call. The root stays the same until `finish`.
  std::uint8_t* keyAt(Point leaf, Id root, int rootHeight) {
    const auto differing =
        static_cast<std::uint64_t>((leaf.x ^ last_.x) | (leaf.y ^ last_.y) | (leaf.z ^ last_.z));
    int height = differing >> 63 != 0 ? rootHeight : static_cast<int>(std::bit_width(differing));
    // With room for a whole new path, nothing below can fail half-way.
    reserveMore(nodes_, rootHeight + 1);
    reserveMore(keys_, keyBytes_);
    if (isEmpty()) {
      path_.assign(rootHeight + 1, 0);
      nodes_.push_back({store_.childrenOf(root)});
      height = rootHeight;
    }
    for (last_ = leaf; height > 0; --height) {
      const int index = childHolding<dimensions>(leaf, height, rootHeight);
      Node& node = nodes_[path_[height]];
      if ((node.copied >> index & 1) == 0) {
        node.copied |= 1U << index;
        const Id copy = height > 1 ? nodes_.size() : keys_.size();
        const Id original = std::exchange(node.parts[index], copy);
        if (height > 1) {
          nodes_.push_back({store_.childrenOf(original)});
        } else {
          keys_.insert(keys_.end(), store_.keyOf(original), store_.keyOf(original) + keyBytes_);
        }
      }
      path_[height - 1] = nodes_[path_[height]].parts[index];
    }
    return &keys_[path_[0]];
  }

  /// Enters the edits in the store, and returns the new root.
  Id finish() {
    const Id root = enter(0, static_cast<int>(path_.size()) - 1);
    clear();
    return root;
  }

  void clear() {
    nodes_.clear();
    keys_.clear();
  }

private:
  struct Node {
    /// Ids, or for those whose bit is set in `copied`, places in `nodes_` or `keys_`.
    typename Store::Children parts;
    std::uint32_t copied = 0;
  };

  template <class Item> static void reserveMore(std::vector<Item>& items, std::size_t count) {
    if (items.capacity() - items.size() < count) {
      items.reserve(2 * items.size() + count);
    }
  }

  Id enter(Id place, int height) {
    if (height == 0) {
      return store_.leaf(&keys_[place]);
    }
    Node node = nodes_[place];
    for (; node.copied != 0; node.copied &= node.copied - 1) {
      Id& part = node.parts[std::countr_zero(node.copied)];
      part = enter(part, height - 1);
    }
    return store_.join(node.parts);
  }

  Store& store_;
  int keyBytes_;
  std::vector<Node> nodes_;
  std::vector<std::uint8_t> keys_;
  /// The places on the way to `last_`, by height.
  std::vector<Id> path_;
  Point last_;
};

} // namespace petri::hashlife
