#pragma once

// Readers pass over prose. These make sure that they never pass over cells in silence.

#include "formats/source.h"

namespace petri {

/// Whether a line is a row of characters, a row of numbers, RLE items or a code.
bool couldBeCells(std::string_view line);

/// Looks at the text before the cells' start, and after what has been read.
void warnOfSkippedCells(const Source& in, Pattern& pattern);

/// For a file that is no table of numbers.
void warnOfUnusedFormat(const Source& in, Pattern& pattern);

} // namespace petri
