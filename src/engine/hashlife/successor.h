#pragma once

#include "engine/hashlife/node_store.h"
#include "engine/stop.h"

namespace petri {

/// HashLife's recursion: the centre of a node, a power of two generations on.
template <class Leaves> class Successor {
public:
  static constexpr int dimensions = Leaves::dimensions;
  using Store = NodeStore<dimensions>;
  using Id = typename Store::Id;
  using Children = typename Store::Children;

  enum class Outcome { Done, Stopped, OutOfRoom };

  Successor(Store& store, Leaves& leaves, std::uint64_t memory)
      : store_(store), leaves_(leaves), memory_(memory) {}

  /// Replaces a node with its centre, 2^`exponent` generations on, unless the outcome is otherwise.
  /// The exponent is at most the level less 2. Whatever the node does not lead to may be freed.
  Outcome advance(Id& node, int level, int exponent, bool odd, const Stop& stop) {
    exponent_ = exponent;
    odd_ = odd && leaves_.alternates();
    stop_ = &stop;
    collections_ = outcome_ == Outcome::Stopped ? collections_ : 0;
    outcome_ = Outcome::Done;
    stepped_ = 0;
    held_.assign(1 + level * slotsPerFrame, 0);
    held_[0] = node;
    top_ = &held_[1];
    const Id result = resultOf(node, level);
    node = outcome_ == Outcome::Done ? result : node;
    return outcome_;
  }

  /// How often the last step had to make room.
  int collections() const { return collections_; }

  Id centre(const Children& parts) { return store_.join(innerCorners(parts)); }

private:
  static constexpr int children = Store::children;
  static constexpr int overlapping = dimensions == 2 ? 9 : 27;
  static constexpr int grandchildren = children * children;
  static constexpr unsigned resultsPerLook = dimensions == 2 ? 1024 : 128;
  static constexpr int slotsPerFrame = overlapping + children;

  /// The 2x2(x2) ids from a corner of a square or cube of them.
  template <int side> static Children windowOf(const Id* corner) {
    Children parts;
#pragma GCC unroll 8
    for (int index = 0; index < children; ++index) {
      parts[index] = corner[Store::offsetIn(side, index)];
    }
    return parts;
  }

  Children innerCorners(const Children& parts) const {
    Children corners;
    for (int index = 0; index < children; ++index) {
      corners[index] = store_.child(parts[index], children - 1 - index);
    }
    return corners;
  }

  std::uint32_t stampFor(int level) const {
    return 2 * (std::min(exponent_, level - 2) + 1) + (odd_ ? 1 : 0);
  }

  Id resultOf(Id node, int level) {
    const typename Store::Memo memo = store_.memo(node);
    return memo.stamp == stampFor(level) || node == 0 ? memo.result : compute(node, level);
  }

  Id compute(Id node, int level) {
    if (*stop_) {
      outcome_ = Outcome::Stopped;
    }
    if (outcome_ == Outcome::Done && store_.exceeds(memory_)) {
      makeRoom();
    }
    if (outcome_ != Outcome::Done) {
      return 0;
    }
    const Id result = Leaves::isBase(level, exponent_)
                          ? leaves_.step(store_, node, level, exponent_, odd_)
                          : recurse(node, level);
    if (outcome_ == Outcome::Done) {
      store_.remember(node, {result, stampFor(level)});
      // Only a result that is remembered counts, so that every call gains ground.
      if (++stepped_ % resultsPerLook == 0 && stop_->isOverdue()) {
        outcome_ = Outcome::Stopped;
      }
    }
    return result;
  }

  void makeRoom() {
    ++collections_;
    const std::span<const Id> roots(held_.data(), top_ - held_.data());
    store_.collect(roots, true);
    if (!store_.hasRoom(memory_)) {
      store_.collect(roots, false);
    }
    // With too little room, the same results would be found and thrown away without end.
    constexpr int mostCollections = 8;
    if (!store_.hasRoom(memory_) || (collections_ > mostCollections && exponent_ > Leaves::level)) {
      outcome_ = Outcome::OutOfRoom;
    }
  }

  /// Joins several nodes at once, so that their cache misses overlap.
  template <std::size_t count> void joinAll(const std::array<Children, count>& keys, Id* ids) {
    std::array<std::uint64_t, count> hashes;
    for (std::size_t i = 0; i < count; ++i) {
      hashes[i] = store_.prepare(keys[i]);
    }
    for (const std::uint64_t hash : hashes) {
      store_.prefetchMatch(hash);
    }
    for (std::size_t i = 0; i < count; ++i) {
      ids[i] = store_.join(keys[i], hashes[i]);
    }
  }

  static constexpr int cornerOf(int index) {
    return index % 3 + index / 3 % 3 * 4 + index / 9 * 16;
  }

  /// The overlapping nodes of the next level down that are not simply the children.
  static constexpr auto straddling = [] {
    std::array<int, overlapping - children> indices{};
    for (int index = 0, count = 0; index < overlapping; ++index) {
      if (index % 3 == 1 || index / 3 % 3 == 1 || index / 9 == 1) {
        indices[count++] = index;
      }
    }
    return indices;
  }();

  /// Replaces nodes with their results. Most of the time goes in waiting for memory, so first, for
  /// all that are not known, it asks for the slots that they will look in.
  template <int count> void findResults(Id* nodes, int level) {
    const std::uint32_t stamp = stampFor(level);
    std::uint32_t unknown = 0;
#pragma GCC unroll 9
    for (int index = 0; index < count; ++index) {
      const typename Store::Memo memo = store_.memo(nodes[index]);
      const bool isKnown = memo.stamp == stamp || nodes[index] == 0;
      nodes[index] = isKnown ? memo.result : nodes[index];
      unknown |= (isKnown ? 0U : 1U) << index;
    }
    const bool looksAhead = level > Leaves::baseLevel && exponent_ >= level - 2;
    for (std::uint32_t rest = looksAhead ? unknown & (unknown - 1) : 0; rest != 0;
         rest &= rest - 1) {
      const std::array<Id, grandchildren> grid =
          store_.grandchildrenOf(nodes[std::countr_zero(rest)]);
#pragma GCC unroll 19
      for (const int index : straddling) {
        store_.prepare(windowOf<4>(&grid[cornerOf(index)]));
      }
    }
    for (; unknown != 0; unknown &= unknown - 1) {
      Id& node = nodes[std::countr_zero(unknown)];
      node = resultOf(node, level);
    }
  }

  Id recurse(Id node, int level) {
    // These slots keep the work in hand from being collected.
    Id* const middles = top_;
    Id* const quarters = middles + overlapping;
    top_ = std::fill_n(middles, slotsPerFrame, 0);
    const std::array<Id, grandchildren> grid = store_.grandchildrenOf(node);
    if (exponent_ >= level - 2) {
      std::array<Children, straddling.size()> keys;
      std::array<Id, straddling.size()> ids;
#pragma GCC unroll 19
      for (std::size_t i = 0; i < keys.size(); ++i) {
        keys[i] = windowOf<4>(&grid[cornerOf(straddling[i])]);
      }
      joinAll(keys, ids.data());
      for (std::size_t i = 0; i < keys.size(); ++i) {
        middles[straddling[i]] = ids[i];
      }
      for (int index = 0; index < children; ++index) {
        middles[2 * Store::offsetIn(3, index)] = store_.child(node, index);
      }
      findResults<overlapping>(middles, level - 1);
    } else {
      std::array<Children, overlapping> keys;
      for (int index = 0; index < overlapping; ++index) {
        keys[index] = innerCorners(windowOf<4>(&grid[cornerOf(index)]));
      }
      joinAll(keys, middles);
    }
    std::array<Children, children> keys;
#pragma GCC unroll 8
    for (int index = 0; index < children; ++index) {
      keys[index] = windowOf<3>(middles + Store::offsetIn(3, index));
    }
    joinAll(keys, quarters);
    findResults<children>(quarters, level - 1);
    top_ = middles;
    return store_.join(windowOf<2>(quarters));
  }

  Store& store_;
  Leaves& leaves_;
  std::uint64_t memory_;
  std::vector<Id> held_;
  Id* top_ = nullptr;
  int exponent_ = 0;
  bool odd_ = false;
  const Stop* stop_ = nullptr;
  Outcome outcome_ = Outcome::Done;
  int collections_ = 0;
  unsigned stepped_ = 0;
};

} // namespace petri
