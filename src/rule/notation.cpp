#include "rule/notation.h"

#include <array>

namespace petri {
namespace {

/// The first to recognise a text reads it, and the first that can spell a rule is canonical.
constexpr std::array notations{&baysNotation,    &golly3dNotation,  &softologyNotation,
                               &lists3dNotation, &lifeLikeNotation, &wolframNotation,
                               &mapNotation};

const NamedRule* findName(std::string_view text) {
  if (text.find('/') != std::string_view::npos) {
    return nullptr;
  }
  const std::string key = nameKey(text);
  for (const NamedRule& named : namedRules()) {
    if (nameKey(named.name) == key) {
      return &named;
    }
  }
  return nullptr;
}

[[noreturn]] void failUnknown(std::string_view text) {
  std::vector<std::string> names;
  for (const NamedRule& named : namedRules()) {
    names.emplace_back(named.name);
  }
  const std::string near = suggestion(text, names);
  throw Error(Subject::Rule,
              "unknown rule " + quote(text) +
                  (near.empty() ? "; rules look like B3/S23, 345/2/4, 4555 or HighLife" : near));
}

} // namespace

Rule Rule::parse(std::string_view text, int dimensions) {
  text = trim(text);
  if (const NamedRule* named = findName(text)) {
    text = named->notation;
    dimensions = 2; // A name means the same on any grid.
  }
  const std::string lowered = lower(text);
  for (const Notation* notation : notations) {
    if (!text.empty() && notation->recognises(lowered, dimensions)) {
      Scanner in(text, Subject::Rule, "rule");
      const Rule rule = notation->read(in);
      in.expectEnd();
      return rule;
    }
  }
  failUnknown(text);
}

std::string Rule::text() const {
  for (const Notation* notation : notations) {
    if (auto text = notation->write != nullptr ? notation->write(*this) : std::nullopt) {
      return *text;
    }
  }
  throw std::logic_error("no notation can spell this rule");
}

RuleAndGrid parseRuleAndGrid(std::string_view text, int dimensions) {
  const auto [ruleText, suffix] = splitOnce(text, ':');
  RuleAndGrid result{Rule::parse(ruleText, dimensions), std::nullopt};
  if (ruleText.size() < text.size()) {
    if (result.rule.dimensions() == 3) {
      Scanner(text, Subject::Rule, "rule")
          .failAt(ruleText.size(), "a 3D rule takes no grid suffix; give a size instead");
    }
    result.grid = Grid::parseSuffix(suffix);
  }
  return result;
}

} // namespace petri
