#pragma once

#include "formats/source.h"

namespace petri {

/// The lines that are rows of numbers, or rows under a header that names x and y.
std::int64_t countRowsOfNumbers(std::string_view text);

/// Reads a table of numbers, from the first such line of the text to the last.
Pattern readNumbers(Source& in);

} // namespace petri
