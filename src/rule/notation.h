#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/scanner.h"
#include "petri/grid.h"
#include "rule/parts.h"

namespace petri {

/// One family of rule spellings. To add a family, write its file and list it in notation.cpp.
struct Notation {
  /// Whether the text, in lower case, is meant as this notation, even if it has a fault.
  bool (*recognises)(std::string_view text, int dimensions);
  Rule (*read)(Scanner& in);
  /// Nothing if the notation cannot spell the rule. Null if it is never the canonical one.
  std::optional<std::string> (*write)(const Rule& rule);
};

extern const Notation historyNotation;
extern const Notation machineNotation;
extern const Notation wideNotation;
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

/// The rule with the grid of a text's suffix.
RuleAndGrid withGrid(const Rule& rule, std::string_view text);

/// Gives the rule that a file of that name holds, if there is one.
using RuleFinder = std::function<std::optional<Rule>(std::string_view name)>;

/// The finder is asked about a text that is no notation, and about a built-in table.
RuleAndGrid parseRuleAndGrid(std::string_view text, int dimensions, const RuleFinder& find = {});

/// The same, but what may be the name of a rule file, or of a family that Petri lacks, gives
/// `RuleParts::unknown`.
RuleAndGrid parseStoredRule(std::string_view text, int dimensions);

inline Rule defaultRule(int dimensions) { return dimensions == 3 ? Rule::parse("4555") : Rule(); }

} // namespace petri
