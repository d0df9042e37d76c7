#include "rule/notation.h"

#include <algorithm>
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

/// Larger than Life, HROT, History, Super, or the name of a rule file.
bool isOfAnotherFamily(std::string_view text) {
  const std::string lowered = lower(text);
  const auto only = [&](std::string_view others) {
    return std::all_of(text.begin(), text.end(), [&](char c) {
      return isLetter(c) || isDigit(c) || others.find(c) != std::string_view::npos;
    });
  };
  if (text.empty() || text.size() > 1000 || findName(text) != nullptr) {
    return false;
  }
  if (lowered.ends_with("history") || lowered.ends_with("super")) {
    return only("/-+=_");
  }
  if (std::count(text.begin(), text.end(), ',') >= 3) {
    return only(",.-@+*#") && isDigit(text[lowered[0] == 'r' ? 1 : 0]) &&
           !lowered.starts_with("3d");
  }
  const auto recognises = [&](const Notation* notation) {
    return notation->recognises(lowered, 2);
  };
  return isLetter(text[0]) && only("-_+.") &&
         std::none_of(notations.begin(), notations.end(), recognises);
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
  if (!isKnown()) {
    return unknownName_;
  }
  for (const Notation* notation : notations) {
    if (auto text = notation->write != nullptr ? notation->write(*this) : std::nullopt) {
      return *text;
    }
  }
  throw std::logic_error("no notation can spell this rule");
}

RuleAndGrid parseStoredRule(std::string_view text, int dimensions) {
  const auto [name, suffix] = splitOnce(text, ':');
  if (dimensions != 2 || !isOfAnotherFamily(trim(name))) {
    return parseRuleAndGrid(text, dimensions);
  }
  return {Rule::unknown(trim(name)),
          name.size() < text.size() ? std::optional(Grid::parseSuffix(suffix)) : std::nullopt};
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
