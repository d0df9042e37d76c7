#pragma once

#include "petri/edit.h"

namespace petri {

/// The pattern with the position that a universe would give it.
Pattern placed(Pattern pattern);
/// Throws unless cells with those bounds can be put on the grid.
void requireOnGrid(const Grid& grid, const Bounds& bounds);

} // namespace petri
