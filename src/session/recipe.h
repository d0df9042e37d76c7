#pragma once

#include "petri/petri.h"

namespace petri::session {

/// Null unless it is one of `namedRules`.
const NamedRule* presetFor(const Rule& rule);

/// How a session makes its soups.
struct Recipe {
  /// What shows off a rule of `namedRules`, or else the default.
  static Recipe of(const Rule& rule);

  /// Some rules start from a cell or a solid block, which a new seed could not change.
  Recipe withRoomForChance() const;
  Setup setupOn(const Grid& grid, const Rule& rule, std::uint64_t seed) const;

  double fill = 0.5;
  /// Of a soup in the middle. With none, it fills a bounded grid.
  std::optional<Point> size;
};

} // namespace petri::session
