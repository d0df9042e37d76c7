#pragma once

#include <utility>
#include <vector>

#include "engine/hashlife/node_id.h"

namespace petri::hashlife {

/// A value for some of the nodes, by open addressing. It empties itself when ids change meaning.
template <class Value> class NodeMap {
public:
  /// Call it before each walk, with the store's count of collections.
  void clearIfStale(std::uint64_t collections) {
    if (std::exchange(collections_, collections) != collections) {
      clear();
    }
  }

  void clear() {
    entries_ = std::vector<Entry>();
    size_ = 0;
  }
  std::size_t bytes() const { return entries_.size() * sizeof(Entry); }

  /// The value of a node that is not empty. `find` gives it the first time, and may recurse.
  template <class Find> Value of(Id node, Find find) {
    if (!entries_.empty()) {
      if (const Entry& entry = entryFor(node); entry.node == node) {
        return entry.value;
      }
    }
    const Value value = find();
    if (size_ >= entries_.size() / 4 * 3) {
      grow();
    }
    entryFor(node) = {node, value};
    ++size_;
    return value;
  }

private:
  struct Entry {
    Id node;
    Value value;
  };

  Entry& entryFor(Id node) {
    std::size_t at = std::uint64_t{node * 0x9e3779b1U} * entries_.size() >> 32;
    while (entries_[at].node != 0 && entries_[at].node != node) {
      at = at + 1 < entries_.size() ? at + 1 : 0;
    }
    return entries_[at];
  }

  void grow() {
    constexpr std::size_t firstSize = 64;
    const std::vector<Entry> old =
        std::exchange(entries_, std::vector<Entry>(std::max(firstSize, 2 * entries_.size())));
    for (const Entry& entry : old) {
      if (entry.node != 0) {
        entryFor(entry.node) = entry;
      }
    }
  }

  std::vector<Entry> entries_;
  std::size_t size_ = 0;
  std::uint64_t collections_ = 0;
};

} // namespace petri::hashlife
