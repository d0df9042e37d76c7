#pragma once

#include "analysis/classifier.h"
#include "petri/analysis.h"

namespace petri {

/// Fills in the symmetry of the first phase, and the mod.
void describeSymmetry(const Cycle& cycle, const Rule& rule, Identity& identity);

} // namespace petri
