#include "pattern/tree.h"

#include <algorithm>
#include <unordered_map>

#include "base/bits.h"
#include "pattern/tree_walks.h"

namespace petri {
namespace {

class TreeBuilder final : public TreeSink {
public:
  Tree tree;

private:
  NodeId addLeaf(const LeafBits& bits) override { return tree.addLeaf(bits); }
  NodeId addNode(int level, const Quarters& quarters) override { return tree.add(level, quarters); }
};

} // namespace

Tree Tree::from(const std::function<void(TreeSink&)>& send) {
  TreeBuilder grower;
  send(grower);
  return std::move(grower.tree);
}

Tree::Id Tree::add(const Leaf& leaf) {
  LeafBits bits{};
  for (int row = 0; row < 8; ++row) {
    const std::uint64_t states = loadWord(&leaf[8 * row]);
    for (int plane = 0; plane < planes() && states != 0; ++plane) {
      // The product gathers one bit of each byte in its top byte.
      bits[plane] |= ((states >> plane & 0x0101010101010101) * 0x0102040810204080 >> 56) << 8 * row;
    }
  }
  return addLeaf(bits);
}

Tree::Id Tree::addLeaf(const LeafBits& bits) {
  if (bits == LeafBits{}) {
    return root_ = 0;
  }
  Node node{leafLevel, bits != LeafBits{bits[0], bits[1]}};
  if (node.isDeep) {
    node.children[0] = static_cast<Id>(deepLeaves_.size());
    deepLeaves_.push_back(bits);
  } else {
    std::memcpy(node.children.data(), bits.data(), sizeof node.children);
  }
  nodes_.push_back(node);
  return root_ = static_cast<Id>(nodes_.size() - 1);
}

Tree::Id Tree::add(int level, const Children& children) {
  if (children == Children{}) {
    return root_ = 0;
  }
  nodes_.push_back({static_cast<std::int16_t>(level), false, children});
  return root_ = static_cast<Id>(nodes_.size() - 1);
}

LeafBits Tree::leaf(Id id) const {
  const Node& node = nodes_[id];
  if (node.isDeep) {
    return deepLeaves_[node.children[0]];
  }
  LeafBits bits{};
  std::memcpy(bits.data(), node.children.data(), sizeof node.children);
  return bits;
}

std::vector<bool> Tree::reachable() const {
  std::vector<bool> marks(nodes_.size());
  marks[root_] = true;
  for (Id id = root_; id > 0; --id) {
    for (int i = 0; i < 4 && marks[id] && level(id) > leafLevel; ++i) {
      marks[children(id)[i]] = true;
    }
  }
  marks[0] = false;
  return marks;
}

void Tree::send(TreeSink& sink) const {
  const std::vector<bool> used = reachable();
  std::vector<Id> ids(root_ + 1);
  for (Id id = 1; id <= root_; ++id) {
    if (used[id] && level(id) == leafLevel) {
      ids[id] = sink.leaf(leaf(id));
    } else if (used[id]) {
      const auto [nw, ne, sw, se] = children(id);
      ids[id] = sink.node(level(id), {ids[nw], ids[ne], ids[sw], ids[se]});
    }
  }
}

State Tree::highestState() const {
  const std::vector<bool> used = reachable();
  State highest = 0;
  for (Id id = 1; id <= root_; ++id) {
    if (used[id] && level(id) == leafLevel) {
      // From the top plane down, keep the cells that have the bit if any has.
      const LeafBits bits = leaf(id);
      std::uint64_t cells = ~std::uint64_t{0};
      for (auto plane = bits.rbegin(); plane != bits.rend(); ++plane) {
        cells = (cells & *plane) != 0 ? cells & *plane : cells;
      }
      highest = std::max(highest, stateAt(bits, planes(), std::countr_zero(cells)));
    }
  }
  return highest;
}

BigInt Tree::population() const {
  // Nearly all nodes are low enough for their counts to fit four bytes.
  constexpr int highestSmall = 15;
  std::vector<std::uint32_t> small(root_ + 1);
  std::unordered_map<Id, BigInt> large;
  const auto countOf = [&](Id id) { return level(id) > highestSmall ? large[id] : small[id]; };
  for (Id id = 1; id <= root_; ++id) {
    const auto [nw, ne, sw, se] = children(id);
    if (level(id) == leafLevel) {
      small[id] = std::popcount(occupied(leaf(id), planes()));
    } else if (level(id) <= highestSmall) {
      small[id] = small[nw] + small[ne] + small[sw] + small[se];
    } else {
      large[id] = countOf(nw) + countOf(ne) + countOf(sw) + countOf(se);
    }
  }
  return countOf(root_);
}

RowBits Tree::readRow(Id id, int row) const {
  RowBits bits = leaf(id);
  for (std::uint64_t& plane : bits) {
    plane = plane >> 8 * row & 0xff;
  }
  return bits;
}

std::optional<Bounds> Tree::bounds() const { return TreeWalks(*this).bounds(); }

void Tree::visitRuns(const RunVisitor& visit) const {
  requireListable(*this);
  TreeWalks(*this).visitRuns({}, visit);
}

void requireListable(const Cells& cells) {
  if (cells.asQuadtree() != nullptr && cells.population() > maxFlattened) {
    failToFlatten();
  }
}

State Cells::highestState() const {
  State highest = 0;
  visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      highest = std::max(highest, run.state);
    }
  });
  return highest;
}

} // namespace petri
