#pragma once

// Judges what the solver finds by running it on the reference engine, so that no fault in the
// clauses can give a wrong pattern.

#include "search/question.h"

namespace petri::sat {

/// The first generation in which the cells are back, and as far along the move as they should be by
/// then. For a predecessor, the last generation if that is the target. Otherwise 0.
int confirmedPeriod(const Question& question, const std::vector<Run>& cells);

/// In the phase that is best to show. Nothing if it is several objects, and the
/// question does not allow that.
std::optional<Solution> solutionOf(const Question& question, const std::vector<Run>& cells);

} // namespace petri::sat
