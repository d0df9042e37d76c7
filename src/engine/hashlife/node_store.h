#pragma once

#include "engine/hashlife/node_heap.h"
#include "pattern/blocks.h"

namespace petri::hashlife {

/// The nodes of a quadtree or octree, each distinct one stored once. A leaf is a key of bytes, to
/// which bit_leaves.h or byte_leaves.h gives a meaning. In a round, each thread gives its own
/// `member` to whatever may add a node.
///
/// A node may also be an *overlay*: two nodes of its own size, whose cells lie together. Only
/// streams.h makes those, and only the trees that are being stepped have them.
template <int dimensions> class NodeStore : public NodeHeap {
public:
  static constexpr int children = 1 << dimensions;
  static constexpr int maxKeyBytes = 256;

  /// Bit `axis` of a child's index picks the upper half on that axis.
  using Children = std::array<Id, children>;
  /// In reading order.
  using Grandchildren = std::array<Id, children * children>;

  NodeStore(int keyBytes, const EngineSetup& setup)
      : NodeHeap(children, keyBytes, setup), keyWords_(keyBytes / 4) {}

  /// A step along each axis whose bit is set, in an array of that side.
  static constexpr int offsetIn(int side, int bits) {
    return (bits & 1) + (bits >> 1 & 1) * side + (bits >> 2) * side * side;
  }

  /// An overlay's first two children are its layers.
  Id child(Id id, int index) const { return recordOf(id)[index]; }
  Children childrenOf(Id id) const {
    Children parts;
    std::memcpy(parts.data(), recordOf(id), sizeof parts);
    return parts;
  }
  const std::uint8_t* keyOf(Id leaf) const {
    return reinterpret_cast<const std::uint8_t*>(leaves.record(leafIndex(leaf)));
  }
  void prefetchNode(Id node) const { nodes.prefetchRecord<nodeWords>(nodeIndex(node)); }

  Memo memo(Id id) const { return memoOf(__atomic_load_n(memoWord(id), __ATOMIC_ACQUIRE)); }
  void remember(Id id, Memo memo, bool isShared) {
    if (isShared) {
      __atomic_store_n(memoWord(id), wordOf(memo), __ATOMIC_RELEASE);
    } else {
      *memoWord(id) = wordOf(memo);
    }
  }
  /// False if another thread has changed it first.
  bool replaceMemo(Id id, Memo old, Memo memo) {
    std::uint64_t expected = wordOf(old);
    return __atomic_compare_exchange_n(memoWord(id), &expected, wordOf(memo), false,
                                       __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
  }

  Id join(const Children& parts, int member = 0) {
    tidy();
    return nodes.intern<children, nodeWords>(parts.data(), member) | flagOf(parts.data());
  }

  /// Takes the children of each node in turn. It is much faster than joining them one by one.
  void joinAll(const Id* parts, std::span<Id> joined, int member) {
    nodes.internAll<children, nodeWords>(parts, joined, member);
    for (Id& node : joined) {
      node |= flagOf(parts);
      parts += children;
    }
  }

  /// The key's size may be given, so that the loops unroll.
  template <int keyBytes = 0> Id leaf(const void* bytes, int member = 0) {
    tidy();
    const int words = keyBytes != 0 ? keyBytes / 4 : keyWords_;
    std::array<Id, maxKeyBytes / 4> key;
    std::memcpy(key.data(), bytes, 4 * words);
    return solidLeaf(leaves.intern<keyBytes / 4, keyBytes / 4>(key.data(), member));
  }

  /// As `joinAll`, for keys that lie end to end.
  template <int keyBytes> void leafAll(const std::uint32_t* keys, std::span<Id> made, int member) {
    leaves.internAll<keyBytes / 4, keyBytes / 4>(keys, made, member);
    std::transform(made.begin(), made.end(), made.begin(), solidLeaf);
  }

  bool isOverlay(Id node) const { return dimensions == 2 && child(node, 3) == overlayMark; }

  /// The layers may be leaves only if one of them is empty.
  Id overlay(Id first, Id second, int member) {
    if (first == 0 || second == 0) {
      return first | second;
    }
    return join({first, second, overlayMark, overlayMark}, member);
  }

  /// The children of any node, which for an overlay are overlays too.
  Children partsOf(Id node, int member = 0) {
    return isOverlay(node) ? partsOfOverlay(node, member) : childrenOf(node);
  }

  /// The node with no overlay at its top.
  Id opened(Id node, int member) {
    return isOverlay(node) ? join(partsOfOverlay(node, member), member) : node;
  }

  Grandchildren grandchildrenOf(const Children& parts, int member) {
    Grandchildren grid;
#pragma GCC unroll 8
    for (int outer = 0; outer < children; ++outer) {
      const Children inner = partsOf(parts[outer], member);
#pragma GCC unroll 8
      for (int index = 0; index < children; ++index) {
        grid[2 * offsetIn(4, outer) + offsetIn(4, index)] = inner[index];
      }
    }
    return grid;
  }

private:
  static constexpr int nodeWords = children + 2;
  /// No leaf has this id, since the empty one is 0.
  static constexpr Id overlayMark = leafFlag;

  using MemoWord [[gnu::may_alias]] = std::uint64_t;

  static std::uint64_t wordOf(Memo memo) {
    return memo.result | std::uint64_t{memo.stamp} << 32 | std::uint64_t{memo.trace} << 48 |
           std::uint64_t{memo.directions} << 56;
  }
  static Memo memoOf(std::uint64_t word) {
    return {static_cast<Id>(word), static_cast<std::uint16_t>(word >> 32),
            static_cast<Directions>(word >> 48), static_cast<Directions>(word >> 56)};
  }

  static Id flagOf(const Id* parts) {
    std::uint64_t pairs = 0;
    for (int index = 0; index < children; index += 2) {
      pairs |= loadWord(reinterpret_cast<const std::uint8_t*>(parts + index));
    }
    return (pairs | pairs >> 32) & solidFlag;
  }

  std::uint32_t* recordOf(Id id) const { return nodes.record<nodeWords>(nodeIndex(id)); }
  MemoWord* memoWord(Id id) const { return reinterpret_cast<MemoWord*>(recordOf(id) + children); }

  [[gnu::noinline]] Children partsOfOverlay(Id node, int member) {
    Children parts = childrenOf(child(node, 0));
    const Children others = childrenOf(child(node, 1));
    for (int index = 0; index < children; ++index) {
      parts[index] = overlay(parts[index], others[index], member);
    }
    return parts;
  }

  int keyWords_;
};

} // namespace petri::hashlife
