#pragma once

// The form of a checkpoint: a line with its kind and version, lines of words, and a last line with
// the hash of all those, by which damage shows.

#include <string>
#include <vector>

namespace petri {

/// `kind` is `census` or `sweep`.
std::string sealedText(std::string_view kind, const std::string& lines, int version = 1);
/// Its lines between the first and the last. Throws unless it is whole, of that kind, and of no
/// later version.
std::vector<std::string_view> unsealedLines(std::string_view kind, std::string_view text,
                                            const std::string& source, int latest = 1);
/// Throws unless a checkpoint's lines start with these, which say what was asked for.
void requireSameTerms(std::string_view kind, const std::vector<std::string_view>& lines,
                      const std::string& terms, const std::string& source);

} // namespace petri
