#pragma once

#include <deque>
#include <numeric>

#include "engine/hashlife/round.h"
#include "engine/hashlife/streams.h"

namespace petri::hashlife {

/// HashLife's recursion, as one thread runs it: the centre of a node, a power of two generations
/// on.
///
/// Taken node by node, it is a chain of look-ups that each wait for memory. So it uses group
/// prefetching: a batch of one level's nodes goes through each stage together, and their waits
/// overlap.
///
/// Threads share the work as in the chess algorithm ABDADA. All start at the root. A thread claims
/// each node that it puts in a batch, and puts off those that others have claimed. When only those
/// are left it *helps*: it opens them as well, and looks for unclaimed work among their parts.
/// There is no queue, and no thread depends on another to finish. Since nodes are hash-consed, one
/// that is computed twice has the same result.
template <class Leaves> class Successor {
public:
  static constexpr int dimensions = Leaves::dimensions;
  using Store = NodeStore<dimensions>;
  using Children = typename Store::Children;

  /// Called with each batch whose results have just been found.
  using Watcher = std::function<void(std::span<const Id> batch, int level)>;

  Successor(Store& store, const EngineSetup& setup, int member)
      : store_(store), leaves_(setup), member_(member) {
    top_.hold(1);
    if constexpr (dimensions == 2) {
      streams_.emplace(store, member);
    }
  }

  /// Throws `RoundOver` or `TableFull` if it has to leave. All that it has found is remembered.
  Id run(Id root, int level, Round& round, const Watcher& watcher) {
    round_ = &round;
    step_ = round.step;
    isShared_ = round.members > 1;
    watcher_ = &watcher;
    nextLook_ = results_ + resultsPerLook;
    depth_ = 0;
    top_.nodes[0] = root;
    answer(top_, level, false);
    return top_.results[0];
  }

  /// How many results it has ever found, less those that another thread had claimed.
  std::uint64_t results() const { return results_ - repeats_; }

  /// Adds what it had in hand when it last left a round, so that it can carry on from there.
  void addRoots(std::vector<Id>& roots) const {
    for (std::size_t depth = 0; depth < depth_; ++depth) {
      const Frame& frame = frames_[depth];
      for (const Query* query : {&frame.layers, &frame.overlapping, &frame.quarters}) {
        for (const Id node : std::span(query->nodes.data(), query->count)) {
          const Memo memo = store_.memo(node);
          roots.insert(roots.end(), {node, memo.hasResult() ? memo.result : 0});
        }
      }
    }
  }
  void forgetRound() { depth_ = 0; }

  Id flattened(Id node) { return streams_ ? streams_->flattened(node) : node; }

private:
  static constexpr int children = Store::children;
  static constexpr int overlaps = dimensions == 2 ? 9 : 27;
  static constexpr std::size_t maxParts = Leaves::maxBatch * overlaps;
  static constexpr std::size_t resultsPerLook = dimensions == 2 ? 512 : 128;
  /// Up to here, a node is done sooner than a helper could find a part of it to do.
  static constexpr int maxAwaitedLevel = Leaves::level + 3;

  /// Nodes of one level whose results are wanted. The arrays only grow.
  struct Query {
    std::size_t count = 0;
    std::vector<Id> nodes;
    std::vector<Id> results;
    std::vector<Directions> traces;
    /// The places of those that have no result yet.
    std::vector<std::uint16_t> unknown;

    std::span<Id> hold(std::size_t size) {
      if (unknown.size() < size) {
        nodes.resize(size);
        results.resize(size);
        traces.resize(size);
        unknown.resize(size);
      }
      count = size;
      return {nodes.data(), size};
    }

    void set(std::size_t at, Memo memo) {
      results[at] = memo.result;
      traces[at] = memo.trace;
    }

    Directions traceOf(std::size_t first, int size) const {
      return std::accumulate(&traces[first], &traces[first] + size, 0, std::bit_or());
    }
  };

  /// A batch, and the work in hand for it.
  struct Frame {
    std::size_t count = 0;
    std::array<Id, Leaves::maxBatch> batch;
    std::array<Memo, Leaves::maxBatch> memos;
    /// The places in the batch that have no result yet.
    std::size_t openCount = 0;
    std::array<std::uint8_t, Leaves::maxBatch> open;
    /// Which places in the query above wait for which in the batch.
    std::vector<std::array<std::uint16_t, 2>> waiting;
    Query layers;
    Query overlapping;
    Query quarters;

    std::span<const std::uint8_t> openPlaces() const { return {open.data(), openCount}; }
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

  template <std::size_t size> static Id* append(Id* keys, const std::array<Id, size>& key) {
    std::memcpy(keys, key.data(), sizeof key);
    return keys + size;
  }

  static constexpr int cornerOf(int index) {
    return index % 3 + index / 3 % 3 * 4 + index / 9 * 16;
  }

  /// The overlapping nodes of the next level down that are not simply the children.
  static constexpr auto straddling = [] {
    std::array<int, overlaps - children> indices{};
    for (int index = 0, count = 0; index < overlaps; ++index) {
      if (index % 3 == 1 || index / 3 % 3 == 1 || index / 9 == 1) {
        indices[count++] = index;
      }
    }
    return indices;
  }();

  /// Finds the results of a query. `hasCompany` says that other threads are asking the same.
  void answer(Query& query, int level, bool hasCompany) {
    const std::uint16_t stamp = step_.stampAt(level);
    const Id* const nodes = query.nodes.data();
    Id* const results = query.results.data();
    Directions* const traces = query.traces.data();
    std::uint16_t* const unknown = query.unknown.data();
    std::size_t count = 0;
    for (std::size_t at = 0, end = query.count; at < end; ++at) {
      const Memo memo = store_.memo(nodes[at]);
      results[at] = memo.result;
      traces[at] = memo.trace;
      // No branch, since none here could be predicted.
      unknown[count] = static_cast<std::uint16_t>(at);
      count += static_cast<int>(memo.stamp != stamp) & static_cast<int>(nodes[at] != 0);
    }
    if (count == 0) {
      return;
    }
    // In company, each starts on a piece of its own. Neighbours share parts, so pieces are runs.
    const std::size_t pieces =
        hasCompany ? std::clamp<std::size_t>(count / children, 2, round_->members) : 1;
    std::rotate(unknown, unknown + member_ % pieces * count / pieces, unknown + count);
    count = work(query, {unknown, count}, level, (count + pieces - 1) / pieces, false);
    if (level <= maxAwaitedLevel) {
      await(nodes, {unknown, count});
    }
    if (count > 0) {
      work(query, {unknown, count}, level, count, true);
    }
  }

  /// Gives other threads a few microseconds to finish those nodes.
  void await(const Id* nodes, std::span<const std::uint16_t> places) const {
    constexpr int maxLooks = 20'000;
    int looks = 0;
    for (const std::uint16_t at : places) {
      while (store_.memo(nodes[at]).stamp == round_->claimStamp && ++looks < maxLooks) {
      }
    }
  }

  /// Takes the places in batches, each from at most `piece` of them. Unless it is helping, it moves
  /// those that others have claimed to the front, and returns how many.
  std::size_t work(Query& query, std::span<std::uint16_t> places, int level, std::size_t piece,
                   bool isHelping) {
    if (depth_ == frames_.size()) {
      frames_.emplace_back();
    }
    Frame& frame = frames_[depth_];
    frame.waiting.resize(std::max(frame.waiting.size(), places.size()));
    const std::uint16_t stamp = step_.stampAt(level);
    std::size_t putOff = 0;
    for (std::size_t next = 0; next < places.size();) {
      const std::size_t end = std::min(next + piece, places.size());
      std::size_t waiting = 0;
      for (frame.count = 0; next < end && frame.count < round_->batchSize; ++next) {
        const std::uint16_t at = places[next];
        const Memo memo = store_.memo(query.nodes[at]);
        if (memo.stamp == stamp) {
          query.set(at, memo);
        } else if (const int place = enrol(query.nodes[at], memo, frame, level, isHelping);
                   place >= 0) {
          frame.waiting[waiting++] = {at, static_cast<std::uint16_t>(place)};
        } else {
          places[putOff++] = at;
        }
      }
      if (frame.count > 0) {
        compute(frame, level, isHelping);
      }
      for (const auto [at, place] : std::span(frame.waiting.data(), waiting)) {
        query.set(at, frame.memos[place]);
      }
    }
    return putOff;
  }

  /// The node's place in the batch, which it joins only once, or -1 if it is left to another.
  int enrol(Id node, Memo memo, Frame& frame, int level, bool isHelping) {
    if (memo.stamp == round_->claimStamp) {
      const auto owner = static_cast<int>(memo.result >> 16);
      const std::size_t place = memo.result & 0xffff;
      if (owner == member_ && place < frame.count && frame.batch[place] == node) {
        return static_cast<int>(place);
      }
      if (owner != member_ && !isHelping) {
        return -1;
      }
      // The claim may be one that a larger team gave up, 2^15 rounds ago.
      if (owner != member_ && owner < round_->members) {
        round_->helps[owner].atLevel[level].store(true, std::memory_order_relaxed);
      }
    }
    const Memo claim{static_cast<Id>(member_ << 16 | frame.count), round_->claimStamp, 0,
                     memo.directions};
    if (!isShared_) {
      store_.remember(node, claim, false);
    } else if (!store_.replaceMemo(node, memo, claim) && !isHelping) {
      return -1;
    }
    if (level > Leaves::level + 1) {
      for (const Id part : store_.childrenOf(node)) {
        store_.prefetchNode(isLeaf(part) ? 0 : part);
      }
    }
    frame.batch[frame.count] = node;
    frame.memos[frame.count] = claim;
    frame.open[frame.count] = static_cast<std::uint8_t>(frame.count);
    return static_cast<int>(frame.count++);
  }

  /// Gives each node of the batch its result.
  void compute(Frame& frame, int level, bool isHelping) {
    if (round_->isOver.load(std::memory_order_relaxed) || round_->stop) {
      throw RoundOver();
    }
    frame.openCount = frame.count;
    frame.layers.count = frame.overlapping.count = frame.quarters.count = 0;
    ++depth_;
    if (leaves_.isBase(level, step_.exponent)) {
      stepLeaves(frame, level);
    } else {
      if constexpr (dimensions == 2) {
        if (step_.findsStreams && step_.isFullAt(level)) {
          stepLayers(frame, level, isHelping);
        }
      }
      recurse(frame, level, isHelping);
    }
    --depth_;
    for (std::size_t place = 0; place < frame.count; ++place) {
      frame.memos[place].stamp = step_.stampAt(level);
      store_.remember(frame.batch[place], frame.memos[place], isShared_);
    }
    if (isHelped(level)) {
      round_->helps[member_].atLevel[level].store(false, std::memory_order_relaxed);
    }
    // Only a result that is remembered counts, so that every round gains ground.
    results_ += frame.count;
    repeats_ += isHelping ? frame.count : 0;
    (*watcher_)({frame.batch.data(), frame.count}, level);
    if (results_ >= nextLook_) {
      nextLook_ = results_ + resultsPerLook;
      if (round_->stop.isOverdue()) {
        round_->isOver = true;
      }
    }
  }

  bool isHelped(int level) const {
    return isShared_ && round_->helps[member_].atLevel[level].load(std::memory_order_relaxed);
  }

  void stepLeaves(Frame& frame, int level) {
    Id* leaves = keys_.data();
    for (const Id node : std::span(frame.batch.data(), frame.count)) {
      const Children parts = store_.partsOf(node, member_);
      leaves = level == Leaves::level + 1 ? append(leaves, parts)
                                          : append(leaves, store_.grandchildrenOf(parts, member_));
    }
    leaves_.stepAll(store_, member_, keys_.data(), level, step_, {made_.data(), frame.count});
    for (std::size_t place = 0; place < frame.count; ++place) {
      frame.memos[place].result = made_[place];
      frame.memos[place].trace = directionsOfLeaf(made_[place]);
    }
  }

  /// Closes the places of the nodes whose two streams can be stepped apart.
  void stepLayers(Frame& frame, int level, bool isHelping) {
    std::size_t split = 0;
    for (std::size_t place = 0; place < frame.count; ++place) {
      if (const auto layers = streams_->separate(frame.batch[place], level)) {
        std::copy(layers->begin(), layers->end(), frame.layers.hold(2 * ++split).end() - 2);
        std::swap(frame.open[place], frame.open[split - 1]);
      }
      frame.memos[place].directions = store_.memo(frame.batch[place]).directions;
    }
    if (split == 0) {
      return;
    }
    Query& layers = frame.layers;
    answer(layers, level, isHelping || isHelped(level));
    frame.openCount = 0;
    for (std::size_t at = 0; at < frame.count; ++at) {
      const auto keepsToLanes = [&](std::size_t layer) {
        return (layers.traces[layer] & ~streams_->directionsOf(layers.nodes[layer])) == 0;
      };
      if (at < split && keepsToLanes(2 * at) && keepsToLanes(2 * at + 1)) {
        Memo& memo = frame.memos[frame.open[at]];
        memo.result = store_.overlay(layers.results[2 * at], layers.results[2 * at + 1], member_);
        memo.trace = layers.traceOf(2 * at, 2);
      } else {
        frame.open[frame.openCount++] = frame.open[at];
      }
    }
    std::sort(frame.open.begin(), frame.open.begin() + frame.openCount);
  }

  void recurse(Frame& frame, int level, bool isHelping) {
    const std::size_t count = frame.openCount;
    const bool isFull = step_.isFullAt(level);
    if (isFull) {
      makeOverlapping(frame);
      answer(frame.overlapping, level - 1, isHelping || isHelped(level));
    } else {
      makeCentres(frame);
    }
    makeQuarters(frame, isFull ? frame.overlapping.results : frame.overlapping.nodes);
    answer(frame.quarters, level - 1, isHelping || isHelped(level));
    store_.joinAll(frame.quarters.results.data(), {made_.data(), count}, member_);
    for (std::size_t i = 0; i < count; ++i) {
      frame.memos[frame.open[i]].result = made_[i];
    }
    if constexpr (dimensions == 2) {
      for (std::size_t i = 0; step_.findsStreams && i < count; ++i) {
        Memo& memo = frame.memos[frame.open[i]];
        memo.result = streams_->layered(memo.result, level - 1);
        memo.trace = frame.overlapping.traceOf(i * overlaps, overlaps) |
                     frame.quarters.traceOf(i * children, children);
      }
    }
  }

  /// For a full step, the nodes of half the size that start at each quarter of a side.
  void makeOverlapping(Frame& frame) {
    Id* keys = keys_.data();
    for (std::size_t i = 0; i < frame.openCount; ++i) {
      parts_[i] = store_.partsOf(frame.batch[frame.open[i]], member_);
      const auto grid = store_.grandchildrenOf(parts_[i], member_);
#pragma GCC unroll 19
      for (const int index : straddling) {
        keys = append(keys, windowOf<4>(&grid[cornerOf(index)]));
      }
    }
    store_.joinAll(keys_.data(), {made_.data(), frame.openCount * straddling.size()}, member_);
    const Id* made = made_.data();
    Id* nodes = frame.overlapping.hold(frame.openCount * overlaps).data();
    for (std::size_t i = 0; i < frame.openCount; ++i, nodes += overlaps) {
#pragma GCC unroll 19
      for (const int index : straddling) {
        nodes[index] = *made++;
      }
#pragma GCC unroll 8
      for (int index = 0; index < children; ++index) {
        nodes[2 * Store::offsetIn(3, index)] = parts_[i][index];
      }
    }
  }

  /// For a shorter step, the centres of those nodes as they are.
  void makeCentres(Frame& frame) {
    for (const std::size_t place : frame.openPlaces()) {
      grids_[place] = store_.grandchildrenOf(store_.partsOf(frame.batch[place], member_), member_);
      for (const Id node : grids_[place]) {
        store_.prefetchNode(node);
      }
    }
    Id* keys = keys_.data();
    for (const std::size_t place : frame.openPlaces()) {
      for (Id& node : grids_[place]) {
        node = store_.opened(node, member_);
      }
      for (int index = 0; index < overlaps; ++index) {
        const Children window = windowOf<4>(&grids_[place][cornerOf(index)]);
        for (int corner = 0; corner < children; ++corner) {
          *keys++ = store_.child(window[corner], children - 1 - corner);
        }
      }
    }
    joinInto(frame.overlapping, frame.openCount * overlaps);
  }

  /// Joins the parts into the nodes whose results will be the children of the batch's.
  void makeQuarters(Frame& frame, const std::vector<Id>& parts) {
    Id* keys = keys_.data();
    for (std::size_t first = 0; first < frame.overlapping.count; first += overlaps) {
#pragma GCC unroll 8
      for (int index = 0; index < children; ++index) {
        keys = append(keys, windowOf<3>(&parts[first + Store::offsetIn(3, index)]));
      }
    }
    joinInto(frame.quarters, frame.openCount * children);
  }

  /// The query holds nothing until all its nodes are there, since they may be taken for roots.
  void joinInto(Query& query, std::size_t count) {
    const std::span<Id> nodes = query.hold(count);
    query.count = 0;
    store_.joinAll(keys_.data(), nodes, member_);
    query.count = count;
  }

  Store& store_;
  Leaves leaves_;
  std::optional<Streams> streams_;
  int member_;

  Round* round_ = nullptr;
  const Watcher* watcher_ = nullptr;
  Step step_;
  bool isShared_ = false;
  std::uint64_t results_ = 0;
  std::uint64_t repeats_ = 0;
  std::uint64_t nextLook_ = 0;

  Query top_;
  std::deque<Frame> frames_;
  /// How many frames are in use, or were when it left the round.
  std::size_t depth_ = 0;

  // Scratch, which nothing needs across a call for the level below.
  std::array<Id, maxParts * children> keys_;
  std::array<Id, maxParts> made_;
  std::array<Children, Leaves::maxBatch> parts_;
  std::array<typename Store::Grandchildren, Leaves::maxBatch> grids_;
};

} // namespace petri::hashlife
