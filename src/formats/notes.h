#pragma once

// What the formats say about a pattern apart from its cells.

#include <iosfwd>

#include "formats/source.h"
#include "petri/pattern.h"

namespace petri {

/// A rule that Petri lacks is kept by name; a malformed one is an error.
void readRule(const Source& in, std::string_view text, Pattern& pattern);
/// Whether Petri itself can run it.
bool isKnownRule(std::string_view text, int dimensions);
void readGeneration(const Source& in, std::string_view text, Pattern& pattern);
/// The key is in lower case.
std::pair<std::string, std::string_view> keyAndValue(std::string_view field);
/// Reads `Pos=x,y` or `Gen=n`, and ignores any other key.
void readPlacement(const Source& in, std::string_view field, Pattern& pattern);
/// A line that starts with `#`, as RLE has them.
void readHashLine(const Source& in, std::string_view line, Pattern& pattern);
/// A comment that may be `Name: ...` or `Author: ...`.
void readLabelledComment(std::string_view text, Pattern& pattern);

/// With the grid's suffix.
std::string ruleTextOf(const Pattern& pattern);
/// Writes name, author and comments, each on a line with that prefix.
void writeNotes(std::ostream& out, const Pattern& pattern, std::string_view name,
                std::string_view author, std::string_view comment);

} // namespace petri
