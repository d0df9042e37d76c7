#pragma once

#include "petri/universe.h"

namespace petri {

/// A `Setup` with every default filled in and everything checked.
struct ResolvedSetup {
  explicit ResolvedSetup(const Setup& setup);

  Rule rule;
  Grid grid;
  /// Where the origin of the pattern's cells goes.
  Point offset;
  std::optional<Soup> soup;
  Box soupBox;
};

/// Whether the text of a size asks for unbounded space.
bool isInfinite(std::string_view size);
void requireSameDimensions(const Rule& rule, const Grid& grid);

} // namespace petri
