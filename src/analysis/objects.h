#pragma once

// What objects.cpp shares with find.cpp and on_grid.cpp.

#include "analysis/names.h"
#include "analysis/separator.h"
#include "universe/parts.h"

namespace petri {

inline constexpr std::int64_t longestObjectPeriod = 1000;

/// Of the 8 or 26 cells around one.
std::vector<Point> touchingOffsets(int dimensions);
void requireFewObjectCells(const BigInt& population);
/// Whether the background is dead, and the generation is a multiple of the rule's stride.
bool isStoredAsAnalysed(const Universe& universe);

} // namespace petri
