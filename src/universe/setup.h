#pragma once

#include "petri/universe.h"

namespace petri {

/// A `Setup` with every default filled in and everything checked.
struct ResolvedSetup {
  explicit ResolvedSetup(const Setup& setup);

  /// The pattern's cells, less any that lie outside its own grid, of which it warns.
  std::shared_ptr<const Cells> cellsOnGrid(const Pattern& pattern,
                                           std::vector<std::string>& warnings) const;

  Rule rule;
  Grid grid;
  /// Where the origin of the pattern's cells goes.
  Point offset;
  std::optional<Soup> soup;
  Box soupBox;
  std::optional<Noise> noise;
};

/// Reads `0.25` or `25%`. `what` names it in an error.
double readChance(std::string_view text, const char* what, Subject subject = Subject::Other);
/// Whether the text of a size asks for unbounded space.
bool isInfinite(std::string_view size);
void requireState(const Rule& rule, State state);
void requireSameDimensions(const Rule& rule, const Grid& grid);

} // namespace petri
