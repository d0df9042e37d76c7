#pragma once

// Keeps opposing streams of spaceships apart. The idea is that of Adam P. Goucher's StreamLife.
//
// Where two streams pass each other, every phase of one meets every phase of the other, so HashLife
// never sees a node twice. Stepped apart, each has few phases of its own.
//
// Colours. A leaf's id may carry a direction, given when the leaf came out of the kernel as a moved
// copy of what went in. A node with only such leaves, in two opposite directions, is kept as an
// overlay of two layers (node_store.h). Colours are guesses, and no result depends on their being
// right.
//
// Proof. A *lane* is a line along which the ships travel. A result's trace (node_id.h) shows
// whether every leaf on the way to it was a moved copy in one direction; if so, the cells never
// left the lanes that they started in. If that holds for both layers, and their lanes are further
// apart than a signal can cross in one step of the kernel, then they never met, and the overlay of
// their results is exact. Otherwise the node is stepped like any other. If its lanes were too near,
// it is also given up, so that the nodes which hold it do not try again.
//
// Nothing here knows the rule. It serves any ship that moves at c/4 diagonally or c/2 orthogonally,
// with a period that divides 8.

#include "engine/hashlife/node_map.h"
#include "engine/hashlife/node_store.h"

namespace petri::hashlife {

/// The generations in one step of the kernel, which takes four leaves to the one at their centre.
inline constexpr int quadGenerations = kernel::Quads::generations;

/// How far a ship goes in that many, in each direction. Each pair are opposites.
inline constexpr std::array<Point, 8> shipMoves{
    {{2, 2}, {-2, -2}, {-2, 2}, {2, -2}, {0, 4}, {0, -4}, {4, 0}, {-4, 0}}};

/// Axis i is that of directions 2i and 2i + 1.
inline std::int32_t laneOf(int axis, std::int32_t x, std::int32_t y) {
  const std::array lanes{x - y, x + y, x, y};
  return lanes[axis];
}

/// Cells whose lanes differ by more than this cannot both affect one cell in a step of the kernel.
inline int reachOn(int axis) { return 2 * quadGenerations * (axis < 2 ? 2 : 1); }

/// Gives a solid leaf a direction, if it is the result of four leaves and looks like a stream.
Id coloured(const NodeStore<2>& store, Id result, const Id* leaves);

/// What one thread needs to separate streams. The leaves must be 16x16 bits.
class Streams {
public:
  Streams(NodeStore<2>& store, int member) : store_(store), member_(member) {}

  Directions directionsOf(Id id);

  /// The same cells as an overlay, if they are two opposing streams that may be stepped apart.
  Id layered(Id node, int level) { return isSolid(node) ? node : layerStreams(node, level); }

  /// The node's layers, if it is two opposing streams whose lanes are far enough apart.
  std::optional<std::array<Id, 2>> separate(Id node, int level) {
    return isSolid(node) ? std::nullopt : separateStreams(node, level);
  }

  /// The same cells with no colour or overlay, and so as the one node that has them.
  Id flattened(Id root);

private:
  /// The lanes that cells lie in, counted from a node's corner, as a few ranges in order. They may
  /// include other lanes.
  struct Lanes {
    static constexpr int maxRanges = 4;
    struct Range {
      std::int32_t first;
      std::int32_t last;
    };

    std::array<Range, maxRanges + 1> ranges;
    int count = 0;

    std::span<const Range> all() const { return {ranges.data(), static_cast<std::size_t>(count)}; }
    void add(Range range, int gap);
  };

  static bool areOpposite(Directions directions) {
    return directions == 0x03 || directions == 0x0c || directions == 0x30 || directions == 0xc0;
  }

  std::array<Id, 2> split(Id id);
  std::optional<std::array<Id, 2>> layersOf(Id node);
  bool mayMeet(const std::array<Id, 2>& layers, int level);
  Id layerStreams(Id node, int level);
  std::optional<std::array<Id, 2>> separateStreams(Id node, int level);
  Lanes lanesOf(Id id, int level, int axis);
  Lanes lanesOfChildren(Id node, int level, int axis);
  Id flatten(Id id);

  NodeStore<2>& store_;
  int member_;
  /// A node of one direction has only one axis.
  NodeMap<Lanes> lanes_;
  NodeMap<Id> flat_;
};

} // namespace petri::hashlife
