#pragma once

#include <string_view>

#include "pattern/run_list.h"

namespace petri {

/// Words in cells, from the origin. A capital is 5 cells by 7, and a newline starts another line.
/// Throws for a character that is not printable ASCII.
std::shared_ptr<RunList> letteringOf(std::string_view text);

} // namespace petri
