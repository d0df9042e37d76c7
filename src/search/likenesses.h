#pragma once

// The symmetries that a question asks for, those that it has, and those that its answer may have.

#include "search/question.h"

namespace petri::sat {

/// Those of its named symmetry. They are about the box's middle, or half a cell from it if the name
/// or a quarter turn asks for that.
std::vector<Likeness> likenessesOf(const Question& question);

/// The turns and reflections, but for the identity, that keep the rule, the box and the move. Each
/// takes one solution to another.
std::vector<Likeness> symmetriesOf(const Question& question);

/// The likenesses of each kind of symmetric solution. Boxes that differ by the same number of cells
/// on every side give the same kinds, in the same order.
std::vector<std::vector<Likeness>> likelyLikenesses(const Question& question);

} // namespace petri::sat
