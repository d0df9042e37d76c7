#pragma once

#include <unordered_map>

#include "engine/hashlife/node_map.h"
#include "engine/hashlife/node_store.h"

namespace petri::hashlife {

/// The populations of nodes. They are kept until the store is collected, so counting a tree again
/// costs only as much as has changed.
template <class Leaves> class NodeCounts {
public:
  static constexpr int dimensions = Leaves::dimensions;
  using Store = NodeStore<dimensions>;

  NodeCounts(const Store& store, const Leaves& leaves) : store_(store), leaves_(leaves) {}

  BigInt of(Id id, int level) {
    if (collections_ != store_.collections()) {
      collections_ = store_.collections();
      large_ = {};
    }
    small_.clearIfStale(collections_);
    return countExactly(id, level);
  }

private:
  std::uint64_t countSmall(Id id, int level) {
    if (id == 0 || level == Leaves::level) {
      return leaves_.population(store_.keyOf(id));
    }
    const auto sum = [&] {
      std::uint64_t count = 0;
      for (const Id part : store_.childrenOf(id)) {
        count += part != 0 ? countSmall(part, level - 1) : 0;
      }
      return count;
    };
    // Keeping every other level takes under half the memory, and little more time.
    return (level - Leaves::level) % 2 == 0 ? small_.of(id, sum) : sum();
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
  const Leaves& leaves_;
  std::uint64_t collections_ = 0;
  NodeMap<std::uint64_t> small_;
  std::unordered_map<Id, BigInt> large_;
};

} // namespace petri::hashlife
