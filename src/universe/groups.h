#pragma once

// The symmetries that a soup or a search can be given by name.

#include <string_view>

#include "rule/symmetry.h"

namespace petri {

struct SymmetryGroup {
  std::string_view name;
  /// For each axis: `1` is one side long, `e` two, and `o` two that share a middle cell.
  std::string_view extent;
  /// Those left out are the identity.
  std::array<Symmetry, 3> generators;
  int minDimensions = 2;
};

/// Null if there is none, where the other throws.
const SymmetryGroup* findGroup(std::string_view name, int dimensions);
const SymmetryGroup& groupNamed(std::string_view name, int dimensions);

} // namespace petri
