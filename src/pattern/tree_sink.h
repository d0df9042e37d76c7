#pragma once

// A quadtree as a stream of nodes, children first. So a tree passes from an engine or a list of
// runs to a file with no copy of it in between.

#include <array>
#include <string_view>

#include "pattern/blocks.h"

namespace petri {

/// For tables whose keys are leaves, nodes and other plain values with no padding.
struct BytesHash {
  template <class T> std::size_t operator()(const T& value) const {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(&value), sizeof value});
  }
};

/// 0 is empty space of any size.
using NodeId = std::uint32_t;
/// North-west, north-east, south-west, south-east.
using Quarters = std::array<NodeId, 4>;
/// 8x8 cells in reading order, as one word for each bit of the state.
using LeafBits = RowBits;

/// Remembers the ids of recent nodes, in a set-associative cache with the latest first in each set.
/// It forgets none until it stops growing, at a few MiB or when the system refuses. A node that it
/// has forgotten is merely stored twice.
template <class Key> class NodeCache {
public:
  /// The key's id, which `make` gives if it is not remembered.
  template <class Make> NodeId idOf(const Key& key, Make make) {
    const auto isCrowded = [&] { return setOf(key)[ways - 1].id != 0; };
    while (!isFull_ && isCrowded()) {
      grow();
    }
    Entry* const set = setOf(key);
    Entry* entry = std::find_if(set, set + ways - 1, [&](const Entry& e) { return e.key == key; });
    if (entry->key != key || entry->id == 0) {
      *entry = {key, make()};
    }
    std::rotate(set, entry, entry + 1);
    return set->id;
  }

private:
  struct Entry {
    Key key;
    NodeId id;
  };

  static constexpr std::size_t ways = 8;
  static constexpr std::size_t maxBytes = 6 << 20;

  Entry* setOf(const Key& key) {
    return &entries_[BytesHash()(key) & (entries_.size() - 1) & ~(ways - 1)];
  }

  void grow() {
    std::vector<Entry> others;
    try {
      others.resize(2 * entries_.size());
    } catch (const std::bad_alloc&) {
      isFull_ = true;
      return;
    }
    entries_.swap(others);
    isFull_ = 2 * entries_.size() * sizeof(Entry) > maxBytes;
    for (const Entry& entry : others) {
      if (entry.id != 0) {
        Entry* const set = setOf(entry.key);
        *std::find_if(set, set + ways - 1, [](const Entry& e) { return e.id == 0; }) = entry;
      }
    }
  }

  std::vector<Entry> entries_ = std::vector<Entry>(8 * ways);
  bool isFull_ = false;
};

/// Takes a quadtree's nodes, and numbers them. The root comes last.
class TreeSink {
public:
  static constexpr int leafLevel = 3;

  virtual ~TreeSink() = default;

  NodeId leaf(const LeafBits& bits) {
    const auto make = [&] { return addLeaf(bits); };
    if (std::any_of(bits.begin() + 1, bits.end(), [](std::uint64_t word) { return word != 0; })) {
      return multiStateLeaves_.idOf(bits, make);
    }
    return bits[0] != 0 ? twoStateLeaves_.idOf(bits[0], make) : 0;
  }

  /// For a sender that has made sure that it sends each node once.
  NodeId node(int level, const Quarters& quarters) {
    return quarters != Quarters{} ? addNode(level, quarters) : 0;
  }

  /// For one that has not.
  NodeId sharedNode(int level, const Quarters& quarters) {
    return nodes_.idOf(quarters, [&] { return node(level, quarters); });
  }

protected:
  // Neither is given an empty one.
  virtual NodeId addLeaf(const LeafBits& bits) = 0;
  virtual NodeId addNode(int level, const Quarters& quarters) = 0;

private:
  NodeCache<std::uint64_t> twoStateLeaves_;
  NodeCache<LeafBits> multiStateLeaves_;
  NodeCache<Quarters> nodes_;
};

/// Cells that are kept as a quadtree.
class Quadtree {
public:
  /// Where the root's south-east quarter starts, among the cells' own coordinates.
  virtual Point centre() const = 0;
  virtual void send(TreeSink& sink) const = 0;

protected:
  ~Quadtree() = default;
};

/// Sends any 2D cells, moved by `offset`, as a tree that is centred on the origin. It holds only
/// one row of nodes of each level. Throws if the cells are too many.
void sendRuns(const Cells& cells, Point offset, TreeSink& sink);

} // namespace petri
