#pragma once

#include <iosfwd>

#include "formats/source.h"
#include "petri/pattern.h"

namespace petri {

/// MCell's items stand on `#L` lines, have other prefixes for high states, and no end mark.
enum class Dialect { Rle, Mcell };

/// Reads the items that RLE and RLE3 share, up to the `!`, into the pattern's cells. The pattern's
/// dimensions and rule say which items are allowed.
void readItems(Source& in, Pattern& pattern, Dialect dialect);

/// Writes the cells, counted from `origin`, and the `!`.
void writeItems(std::ostream& out, const Cells& cells, Point origin, bool twoStates);

} // namespace petri
