#pragma once

#include "analysis/separator.h"
#include "petri/analysis.h"

namespace petri {

/// How cells came to be the groups of a run that has settled.
struct Life {
  /// The first generation from which the cells are just those of the groups, traced back.
  std::int64_t span = 0;
  /// From the start to that generation.
  std::vector<std::int64_t> populations;
};

/// Runs the cells again, a generation at a time. They have become the groups by `end`.
Life lifeOf(ShapeView cells, std::span<const Group> groups, std::int64_t end,
            Classifier& classifier, const std::atomic<bool>* stop);

/// The objects of the groups, the commonest first.
std::vector<Find> remainsOf(std::span<const Group> groups, Classifier& classifier);

} // namespace petri
