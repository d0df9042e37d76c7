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
/// Where both have a cell, `over` wins.
Tree overlaid(const Tree& under, const Tree& over);

} // namespace petri
