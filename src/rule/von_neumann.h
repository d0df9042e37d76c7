#pragma once

#include "petri/rule.h"

namespace petri {

/// Whether a `nameKey` is that of `JvN29`, `Nobili32` or `Hutton32`.
bool isVonNeumannRule(std::string_view key);
Rule vonNeumannRule(std::string_view key);

} // namespace petri
