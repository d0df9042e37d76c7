#pragma once

// The symmetries that a question asks for, those that it has, and those that its answer may have.

#include "search/question.h"

namespace petri::sat {

/// Those of its named symmetry. They are about the box's middle, or half a cell from it if the name
/// or a quarter turn asks for that.
std::vector<Isometry> imposedSymmetries(const Question& question);

/// Any pattern that fits the box and is its own mirror image after half a period can be moved
/// within the box so that it has one of these.
std::vector<Isometry> possibleGlides(const Question& question);

/// The turns and reflections, but for the identity, that keep the rule, the box and the move. Each
/// takes one solution to another.
std::vector<Isometry> symmetriesOfBox(const Question& question);

/// The symmetries of each kind of symmetric solution. Boxes that differ by the same number of cells
/// on every side give the same kinds, in the same order.
std::vector<std::vector<Isometry>> symmetricCases(const Question& question);

} // namespace petri::sat
