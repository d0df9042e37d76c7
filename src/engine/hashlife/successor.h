#pragma once

#include "engine/hashlife/node_store.h"
#include "engine/stop.h"

namespace petri {

/// HashLife's recursion: the centre of a node, a power of two generations on.
///
/// Taken node by node, it is a chain of look-ups that each wait for memory. So it uses group
/// prefetching: a batch of one level's nodes goes through each stage together, and their waits
/// overlap.
template <class Leaves> class Successor {
public:
  static constexpr int dimensions = Leaves::dimensions;
  using Store = NodeStore<dimensions>;
  using Id = typename Store::Id;
  using Children = typename Store::Children;

  enum class Outcome { Done, Stopped, OutOfRoom };

  Successor(Store& store, Leaves& leaves) : store_(store), leaves_(leaves) {}

  /// Replaces a node with its centre, 2^`exponent` generations on, unless the outcome is otherwise.
  /// The exponent is at most the level less 2. Whatever the node does not lead to may be freed.
  Outcome advance(Id& node, int level, int exponent, bool odd, const Stop& stop) {
    batchSize_ = std::clamp<std::uint64_t>(store_.limit() >> 16, 1, largestBatch);
    exponent_ = exponent;
    odd_ = odd && leaves_.alternates();
    stop_ = &stop;
    collections_ = outcome_ == Outcome::Stopped ? collections_ : 0;
    outcome_ = Outcome::Done;
    sinceLook_ = 0;
    rootLevel_ = level;
    frames_.resize(std::max<std::size_t>(frames_.size(), level + 1));
    findResults({&node, 1}, level);
    return outcome_;
  }

  /// How often the last step had to make room.
  int collections() const { return collections_; }

  Id centre(const Children& parts) { return store_.join(innerCorners(parts)); }

private:
  static constexpr int children = Store::children;
  static constexpr int overlapping = dimensions == 2 ? 9 : 27;
  static constexpr int grandchildren = children * children;
  static constexpr std::size_t largestBatch = dimensions == 2 ? 128 : 32;
  static constexpr std::size_t maxParts = largestBatch * overlapping;
  static constexpr std::size_t resultsPerLook = dimensions == 2 ? 1024 : 128;
  /// With a place in the batch, this is the stamp of a node that has joined one.
  static constexpr std::uint32_t batched = 1U << 31;

  /// The work in hand at one level.
  struct Frame {
    std::array<Id, largestBatch> batch;
    std::size_t count;
    /// The nodes of the next level down that the batch needs, which give way to their results.
    std::array<Id, maxParts> parts;
    std::size_t partCount;
    /// Which of the nodes that were asked about have no result yet.
    std::array<std::uint16_t, maxParts> unknown;

    std::span<const Id> nodes() const { return {batch.data(), count}; }
    std::span<Id> held() { return {parts.data(), partCount}; }
    std::span<Id> hold(int forEachNode) {
      partCount = count * forEachNode;
      return held();
    }
  };

  /// The 2x2(x2) ids from a corner of a square or cube of them.
  template <int side> static Children windowOf(const Id* corner) {
    Children parts;
#pragma GCC unroll 8
    for (int index = 0; index < children; ++index) {
      parts[index] = corner[Store::offsetIn(side, index)];
    }
    return parts;
  }

  static Id* append(Id* keys, const Children& key) {
    std::memcpy(keys, key.data(), sizeof key);
    return keys + children;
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

  /// Replaces nodes with their results, or only some of them if the step is given up.
  bool findResults(std::span<Id> nodes, int level) {
    Frame& frame = frames_[level];
    const std::uint32_t stamp = stampFor(level);
    std::size_t unknown = 0;
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      const typename Store::Memo memo = store_.memo(nodes[at]);
      // Masks, since a branch here could not be predicted.
      const Id isUnknown = static_cast<Id>(memo.stamp != stamp) & static_cast<Id>(nodes[at] != 0);
      nodes[at] = (nodes[at] & -isUnknown) | (memo.result & ~-isUnknown);
      frame.unknown[unknown] = static_cast<std::uint16_t>(at);
      unknown += isUnknown;
    }
    for (std::size_t next = 0; next < unknown;) {
      std::size_t waiting = 0;
      for (frame.count = 0; next < unknown && frame.count < batchSize_; ++next) {
        Id& node = nodes[frame.unknown[next]];
        const typename Store::Memo memo = store_.memo(node);
        if (memo.stamp == stamp) {
          node = memo.result;
        } else {
          enrol(node, memo.stamp ^ batched, frame);
          frame.unknown[waiting++] = frame.unknown[next];
        }
      }
      compute(level);
      if (outcome_ != Outcome::Done) {
        return false;
      }
      for (const std::uint16_t at : std::span(frame.unknown.data(), waiting)) {
        nodes[at] = store_.memo(nodes[at]).result;
      }
    }
    return true;
  }

  /// Adds a node to the batch once. The place is checked, as a step given up leaves stale ones.
  void enrol(Id node, std::uint32_t place, Frame& frame) {
    if (place >= frame.count || frame.batch[place] != node) {
      store_.remember(node, {0, batched | static_cast<std::uint32_t>(frame.count)});
      frame.batch[frame.count++] = node;
    }
  }

  /// Gives each node of the level's batch its result.
  void compute(int level) {
    const std::span<const Id> batch = frames_[level].nodes();
    if (*stop_ || isOverdue()) {
      outcome_ = Outcome::Stopped;
    } else if (store_.isFull()) {
      makeRoom(level);
    }
    if (outcome_ != Outcome::Done) {
      return;
    }
    for (std::size_t i = 0; level > Leaves::level + 1 && i < batch.size(); ++i) {
      store_.prefetchChildren(batch[i]);
    }
    if (Leaves::isBase(level, exponent_)) {
      for (std::size_t i = 0; i < batch.size(); ++i) {
        made_[i] = leaves_.step(store_, batch[i], level, exponent_, odd_);
      }
    } else if (!recurse(level)) {
      return;
    }
    for (std::size_t i = 0; i < batch.size(); ++i) {
      store_.remember(batch[i], {made_[i], stampFor(level)});
    }
    // Only a result that is remembered counts, so that every call gains ground.
    sinceLook_ += batch.size();
  }

  bool isOverdue() {
    if (sinceLook_ < resultsPerLook) {
      return false;
    }
    sinceLook_ = 0;
    return stop_->isOverdue();
  }

  /// Leaves the batch's results in `made_`, unless the step is given up.
  bool recurse(int level) {
    Frame& frame = frames_[level];
    if (exponent_ < level - 2) {
      makeCentres(frame);
    } else {
      makeOverlapping(frame);
      if (!findResults(frame.held(), level - 1)) {
        return false;
      }
    }
    makeQuarters(frame);
    if (!findResults(frame.held(), level - 1)) {
      return false;
    }
    store_.joinAll(frame.parts.data(), {made_.data(), frame.count});
    return true;
  }

  /// For a full step, the nodes of half the size that start at each quarter of a side.
  void makeOverlapping(Frame& frame) {
    Id* keys = keys_.data();
    for (const Id node : frame.nodes()) {
      const std::array<Id, grandchildren> grid = store_.grandchildrenOf(node);
#pragma GCC unroll 19
      for (const int index : straddling) {
        keys = append(keys, windowOf<4>(&grid[cornerOf(index)]));
      }
    }
    store_.joinAll(keys_.data(), {made_.data(), frame.count * straddling.size()});
    const Id* made = made_.data();
    Id* parts = frame.hold(overlapping).data();
    for (const Id node : frame.nodes()) {
#pragma GCC unroll 19
      for (const int index : straddling) {
        parts[index] = *made++;
      }
#pragma GCC unroll 8
      for (int index = 0; index < children; ++index) {
        parts[2 * Store::offsetIn(3, index)] = store_.child(node, index);
      }
      parts += overlapping;
    }
  }

  /// For a shorter step, the centres of those nodes as they are.
  void makeCentres(Frame& frame) {
    Id* keys = keys_.data();
    for (const Id node : frame.nodes()) {
      const std::array<Id, grandchildren> grid = store_.grandchildrenOf(node);
      for (int index = 0; index < overlapping; ++index) {
        keys = append(keys, innerCorners(windowOf<4>(&grid[cornerOf(index)])));
      }
    }
    store_.joinAll(keys_.data(), frame.hold(overlapping));
  }

  /// Joins the parts into the nodes whose results will be the children of the batch's.
  void makeQuarters(Frame& frame) {
    Id* keys = keys_.data();
    for (std::size_t first = 0; first < frame.partCount; first += overlapping) {
#pragma GCC unroll 8
      for (int index = 0; index < children; ++index) {
        keys = append(keys, windowOf<3>(&frame.parts[first + Store::offsetIn(3, index)]));
      }
    }
    store_.joinAll(keys_.data(), frame.hold(children));
  }

  /// Keeps the root, and the parts in hand above this level. Every batch is among those.
  void makeRoom(int level) {
    ++collections_;
    std::vector<Id> roots{frames_[rootLevel_].batch[0]};
    for (int above = level + 1; above <= rootLevel_; ++above) {
      const std::span<const Id> parts = frames_[above].held();
      roots.insert(roots.end(), parts.begin(), parts.end());
    }
    store_.collect(roots, true);
    if (!store_.hasRoom()) {
      store_.collect(roots, false);
    }
    // With too little room, the same results would be found and thrown away without end.
    constexpr int maxCollections = 8;
    if (!store_.hasRoom() || (collections_ > maxCollections && exponent_ > Leaves::level)) {
      outcome_ = Outcome::OutOfRoom;
    }
  }

  Store& store_;
  Leaves& leaves_;
  /// Memory is checked between batches, so under a small limit they are small too.
  std::size_t batchSize_ = 1;
  std::vector<Frame> frames_;
  // Scratch, which nothing needs across a call for the level below.
  std::array<Id, maxParts * children> keys_{};
  std::array<Id, maxParts> made_{};
  int rootLevel_ = 0;
  int exponent_ = 0;
  bool odd_ = false;
  const Stop* stop_ = nullptr;
  Outcome outcome_ = Outcome::Done;
  int collections_ = 0;
  std::size_t sinceLook_ = 0;
};

} // namespace petri
