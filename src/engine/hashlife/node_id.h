#pragma once

#include <cstdint>

namespace petri::hashlife {

/// Names a node or a leaf: the index of its record, and flags. 0 is empty space of any size.
using Id = std::uint32_t;

inline constexpr Id leafFlag = 1U << 30;
/// Clear only if every cell below is taken to be part of a stream (streams.h).
inline constexpr Id solidFlag = 1U << 31;
inline constexpr Id indexMask = leafFlag - 1;
/// A leaf that is not solid has its direction above a shorter index.
inline constexpr int directionShift = 27;

constexpr bool isLeaf(Id id) { return (id & leafFlag) != 0; }
constexpr bool isSolid(Id id) { return (id & solidFlag) != 0; }

constexpr std::uint32_t nodeIndex(Id node) { return node & indexMask; }
constexpr std::uint32_t leafIndex(Id leaf) {
  return leaf & (isSolid(leaf) ? indexMask : (1U << directionShift) - 1);
}
constexpr Id solidLeaf(std::uint32_t index) {
  return index != 0 ? solidFlag | leafFlag | index : 0;
}

/// A bit for each direction in which a stream can travel. Solid cells have them all.
using Directions = std::uint8_t;
inline constexpr Directions allDirections = 0xff;

constexpr Directions directionsOfLeaf(Id leaf) {
  if (isSolid(leaf)) {
    return allDirections;
  }
  return leafIndex(leaf) != 0 ? 1U << (leaf >> directionShift & 7) : 0;
}

/// What a node remembers. It is read and written whole, so that threads can share it.
struct Memo {
  /// The node's centre some generations on.
  Id result;
  /// Says how many generations, and is 0 if there is no result.
  std::uint16_t stamp;
  /// The directions of every leaf that was found on the way to the result.
  Directions trace;
  /// At least those of the node's own leaves, or 0 until they are needed.
  Directions directions;

  /// In the stamp of a node that a thread is working on. `result` then says which thread.
  static constexpr std::uint16_t claimed = 1U << 15;
  bool hasResult() const { return stamp != 0 && (stamp & claimed) == 0; }
};

} // namespace petri::hashlife
