#pragma once

#include <deque>

#include "pattern/tree_sink.h"

namespace petri {

/// Where the centre of a tree's root lies. Golly puts it one row below the origin, and following
/// that lets a tree pass between file, engine and screen as it is.
constexpr Point treeOrigin(int dimensions) { return {0, dimensions == 2 ? 1 : 0, 0}; }

/// A 2D pattern as a quadtree whose equal parts are stored once, so it may hold far more cells than
/// memory could. A node of level k is 2^k cells across. The root is the last one added, and its
/// south-east quarter starts at the origin.
class Tree final : public Cells, public Quadtree {
public:
  using Id = NodeId;
  using Children = Quarters;
  /// The states of 8x8 cells, in reading order.
  using Leaf = std::array<State, 64>;

  static constexpr int dimensions = 2;
  static constexpr int leafLevel = TreeSink::leafLevel;
  static constexpr int maxLevel = 4096;

  /// The tree that `send` gives to a sink.
  static Tree from(const std::function<void(TreeSink&)>& send);

  Id add(const Leaf& leaf);
  Id addLeaf(const LeafBits& bits);
  /// The children are one level lower, or empty.
  Id add(int level, const Children& children);

  Id root() const { return root_; }
  /// One more than the highest id.
  std::size_t size() const { return nodes_.size(); }
  int level(Id id) const { return nodes_[id].level; }
  const Children& children(Id id) const { return nodes_[id].children; }
  LeafBits leaf(Id id) const;
  int rootLevel() const { return level(root_); }
  Id child(Id id, int index) const { return children(id)[index]; }
  static int planes() { return 8; }
  RowBits readRow(Id id, int row) const;
  /// Whether each node is part of the root.
  std::vector<bool> reachable() const;
  const Tree* asTree() const override { return this; }
  const Quadtree* asQuadtree() const override { return this; }
  Point centre() const override { return {}; }
  void send(TreeSink& sink) const override;
  State highestState() const override;
  std::size_t bytes() const override {
    return nodes_.size() * sizeof(Node) + deepLeaves_.size() * sizeof(LeafBits);
  }

  BigInt population() const override;
  std::optional<Bounds> bounds() const override;
  /// Throws if the cells are too many to list.
  void visitRuns(const RunVisitor& visit) const override;

private:
  struct Node {
    std::int16_t level = 0;
    /// Whether it is a leaf with a state above 3.
    bool isDeep = false;
    /// A leaf has its two planes here, or if it is deep its place in `deepLeaves_`.
    Children children{};
  };

  // A vector would need twice the memory for a moment as it grew.
  std::deque<Node> nodes_{1};
  std::deque<LeafBits> deepLeaves_;
  Id root_ = 0;
};

/// Throws if the cells are a tree with too many for `visitRuns`.
void requireListable(const Cells& cells);

} // namespace petri
