#pragma once

#include <optional>

#include "petri/view.h"

namespace petri {

/// Reads `#rrggbb` or `#rgb`, in which the `#` may be left out, or one of the names in CSS.
std::optional<Colour> colourNamed(std::string_view text);

} // namespace petri
