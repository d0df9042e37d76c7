#pragma once

#include "formats/source.h"

namespace petri {

/// Reads a table of numbers, from the first such line of the text to the last.
Pattern readNumbers(Source& in);

} // namespace petri
