#pragma once

#include "petri/rule.h"

namespace petri {

/// The rule with 19 more states, which stay where they are and act on the cells beside them. The
/// base is a near 2D rule of two states.
Rule investigatorOf(const Rule& base, std::string name);

} // namespace petri
