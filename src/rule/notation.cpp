#include "rule/notation.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>

#include "rule/names.h"

namespace petri {
namespace {

/// The first to recognise a text reads it.
constexpr std::array notations{
    &alternatingNotation, &historyNotation, &machineNotation,  &busyBoxesNotation,
    &blockNotation,       &wolframNotation, &mcellNotation,    &lifelibNotation,
    &wideNotation,        &evansNotation,   &baysNotation,     &golly3dNotation,
    &softologyNotation,   &lists3dNotation, &lifeLikeNotation, &mapNotation};

/// Of a text that is no rule that Petri knows: whether it could be the name of a rule file. A slip
/// in B3S23 is better reported than taken for one.
bool couldBeName(std::string_view text) {
  constexpr std::size_t maxLength = 100'000;
  const bool isLikeCounts =
      text.size() > 1 && (text[0] == 'b' || text[0] == 's') && isDigit(text[1]);
  const bool hasWords =
      std::any_of(text.begin(), text.end(), isLetter) || text.find_first_of("-_") != text.npos;
  const bool isPlain = std::all_of(text.begin(), text.end(), [](char c) {
    return isLetter(c) || isDigit(c) ||
           std::string_view("-_+.'& ").find(c) != std::string_view::npos;
  });
  return hasWords && isPlain && !isLikeCounts && !text.starts_with("3d") &&
         text.size() <= maxLength && !machineNotation.recognises(text, 2);
}

[[noreturn]] void failUnknown(std::string_view text) {
  const std::string near = suggestion(text, allRuleNames());
  throw Error(Subject::Rule, "unknown rule " + quote(text) +
                                 (near.empty() ? "; rules look like B3/S23, 345/2/4, 4555 or "
                                                 "HighLife, or are the names of .rule files"
                                               : near));
}

} // namespace

Rule Rule::parse(std::string_view text, int dimensions) {
  text = trim(text);
  if (const std::optional<std::string_view> named = notationNamed(text)) {
    text = *named;
    dimensions = 2; // A name means the same on any grid.
  }
  const std::string lowered = lower(text);
  if (dimensions == 3 && lowered.starts_with('r') && lowered.find('|') == lowered.npos &&
      wideNotation.recognises(lowered, 3)) {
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
  if (spelling_) {
    return *spelling_;
  }
  if (const Transitions* transitions = RuleParts::transitions(*this)) {
    return transitions->name;
  }
  // The first that can spell a rule is canonical.
  for (const Notation* notation :
       {&golly3dNotation, &softologyNotation, &lifeLikeNotation, &wolframNotation, &mapNotation}) {
    if (auto text = notation->write(*this)) {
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
  const std::optional<std::string_view> flat =
      dimensions == 2 ? notationNamed(std::string(name) + " 2D") : std::nullopt;
  Rule rule;
  try {
    rule = Rule::parse(flat.value_or(name), dimensions);
  } catch (const Error&) {
    if (couldBeName(lower(name))) {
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
  return notationNamed(name) || notationNamed(std::string(name) + " 2D");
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
