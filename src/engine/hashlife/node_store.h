#pragma once

#include "engine/engine.h"
#include "engine/hashlife/intern_table.h"
#include "pattern/blocks.h"

namespace petri {

/// The nodes of a quadtree or octree, each distinct one stored once. Id 0 is empty space of any
/// size. A leaf is a key of bytes, to which bit_leaves.h or byte_leaves.h gives a meaning.
template <int dimensions> class NodeStore {
public:
  using Id = std::uint32_t;
  static constexpr int children = 1 << dimensions;
  static constexpr int maxKeyBytes = 256;

  /// Bit `axis` of a child's index picks the upper half on that axis.
  using Children = std::array<Id, children>;

  /// The node's centre some generations on. `stamp` says how many, and is 0 if there is none.
  struct Memo {
    Id result;
    std::uint32_t stamp;
  };

  NodeStore(int keyBytes, const EngineSetup& setup)
      : setup_(setup), claim_(setup.budget), keyWords_(keyBytes / 4), leaves_(keyWords_, 0) {
    updateLimit();
  }

  /// A step along each axis whose bit is set, in an array of that side.
  static constexpr int offsetIn(int side, int bits) {
    return (bits & 1) + (bits >> 1 & 1) * side + (bits >> 2) * side * side;
  }

  Id child(Id id, int index) const { return nodes_.record<nodeWords>(id)[index]; }
  Children childrenOf(Id id) const { return read<Children>(nodes_.record<nodeWords>(id)); }
  Memo memo(Id id) const { return read<Memo>(nodes_.record<nodeWords>(id) + children); }
  void remember(Id id, Memo memo) {
    std::memcpy(nodes_.record<nodeWords>(id) + children, &memo, sizeof memo);
  }
  const std::uint8_t* keyOf(Id leaf) const {
    return reinterpret_cast<const std::uint8_t*>(leaves_.record(leaf & ~leafFlag));
  }

  /// Of a node whose children are not leaves.
  void prefetchChildren(Id node) const {
    for (const Id part : childrenOf(node)) {
      nodes_.prefetchRecord<nodeWords>(part);
    }
  }

  /// In reading order.
  std::array<Id, children * children> grandchildrenOf(Id node) const {
    std::array<Id, children * children> grid;
    const Children parts = childrenOf(node);
#pragma GCC unroll 8
    for (int outer = 0; outer < children; ++outer) {
      const Children inner = childrenOf(parts[outer]);
#pragma GCC unroll 8
      for (int index = 0; index < children; ++index) {
        grid[2 * offsetIn(4, outer) + offsetIn(4, index)] = inner[index];
      }
    }
    return grid;
  }

  Id join(const Children& parts) { return nodes_.intern<children, nodeWords>(parts.data()); }

  /// Takes the children of each node in turn. It is much faster than joining them one by one.
  void joinAll(const Id* parts, std::span<Id> nodes) {
    nodes_.internAll<children, nodeWords>(parts, nodes);
  }

  /// The key's size may be given, so that the loops unroll.
  template <int keyBytes = 0> Id leaf(const void* bytes) {
    const int words = keyBytes != 0 ? keyBytes / 4 : keyWords_;
    std::array<Id, maxKeyBytes / 4> key;
    std::memcpy(key.data(), bytes, 4 * words);
    const Id id = leaves_.intern<keyBytes / 4, keyBytes / 4>(key.data());
    return id != 0 ? leafFlag | id : 0;
  }

  /// An id means the same cells for as long as this stays the same.
  std::uint64_t collections() const { return collections_; }
  Id nodeExtent() const { return nodes_.extent(); }
  /// Numbers the nodes and then the leaves, for an array with a place for each.
  std::size_t indexOf(Id id) const {
    return (id & leafFlag) != 0 ? std::size_t{nodeExtent()} + (id & ~leafFlag) : id;
  }
  std::size_t indexExtent() const { return std::size_t{nodeExtent()} + leaves_.extent(); }

  /// The bytes for records. The rest of the engine's memory is for counting and saving them.
  std::uint64_t limit() const { return limit_; }

  /// Takes in what other engines have claimed or given back since.
  void updateLimit() {
    // Another engine may have taken what was left beside the records that there are.
    const std::uint64_t limit = std::max(std::min(setup_.roomFor(claim_), addressable_) / 4 * 3,
                                         std::min(limit_, heldBytes()));
    if (limit > limit_) {
      nodes_.forgetQuota();
      leaves_.forgetQuota();
    }
    limit_ = limit;
  }

  /// For when the cells do not fit even after a collection.
  [[noreturn]] void failForRoom() const {
    if (addressable_ < std::min(setup_.memory, maxBytes)) {
      throw std::bad_alloc();
    }
    throw OutOfRoom(*setup_.budget);
  }

  /// Claims what it holds, and says whether it is time to collect. Freed records keep their memory,
  /// so the limit is on the most that there have been.
  bool isFull() {
    const std::uint64_t held = heldBytes();
    claim_.grow(held, held / 3);
    return held > limit_ && (nodes_.isFull() || leaves_.isFull());
  }

  /// After a collection, whether a good share of each kind of record is free, or can be added.
  bool hasRoom() const {
    const auto wanted = [](const InternTable& table) {
      return std::uint64_t{table.quota()} * table.bytesEach();
    };
    return wanted(nodes_) + wanted(leaves_) <= limit_ + limit_ / 8;
  }

  /// Mark and sweep. Frees what the roots do not lead to, with their remembered results or without.
  void collect(std::span<const Id> roots, bool keepResults) {
    std::vector<bool> nodeMarks(nodes_.extent());
    std::vector<bool> leafMarks(leaves_.extent());
    nodeMarks[0] = true;
    std::vector<Id> open(roots.begin(), roots.end());
    while (!open.empty()) {
      const Id id = open.back();
      open.pop_back();
      if ((id & leafFlag) != 0) {
        leafMarks[id & ~leafFlag] = true;
      } else if (!nodeMarks[id]) {
        nodeMarks[id] = true;
        const Id* words = nodes_.record(id);
        open.insert(open.end(), words, words + children + (keepResults ? 1 : 0));
      }
    }
    for (Id id = 1; id < nodes_.extent(); ++id) {
      const Id result = memo(id).result;
      if (nodeMarks[id] && result != 0 &&
          !((result & leafFlag) != 0 ? leafMarks[result & ~leafFlag] : nodeMarks[result])) {
        remember(id, {});
      }
    }
    ++collections_;
    nodes_.sweep(nodeMarks);
    leaves_.sweep(leafMarks);
  }

private:
  static constexpr Id leafFlag = 1U << 31;
  /// Beyond this, ids would run out.
  static constexpr std::uint64_t maxBytes = std::uint64_t{36} << 30;

  static constexpr int nodeWords = children + 2;

  template <class T> static T read(const void* from) {
    T value;
    std::memcpy(&value, from, sizeof value);
    return value;
  }

  std::uint64_t heldBytes() const {
    return std::uint64_t{nodes_.extent()} * nodes_.bytesEach() +
           std::uint64_t{leaves_.extent()} * leaves_.bytesEach();
  }

  const EngineSetup& setup_;
  Claim claim_;
  /// Arrays with room to grow, and the reserve, take addresses that they do not touch.
  std::uint64_t addressable_ = std::min(addressSpace() / 3, maxBytes);
  std::uint64_t limit_ = 0;
  int keyWords_;
  std::uint64_t collections_ = 0;
  InternTable nodes_{children, 2};
  InternTable leaves_;
};

} // namespace petri
