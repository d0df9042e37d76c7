#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/scanner.h"
#include "petri/grid.h"
#include "petri/rule.h"

namespace petri {

/// One family of rule spellings. To add a family, write its file and list it in notation.cpp.
struct Notation {
  /// Whether the text, in lower case, is meant as this notation, even if it has a fault.
  bool (*recognises)(std::string_view text, int dimensions);
  Rule (*read)(Scanner& in);
  /// Nothing if the notation cannot spell the rule. Null if it is never the canonical one.
  std::optional<std::string> (*write)(const Rule& rule);
};

extern const Notation baysNotation;
extern const Notation golly3dNotation;
extern const Notation softologyNotation;
extern const Notation lists3dNotation;
extern const Notation wolframNotation;
extern const Notation mapNotation;
extern const Notation lifeLikeNotation;

inline int readStates(Scanner& in) {
  return static_cast<int>(in.number("the number of states", 2, Rule::maxStates));
}

/// A rule as files and the command line give it, perhaps with Golly's grid suffix.
struct RuleAndGrid {
  Rule rule;
  std::optional<Grid> grid;
};

RuleAndGrid parseRuleAndGrid(std::string_view text, int dimensions);

/// The same, but a well-formed rule of a family that Petri lacks gives `Rule::unknown`.
RuleAndGrid parseStoredRule(std::string_view text, int dimensions);

inline Rule defaultRule(int dimensions) { return dimensions == 3 ? Rule::parse("4555") : Rule(); }

} // namespace petri
