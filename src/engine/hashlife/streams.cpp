#include "engine/hashlife/streams.h"

namespace petri::hashlife {
namespace {

constexpr int streamLeafLevel = 4;
constexpr int streamLeafSide = 1 << streamLeafLevel;
/// Below this, there is less to gain than the proof costs. Above the other, lanes would overflow.
constexpr int minSeparatedLevel = 7;
constexpr int maxSeparatedLevel = 29;
/// The fewest cells that make a ship.
constexpr int shipCells = 5;

using LeafRows = std::array<std::uint16_t, streamLeafSide>;

LeafRows rowsOf(const NodeStore<2>& store, Id leaf) {
  LeafRows rows;
  std::memcpy(rows.data(), store.keyOf(leaf), sizeof rows);
  return rows;
}

} // namespace

Id coloured(const NodeStore<2>& store, Id result, const Id* leaves) {
  if (result == 0 || leafIndex(result) >> directionShift != 0) {
    return result;
  }
  const LeafRows after = rowsOf(store, result);
  std::array<std::uint32_t, std::size_t{2} * streamLeafSide> before{};
  Directions known = 0;
  for (int index = 0; index < 4; ++index) {
    const LeafRows rows = rowsOf(store, leaves[index]);
    for (int y = 0; y < streamLeafSide; ++y) {
      before[index / 2 * streamLeafSide + y] |= std::uint32_t{rows[y]}
                                                << index % 2 * streamLeafSide;
    }
    known |= isSolid(leaves[index]) ? 0 : directionsOfLeaf(leaves[index]);
  }
  int cells = 0;
  for (int y = 0; y < streamLeafSide; y += 4) {
    cells += std::popcount(loadWord(store.keyOf(result) + sizeof after[y] * y));
  }
  // A scrap may match by chance, so it only keeps a colour that was there.
  for (unsigned left = cells >= shipCells ? allDirections : known; left != 0; left &= left - 1) {
    const int direction = std::countr_zero(left);
    const Point corner = Point{streamLeafSide / 2, streamLeafSide / 2} - shipMoves[direction];
    std::uint16_t differences = 0;
    for (int y = 0; y < streamLeafSide; ++y) {
      differences |= after[y] ^ before[corner.y + y] >> corner.x;
    }
    if (differences == 0) {
      return leafFlag | direction << directionShift | leafIndex(result);
    }
  }
  return result;
}

Directions Streams::directionsOf(Id id) {
  if (id == 0 || isLeaf(id) || isSolid(id)) {
    return directionsOfLeaf(id);
  }
  const Memo old = store_.memo(id);
  Memo memo = old;
  if (old.directions == 0) {
    for (const Id part : store_.childrenOf(id)) {
      memo.directions |= directionsOf(part);
    }
    store_.replaceMemo(id, old, memo); // If it fails, they are found again next time.
  }
  return memo.directions;
}

std::array<Id, 2> Streams::split(Id id) {
  constexpr Directions forward = 0x55;
  if (const Directions directions = directionsOf(id); !areOpposite(directions)) {
    return (directions & forward) != 0 ? std::array<Id, 2>{id, 0} : std::array<Id, 2>{0, id};
  }
  if (store_.isOverlay(id)) {
    return {store_.child(id, 0), store_.child(id, 1)};
  }
  std::array<NodeStore<2>::Children, 2> layers{};
  for (int index = 0; index < 4; ++index) {
    const auto [first, second] = split(store_.child(id, index));
    layers[0][index] = first;
    layers[1][index] = second;
  }
  std::array<Id, 2> joined{};
  store_.joinAll(layers[0].data(), joined, member_);
  return joined;
}

/// A part may have been given up since the node's directions were noted, and then spoils a layer.
std::optional<std::array<Id, 2>> Streams::layersOf(Id node) {
  if (!areOpposite(directionsOf(node))) {
    return std::nullopt;
  }
  const std::array<Id, 2> layers = split(node);
  const bool arePure =
      std::has_single_bit(directionsOf(layers[0])) && std::has_single_bit(directionsOf(layers[1]));
  return arePure ? std::optional(layers) : std::nullopt;
}

bool Streams::mayMeet(const std::array<Id, 2>& layers, int level) {
  lanes_.clearIfStale(store_.collections());
  if (lanes_.bytes() > std::min<std::uint64_t>(store_.limit() / 64, 4 << 20)) {
    lanes_.clear();
  }
  const int axis = std::countr_zero(directionsOf(layers[0])) / 2;
  const Lanes first = lanesOfChildren(layers[0], level, axis);
  const Lanes second = lanesOfChildren(layers[1], level, axis);
  for (const Lanes::Range a : first.all()) {
    for (const Lanes::Range b : second.all()) {
      if (std::max(a.first - b.last, b.first - a.last) <= reachOn(axis)) {
        return true;
      }
    }
  }
  return false;
}

std::optional<std::array<Id, 2>> Streams::separateStreams(Id node, int level) {
  const auto layers =
      level >= minSeparatedLevel && level <= maxSeparatedLevel ? layersOf(node) : std::nullopt;
  if (!layers || !mayMeet(*layers, level)) {
    return layers;
  }
  // Having every direction, it is no longer taken for two streams, and nor is what holds it.
  if (!store_.isOverlay(node)) {
    const Memo old = store_.memo(node);
    store_.replaceMemo(node, old, {old.result, old.stamp, old.trace, allDirections});
  }
  return std::nullopt;
}

Id Streams::layerStreams(Id node, int level) {
  const auto layers = level < minSeparatedLevel ? layersOf(node) : separateStreams(node, level);
  return layers ? store_.overlay((*layers)[0], (*layers)[1], member_) : node;
}

/// Ranges are merged if no other stream could pass between them, or if there are too many.
void Streams::Lanes::add(Range range, int gap) {
  int at = count++;
  for (; at > 0 && ranges[at - 1].first > range.first; --at) {
    ranges[at] = ranges[at - 1];
  }
  ranges[at] = range;
  while (count > 1) {
    const auto gapAfter = [&](int index) { return ranges[index + 1].first - ranges[index].last; };
    int nearest = 0;
    for (int index = 1; index + 1 < count; ++index) {
      nearest = gapAfter(index) < gapAfter(nearest) ? index : nearest;
    }
    if (count <= maxRanges && gapAfter(nearest) > gap) {
      return;
    }
    ranges[nearest].last = std::max(ranges[nearest].last, ranges[nearest + 1].last);
    std::copy(&ranges[nearest + 1] + 1, ranges.data() + count--, &ranges[nearest + 1]);
  }
}

Streams::Lanes Streams::lanesOfChildren(Id node, int level, int axis) {
  Lanes lanes{};
  for (int index = 0; index < 4; ++index) {
    if (const Id part = store_.child(node, index); part != 0) {
      const std::int32_t offset = laneOf(axis, index % 2 << (level - 1), index / 2 << (level - 1));
      const Lanes inner = lanesOf(part, level - 1, axis);
      for (const Lanes::Range range : inner.all()) {
        lanes.add({range.first + offset, range.last + offset}, 2 * reachOn(axis));
      }
    }
  }
  return lanes;
}

Streams::Lanes Streams::lanesOf(Id id, int level, int axis) {
  return lanes_.of(id, [&] {
    if (level > streamLeafLevel) {
      return lanesOfChildren(id, level, axis);
    }
    Lanes lanes{};
    const LeafRows rows = rowsOf(store_, id);
    for (int y = 0; y < streamLeafSide; ++y) {
      for (unsigned cells = rows[y]; cells != 0; cells &= cells - 1) {
        const std::int32_t lane = laneOf(axis, std::countr_zero(cells), y);
        lanes.add({lane, lane}, 2 * reachOn(axis));
      }
    }
    return lanes;
  });
}

Id Streams::flattened(Id root) {
  store_.tidy();
  flat_.clearIfStale(store_.collections());
  if (flat_.bytes() > store_.limit() / 16) {
    flat_.clear();
  }
  return flatten(root);
}

Id Streams::flatten(Id id) {
  if (id == 0 || isLeaf(id)) {
    return solidLeaf(leafIndex(id));
  }
  return flat_.of(id, [&] {
    NodeStore<2>::Children parts = store_.partsOf(id, member_);
    for (Id& part : parts) {
      part = flatten(part);
    }
    return store_.join(parts, member_);
  });
}

} // namespace petri::hashlife
