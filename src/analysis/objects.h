#pragma once

// What objects.cpp and find.cpp share.

#include "analysis/names.h"
#include "analysis/separator.h"
#include "universe/parts.h"

namespace petri {

inline constexpr std::int64_t longestObjectPeriod = 1000;

/// Of the 8 or 26 cells around one.
std::vector<Point> touchingOffsets(int dimensions);
/// At least one cell, in any order. It sets `origin` to the place that has become the shape's own.
Shape centredShapeOf(std::span<const ListedCell> cells, Point& origin, Point evenCell = {});
void requireFewObjectCells(const BigInt& population);
/// False under B0, unless the background is dead and the rule is run as a classifier runs it.
bool isStoredAsAnalysed(const Universe& universe);

} // namespace petri
