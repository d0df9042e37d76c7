#include "formats/notes.h"

#include <algorithm>
#include <fmt/format.h>
#include <ostream>

#include "rule/notation.h"
#include "rule/rule_file.h"

namespace petri {
namespace {

Point readPoint(const Source& in, std::string_view text, int dimensions) {
  const std::vector<std::string_view> words = split(text, ',');
  if (static_cast<int>(words.size()) != dimensions) {
    in.fail(text.data(),
            fmt::format("a position needs {} numbers with commas between", dimensions));
  }
  Point point;
  for (int axis = 0; axis < dimensions; ++axis) {
    point[axis] = in.coordinate(words[axis], "a position");
  }
  return point;
}

bool isInteger(std::string_view word) {
  return word.find_first_not_of("+-0123456789") == std::string_view::npos;
}

void addComment(std::string_view text, Pattern& pattern) {
  // Far more than any real file has, but each costs memory.
  constexpr std::size_t maxComments = 1'000'000;
  if (pattern.comments.size() >= maxComments) {
    throw Error(Subject::Pattern, "there are more comment lines than the limit of a million");
  }
  pattern.comments.push_back(printable(text));
}

} // namespace

void readRule(const Source& in, std::string_view text, Pattern& pattern) {
  text = trim(text);
  if (text.empty()) {
    return;
  }
  try {
    const bool isHeld = in.ruleFile && in.ruleFile->text() == trim(splitOnce(text, ':').first);
    const auto [rule, grid] = isHeld
                                  ? withGrid(*in.ruleFile, text)
                                  : parseStoredRule(text, pattern.dimensions, in.options.findRule);
    pattern.rule = rule;
    pattern.grid = grid ? grid : pattern.grid;
  } catch (const Error& error) {
    if (isRuleFileName(error.place().source)) {
      throw; // It is about a rule file.
    }
    const std::size_t part = error.place().source.starts_with("grid") ? text.find(':') + 1 : 0;
    const std::size_t within = part + std::max<std::size_t>(error.place().column, 1) - 1;
    in.fail(text.data() + std::min(within, text.size()),
            fmt::format("in the rule {}: {}", quote(text), error.cause()));
  }
  if (pattern.rule->dimensions() != pattern.dimensions) {
    in.fail(text.data(), fmt::format("{} is not a {}D rule", quote(text), pattern.dimensions));
  }
  warnOfCounts(text, *pattern.rule, pattern.warnings);
}

bool isKnownRule(std::string_view text, int dimensions) {
  try {
    return !trim(text).empty() && parseStoredRule(text, dimensions).rule.isKnown();
  } catch (const Error&) {
    return false;
  }
}

void readGeneration(const Source& in, std::string_view text, Pattern& pattern) {
  std::string digits(text);
  std::erase(digits, ','); // Golly may group them.
  const std::optional<BigInt> generation = BigInt::parse(digits);
  if (!generation) {
    in.fail(text.data(), "a generation must be a whole number, not " + quote(text));
  }
  pattern.generation = *generation;
}

std::pair<std::string, std::string_view> keyAndValue(std::string_view field) {
  const auto [key, value] = splitOnce(field, '=');
  return {lower(trim(key)), trim(value.substr(0, value.find_last_not_of(',') + 1))};
}

void readPlacement(const Source& in, std::string_view field, Pattern& pattern) {
  const auto [key, value] = keyAndValue(field);
  if (key == "pos") {
    pattern.position = readPoint(in, value, pattern.dimensions);
  } else if (key == "gen") {
    readGeneration(in, value, pattern);
  }
}

void readHashLine(const Source& in, std::string_view line, Pattern& pattern) {
  if (startsLike(line, "#cxrle")) {
    for (const std::string_view field : splitFields(line)) {
      readPlacement(in, field, pattern);
    }
    return;
  }
  // "#Note" is a comment, not the name "ote".
  const bool hasKind =
      line.size() > 1 && isLetter(line[1]) && (line.size() == 2 || !isLetter(line[2]));
  const char kind = hasKind ? lower(line[1]) : 'c';
  const std::string_view text = trim(line.substr(hasKind || line.starts_with("#C") ? 2 : 1));
  const std::vector<std::string_view> words = splitWords(text.substr(0, 200));
  const bool isPosition = words.size() == 2 && isInteger(words[0]) && isInteger(words[1]);
  if (kind == 'n' && pattern.name.empty()) {
    pattern.name = printable(text);
  } else if (kind == 'o' && pattern.author.empty()) {
    pattern.author = printable(text);
  } else if ((kind == 'p' || kind == 'r') && isPosition) {
    pattern.position = {in.coordinate(words[0], "x"), in.coordinate(words[1], "y")};
  } else if (kind == 'r') {
    readRule(in, text, pattern);
  } else {
    addComment(text, pattern);
  }
}

void readLabelledComment(std::string_view text, Pattern& pattern) {
  text = trim(text);
  const auto [label, value] = splitOnce(text, ':');
  const std::string key = label.size() < text.size() ? lower(trim(label)) : "";
  if (key == "name" && pattern.name.empty()) {
    pattern.name = printable(trim(value));
  } else if (key == "author" && pattern.author.empty()) {
    pattern.author = printable(trim(value));
  } else {
    addComment(text, pattern);
  }
}

std::string ruleTextOf(const Pattern& pattern) {
  return pattern.rule.value_or(defaultRule(pattern.dimensions)).text() +
         pattern.grid.value_or(Grid()).suffix();
}

void writeNotes(std::ostream& out, const Pattern& pattern, std::string_view name,
                std::string_view author, std::string_view comment) {
  if (!pattern.name.empty()) {
    out << name << printable(pattern.name) << '\n';
  }
  if (!pattern.author.empty()) {
    out << author << printable(pattern.author) << '\n';
  }
  for (const std::string& text : pattern.comments) {
    out << trim(std::string(comment) + printable(text)) << '\n';
  }
}

} // namespace petri
