#include "rule/notation.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>

#include "rule/other_families.h"

namespace petri {
namespace {

/// The first to recognise a text reads it, and the first that can spell a rule is canonical.
constexpr std::array notations{&historyNotation,   &machineNotation, &wideNotation,
                               &evansNotation,     &baysNotation,    &golly3dNotation,
                               &softologyNotation, &lists3dNotation, &lifeLikeNotation,
                               &wolframNotation,   &mapNotation};

/// Names that files use for rules, besides those that Petri offers.
constexpr std::array otherNames{NamedRule{"Conway's Life", "B3/S23"},
                                NamedRule{"History", "LifeHistory"},
                                NamedRule{"LeapLife", "B2n3/S23-q"}};

const NamedRule* findName(std::string_view text) {
  if (text.find('/') != std::string_view::npos) {
    return nullptr;
  }
  const std::string key = nameKey(text);
  for (const std::span<const NamedRule> list : {namedRules(), {otherNames}}) {
    for (const NamedRule& named : list) {
      if (nameKey(named.name) == key) {
        return &named;
      }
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
  throw Error(Subject::Rule, "unknown rule " + quote(text) +
                                 (near.empty() ? "; rules look like B3/S23, 345/2/4, 4555 or "
                                                 "HighLife, or are the names of .rule files"
                                               : near));
}

} // namespace

Rule Rule::parse(std::string_view text, int dimensions) {
  text = trim(text);
  if (const NamedRule* named = findName(text)) {
    text = named->notation;
    dimensions = 2; // A name means the same on any grid.
  }
  const std::string lowered = lower(text);
  if (dimensions == 3 && lowered.starts_with('r') && wideNotation.recognises(lowered, 3)) {
    return parse("3D" + std::string(text));
  }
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
  if (const auto* unknown = std::get_if<Unknown>(&definition_)) {
    return unknown->name;
  }
  if (const WideRule* wide = RuleParts::wide(*this)) {
    return wide->text;
  }
  if (const Transitions* transitions = RuleParts::transitions(*this)) {
    return transitions->name;
  }
  for (const Notation* notation : notations) {
    if (auto text = notation->write != nullptr ? notation->write(*this) : std::nullopt) {
      return *text;
    }
  }
  throw std::logic_error("no notation can spell this rule");
}

RuleAndGrid withGrid(const Rule& rule, std::string_view text) {
  const auto [name, suffix] = splitOnce(text, ':');
  if (name.size() == text.size()) {
    return {rule, std::nullopt};
  }
  if (rule.dimensions() == 3) {
    Scanner(text, Subject::Rule, "rule")
        .failAt(name.size(), "a 3D rule takes no grid suffix; give a size instead");
  }
  return {rule, Grid::parseSuffix(suffix)};
}

RuleAndGrid parseStoredRule(std::string_view text, int dimensions, const RuleFinder& find) {
  const std::string_view name = trim(splitOnce(text, ':').first);
  // Some names stand for one rule in 2D and another in 3D.
  const NamedRule* flat = dimensions == 2 ? findName(std::string(name) + " 2D") : nullptr;
  Rule rule;
  try {
    rule = Rule::parse(flat != nullptr ? flat->notation : name, dimensions);
  } catch (const Error&) {
    if (isOfAnotherFamily(name, dimensions)) {
      return withGrid(RuleParts::unknown(name, dimensions), text);
    }
    return parseRuleAndGrid(text, dimensions, find);
  }
  return withGrid(find && dimensions == 2 ? find(name).value_or(rule) : rule, text);
}

RuleAndGrid parseRuleAndGrid(std::string_view text, int dimensions, const RuleFinder& find) {
  const std::string_view name = trim(splitOnce(text, ':').first);
  const std::optional<Rule> filed = find && dimensions == 2 ? find(name) : std::nullopt;
  return withGrid(filed ? *filed : Rule::parse(name, dimensions), text);
}

bool isBuiltInName(std::string_view name) {
  return findName(name) != nullptr || findName(std::string(name) + " 2D") != nullptr;
}

std::optional<std::string> doubtAboutCounts(std::string_view text, const Rule& rule) {
  if (rule.dimensions() != 3 || !rule.isTotalistic()) {
    return std::nullopt;
  }
  Rule flat;
  try {
    flat = Rule::parse(text, 2);
  } catch (const Error&) {
    return std::nullopt;
  }
  if (flat.dimensions() != 2 || !flat.isTotalistic() ||
      (flat.birth() == rule.birth() && flat.survival() == rule.survival())) {
    return std::nullopt;
  }
  const Rule byDigits =
      Rule::fromCounts(flat.birth(), flat.survival(), 3, rule.neighbourhood(), rule.states());
  return fmt::format("in 3D, {} could mean {} or {}, as each digit or each whole number is a count",
                     quote(trim(text)), byDigits.text(), rule.text());
}

void warnOfCounts(std::string_view text, const Rule& rule, std::vector<std::string>& warnings) {
  if (const std::optional<std::string> doubt = doubtAboutCounts(text, rule)) {
    warnings.push_back(*doubt + "; it is read as the second, so write the one that you mean");
  }
}

} // namespace petri
