#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "pattern/blocks.h"

namespace petri {

/// For tables whose keys are leaves, nodes and other plain values with no padding.
struct BytesHash {
  template <class T> std::size_t operator()(const T& value) const {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(&value), sizeof value});
  }
};

/// Where the centre of a tree's root lies. Golly puts it one row below the origin, and following
/// that lets a tree pass between file, engine and screen as it is.
constexpr Point treeOrigin(int dimensions) { return {0, dimensions == 2 ? 1 : 0, 0}; }

/// A 2D pattern as a quadtree whose equal parts are stored once, so it may hold far more cells than
/// memory could. A node of level k is 2^k cells across. The root is the last one added, and its
/// south-east quarter starts at the origin.
class Tree final : public Cells {
public:
  /// 0 is empty space of any size.
  using Id = std::uint32_t;
  /// North-west, north-east, south-west, south-east.
  using Children = std::array<Id, 4>;
  /// The states of 8x8 cells, in reading order.
  using Leaf = std::array<State, 64>;

  static constexpr int dimensions = 2;
  static constexpr int leafLevel = 3;
  static constexpr int maxLevel = 4096;

  /// The same cells, moved by `offset`. Throws if they are too many.
  static Tree of(const Cells& cells, Point offset);

  Id add(const Leaf& leaf);
  /// The children are one level lower, or empty.
  Id add(int level, const Children& children);

  Id root() const { return root_; }
  /// One more than the highest id.
  std::size_t size() const { return nodes_.size(); }
  int level(Id id) const { return nodes_[id].level; }
  const Children& children(Id id) const { return nodes_[id].children; }
  const Leaf& leaf(Id id) const { return leaves_[nodes_[id].children[0]]; }
  int rootLevel() const { return level(root_); }
  Id child(Id id, int index) const { return children(id)[index]; }
  static int planes() { return 8; }
  RowBits readRow(Id id, int row) const;
  /// Whether each node is part of the root.
  std::vector<bool> reachable() const;
  const Tree* asTree() const override { return this; }
  State highestState() const override;
  std::size_t bytes() const override {
    return nodes_.size() * sizeof(Node) + leaves_.size() * sizeof(Leaf);
  }

  BigInt population() const override;
  std::optional<Bounds> bounds() const override;
  /// Throws if the cells are too many to list.
  void visitRuns(const RunVisitor& visit) const override;

private:
  struct Node {
    int level = 0;
    Children children{};
  };

  std::vector<Node> nodes_{1};
  std::vector<Leaf> leaves_;
  Id root_ = 0;
};

/// Throws if the cells are a tree with too many for `visitRuns`.
void requireListable(const Cells& cells);

} // namespace petri
