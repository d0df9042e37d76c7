#pragma once

#include "petri/analysis.h"

namespace petri {

/// The pattern has cells and a rule, and lies in unbounded space at a multiple of the rule's
/// stride.
Identity identifyUnbounded(const Pattern& pattern, std::int64_t generations,
                           const Monitor& monitor);

} // namespace petri
