#pragma once

#include "petri/analysis.h"

namespace petri {

/// Whether cells lie so near an edge that their neighbourhoods cross it.
bool touchesEdge(const Pattern& pattern);

/// Runs a pattern on its own grid, which has edges. The result's `onGrid` is filled in too. With
/// `inFull`, it also measures an oscillator or lists what is left.
Identity identifyOnGrid(const Pattern& pattern, std::int64_t generations, bool inFull,
                        const Monitor& monitor);

} // namespace petri
