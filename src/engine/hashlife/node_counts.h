#pragma once

#include <unordered_map>

#include "engine/hashlife/node_store.h"

namespace petri {

/// The populations of nodes. They are kept until the store is collected, so counting a tree again
/// costs only as much as has changed.
template <int dimensions> class NodeCounts {
public:
  using Store = NodeStore<dimensions>;
  using Id = typename Store::Id;

  explicit NodeCounts(const Store& store) : store_(store) {}

  BigInt of(Id id, int level) {
    if (collections_ != store_.collections()) {
      collections_ = store_.collections();
      small_ = {};
      large_ = {};
    }
    small_.resize(store_.nodeExtent());
    return countExactly(id, level);
  }

private:
  std::uint64_t countLeaf(Id id) const {
    std::array<std::uint64_t, 4> cells{};
    for (int plane = 0; plane < store_.planes(); ++plane) {
      for (int word = 0; word < 4; ++word) {
        cells[word] |= loadWord(store_.planeAddress(id, plane) + 8 * word);
      }
    }
    return std::popcount(cells[0]) + std::popcount(cells[1]) + std::popcount(cells[2]) +
           std::popcount(cells[3]);
  }

  std::uint64_t countSmall(Id id, int level) {
    if (id == 0 || level == Store::leafLevel) {
      return countLeaf(id);
    }
    if (small_[id] == 0) {
      for (const Id part : store_.childrenOf(id)) {
        small_[id] += part != 0 ? countSmall(part, level - 1) : 0;
      }
    }
    return small_[id];
  }

  BigInt countExactly(Id id, int level) {
    if (id == 0 || level * dimensions < 64) {
      return countSmall(id, level);
    }
    if (const auto found = large_.find(id); found != large_.end()) {
      return found->second;
    }
    BigInt count;
    for (const Id part : store_.childrenOf(id)) {
      count += countExactly(part, level - 1);
    }
    return large_[id] = count;
  }

  const Store& store_;
  std::uint64_t collections_ = 0;
  std::vector<std::uint64_t> small_;
  std::unordered_map<Id, BigInt> large_;
};

} // namespace petri
