#pragma once

// Edits whose cost follows a tree's nodes, not its cells. Coordinates count from the root's centre.
// Each throws if the result would have too many nodes.

#include "pattern/tree.h"

namespace petri {

/// The cells within a box, or else those outside it.
Tree clipped(const Tree& tree, const Box& box, bool within);
/// Every cell lies within `maxCoordinate`, before and after.
Tree moved(const Tree& tree, Point offset);
Tree oriented(const Tree& tree, const Orientation& orientation);

/// A cell's state, given those of two patterns. It is 0 or one of them, and whether it is 0 depends
/// only on which of them are, and on whether they are equal.
using Blend = State (*)(State under, State over);

Tree blended(const Tree& under, const Tree& over, Blend blend);

} // namespace petri
