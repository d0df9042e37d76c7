#include "session/arguments.h"

#include <cmath>
#include <fmt/format.h>

#include "analysis/sweep_lists.h"
#include "base/text.h"
#include "formats/formats.h"
#include "rule/notation.h"

namespace petri::session {

Choices choicesOf(Tag<Axis> /*type*/) { return {"Axis", {"x", "y", "z"}}; }
Choices choicesOf(Tag<Mode> /*type*/) { return {"Mode", {"or", "and", "xor", "subtract", "copy"}}; }
Choices choicesOf(Tag<Look::Colouring> /*type*/) {
  return {"Colouring", {"neighbours", "age", "state", "position"}};
}
Choices choicesOf(Tag<Search::Goal> /*type*/) {
  return {"Goal", {"ship", "oscillator", "still-life", "predecessor"}};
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

FileType textType(std::string_view format) {
  const FileType type(format);
  if (codecFor(type).hasSignature != nullptr) {
    throw Error(Subject::Other,
                fmt::format("the {} format is not text, so it can only be saved as a file",
                            type.format.name));
  }
  return type;
}

int percentOf(double fill) {
  const double percent = std::round(100 * fill);
  if (!std::isfinite(fill) || percent < 1 || percent > 99 ||
      std::abs(100 * fill - percent) > 1e-9) {
    throw Error(Subject::Fill,
                "a census's fill is a whole percentage from 1% to 99%, such as 0.3 or 30%");
  }
  return static_cast<int>(percent);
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

Search searchOf(Search sought, const std::optional<std::string>& rule,
                const std::optional<std::string>& box, const std::vector<std::int64_t>& move) {
  const Grid grid = box ? Grid::parseSize(*box) : Grid();
  if (!rule && sought.target && sought.target->rule) {
    sought.rule = *sought.target->rule;
  } else {
    const int likely = sought.target ? sought.target->dimensions
                       : box         ? grid.dimensions()
                                     : (move.size() == 3 ? 3 : 2);
    if (rule && rule->find(':') != std::string::npos) {
      throw Error(Subject::Rule, "a search is in unbounded space, so its rule takes no grid");
    }
    sought.rule = rule ? Rule::parse(*rule, likely) : defaultRule(likely);
  }
  if (const auto doubt = rule ? doubtAboutCounts(*rule, sought.rule) : std::nullopt) {
    throw Error(Subject::Rule, *doubt + "; write the one that you mean");
  }
  const int dimensions = sought.rule.dimensions();
  if (box && (grid.dimensions() != dimensions || !grid.isBounded())) {
    throw Error(Subject::Size,
                fmt::format("the rule is {0}D, so the box needs {0} sides", dimensions));
  }
  if (!move.empty() && std::ssize(move) != dimensions) {
    throw Error(Subject::Size,
                fmt::format("the rule is {0}D, so the move needs {0} numbers", dimensions));
  }
  sought.box = box ? grid.size() : Point{};
  for (int axis = 0; axis < std::ssize(move); ++axis) {
    sought.move[axis] = move[axis];
  }
  return sought;
}

} // namespace petri::session
