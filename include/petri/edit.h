#pragma once

// Patterns as values. Each function gives a new pattern with the rule, grid and generation of its
// first argument, and a large tree is not flattened. An axis is 0 for x, 1 for y and 2 for z.

#include "petri/pattern.h"

namespace petri {

/// Cells in any order. Of two in one place, the later is kept.
Pattern patternOf(std::vector<Run> cells, int dimensions);

/// Turned by a multiple of 90 degrees. About z that is clockwise, and takes x to y; about x it
/// takes y to z, and about y it takes z to x. The cell at the origin stays, except that a bounded
/// grid turns whole with its cells.
Pattern rotated(const Pattern& pattern, int degrees, int axis = 2);
/// Mirrored so that the axis runs backwards, about the same middle.
Pattern flipped(const Pattern& pattern, int axis);
/// On a plain torus the cells wrap round. Throws if they would leave any other grid.
Pattern moved(const Pattern& pattern, Point offset);
/// The cells within a box, where they are.
Pattern cropped(const Pattern& pattern, const Box& box);
/// Throws if a cell would lie off the first's grid, or be in a state that its rule lacks.
Pattern combined(const Pattern& first, const Pattern& second, Mode mode);
/// Whether both have the same states in the same places.
bool haveSameCells(const Pattern& first, const Pattern& second);

} // namespace petri
