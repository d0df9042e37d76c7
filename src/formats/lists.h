#pragma once

#include <optional>

#include "formats/source.h"

namespace petri {

/// Stands in an unfolded text before the first row of each further layer.
inline constexpr char layerEnd = '\f';

/// Turns lists in brackets, as JSON, Python, C and MATLAB have them, into lines: one for each
/// innermost list. Every character keeps its offset. Nothing if the text has no such list.
std::optional<std::string> unfoldLists(const Source& in, std::vector<std::string>& warnings);

} // namespace petri
