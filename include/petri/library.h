#pragma once

#include <span>
#include <string_view>

#include "petri/pattern.h"

namespace petri {

/// An entry in the library of patterns.
struct BuiltIn {
  std::string_view name;
  std::string_view title;
  std::string_view discoverer;
  std::string_view description;
  /// Such as `spaceship, period 4, moves 1,1`.
  std::string_view behaviour;
  std::string_view rule;
  /// Empty unless the pattern is periodic.
  std::string_view apgcode;
};

/// The whole library.
std::span<const BuiltIn> builtInPatterns();
/// Whether a text is for `builtInPattern`, and does not look like a file's path.
bool isPatternName(std::string_view text);
/// The pattern of that name, apgcode, census sample or address on Catagolue, or for `text:HELLO`
/// those words in cells. Throws, with a suggestion where one is near, if there is none.
Pattern builtInPattern(std::string_view name);

} // namespace petri
