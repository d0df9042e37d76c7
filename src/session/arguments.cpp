#include "session/arguments.h"

#include <fmt/format.h>

#include "base/text.h"

namespace petri::session {

Choices choicesOf(Tag<Axis> /*type*/) { return {"Axis", {"x", "y", "z"}}; }
Choices choicesOf(Tag<Mode> /*type*/) { return {"Mode", {"or", "and", "xor", "subtract", "copy"}}; }
Choices choicesOf(Tag<Look::Colouring> /*type*/) {
  return {"Colouring", {"neighbours", "age", "state", "position"}};
}

int indexAmong(const Choices& choices, std::string_view word) {
  const auto& [type, names] = choices;
  const auto found = std::find(names.begin(), names.end(), lower(word));
  if (found == names.end()) {
    throw Error(Subject::Other, fmt::format("there is no {} {}; choose from {}", lower(type),
                                            quote(word), join({names.begin(), names.end()}, ", ")));
  }
  return static_cast<int>(found - names.begin());
}

std::vector<Rule> rulesIn(const std::vector<std::string>& texts) {
  std::vector<Rule> rules;
  for (const std::string& text : listedRules(texts)) {
    rules.push_back(Rule::parse(text));
  }
  return rules;
}

std::optional<std::string> frameName(std::string_view path, std::int64_t number) {
  const std::size_t start = path.rfind('%');
  const std::size_t end = path.find_first_not_of("0123456789", start + 1);
  constexpr std::size_t maxWidthDigits = 2;
  if (start == path.npos || end == path.npos || path[end] != 'd' ||
      end - start - 1 > maxWidthDigits || !lower(path).ends_with(".png")) {
    return std::nullopt;
  }
  const int width = parseInteger<int>(path.substr(start + 1, end - start - 1)).value_or(0);
  return fmt::format("{}{:0{}}{}", path.substr(0, start), number, std::max(width, 1),
                     path.substr(end + 1));
}

Search::Goal goalNamed(std::string_view name) {
  constexpr std::array<std::string_view, 4> names{"ship", "oscillator", "still-life",
                                                  "predecessor"};
  const auto* const found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) {
    throw Error(Subject::Other,
                "a search is for a ship, oscillator, still-life or predecessor, not " +
                    quote(name));
  }
  return static_cast<Search::Goal>(found - names.begin());
}

Rule ruleToSearch(const std::optional<std::string>& text, const std::optional<Pattern>& pattern,
                  int dimensions) {
  if (!text && pattern && pattern->rule) {
    return *pattern->rule;
  }
  dimensions = pattern ? pattern->dimensions : dimensions;
  return Rule::parse(text.value_or(dimensions == 3 ? "4555" : "Life"), dimensions);
}

} // namespace petri::session
