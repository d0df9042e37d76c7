#pragma once

// The symmetries that a question asks for, those that it has, and those that its answer may have.

#include "search/question.h"

namespace petri::sat {

/// Any pattern that fits the box and has the named symmetry, in any orientation, can be moved
/// within the box so that it has one of these forms. There are none for `C1`.
std::vector<Form> formsOfSymmetry(const Question& question);

/// The turns and reflections, but for the identity, that keep the rule, the box and the move. Each
/// takes one solution to another.
std::vector<Isometry> symmetriesOfBox(const Question& question);

/// The form of each kind of symmetric solution. Boxes that differ by the same number of cells
/// on every side give the same kinds, in the same order.
std::vector<Form> symmetricCases(const Question& question);

} // namespace petri::sat
