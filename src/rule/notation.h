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

extern const Notation alternatingNotation;
extern const Notation historyNotation;
extern const Notation blockNotation;
extern const Notation busyBoxesNotation;
extern const Notation mcellNotation;
extern const Notation lifelibNotation;
extern const Notation machineNotation;
extern const Notation wideNotation;
extern const Notation evansNotation;
extern const Notation baysNotation;
extern const Notation golly3dNotation;
extern const Notation softologyNotation;
extern const Notation lists3dNotation;
extern const Notation wolframNotation;
extern const Notation mapNotation;
extern const Notation lifeLikeNotation;

/// Takes the rest of the text.
inline std::string_view takeRest(Scanner& in) {
  const std::string_view rest = in.rest();
  while (!in.atEnd()) {
    in.take();
  }
  return rest;
}

constexpr int hexValueOf(char digit) {
  return isDigit(digit) ? digit - '0' : lower(digit) - 'a' + 10;
}

/// Takes hexadecimal digits, up to that many, and gives them in lower case.
inline std::string hexDigitsOf(Scanner& in, std::size_t max = std::string::npos) {
  std::string digits;
  while (digits.size() < max && (isDigit(in.peek()) || (in.peek() >= 'a' && in.peek() <= 'f'))) {
    digits += lower(in.take());
  }
  return digits;
}

/// The simplest form of a wide rule, which at range 1 may be a near one.
Rule simplest(WideRule rule);

inline int readStates(Scanner& in) {
  return static_cast<int>(in.number("the number of states", 2, Rule::maxStates));
}

/// In MCell's notations, 0, 1 and 2 all mean two.
inline int readStatesOrZero(Scanner& in) {
  return std::max(static_cast<int>(in.number("the number of states", 0, Rule::maxStates)), 2);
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

/// The finder is asked first, so that a user's own file comes before a built-in name.
RuleAndGrid parseRuleAndGrid(std::string_view text, int dimensions, const RuleFinder& find = {});

/// The same for the rule of a pattern file. What may be the name of a rule file gives
/// `RuleParts::unknown`, and its file is not sought until it is needed.
RuleAndGrid parseStoredRule(std::string_view text, int dimensions, const RuleFinder& find = {});

/// Whether the name, with no rule file beside it, would stand for one of Petri's own rules.
bool isBuiltInName(std::string_view name);

/// `B3/S23` counts to twenty-three in 3D, which is seldom meant. Gives both meanings of such a
/// text, given the rule that it was read as.
std::optional<std::string> doubtAboutCounts(std::string_view text, const Rule& rule);
void warnOfCounts(std::string_view text, const Rule& rule, std::vector<std::string>& warnings);

inline Rule defaultRule(int dimensions) { return dimensions == 3 ? Rule::parse("4555") : Rule(); }

} // namespace petri
