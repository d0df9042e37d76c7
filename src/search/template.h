#pragma once

#include <string_view>
#include <vector>

#include "petri/geometry.h"

namespace petri::sat {

struct Template {
  Point size;
  /// The cells that are not free, and whether each is on.
  std::vector<std::pair<Point, bool>> fixed;
};

/// An empty line ends a layer, and a row that is short is dead beyond its end, unless that is `?`.
Template readTemplate(std::string_view text);

} // namespace petri::sat
