#pragma once

#include "base/scanner.h"
#include "rule/wide.h"

namespace petri {

struct WideShape {
  /// What follows the N.
  std::string text;
  /// Whether it gives the cell itself a weight of its own. Otherwise that is 1.
  bool weighsMiddle = false;
};

/// Reads what follows the N of a wide rule, whose range and states are set, into its shape, weights
/// and range.
WideShape readShape(Scanner& in, WideRule& rule);

} // namespace petri
