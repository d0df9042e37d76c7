#pragma once

#include "search/problem.h"

namespace petri::sat {

/// Rules out most moved, turned and later copies of each object that repeats, but never all. To
/// prove that there is none, the solver would otherwise refute each copy in turn.
void breakSymmetries(const Question& question, Problem& problem);

} // namespace petri::sat
