#include "rule/rule_file.h"

#include <algorithm>
#include <fmt/format.h>
#include <fstream>
#include <map>

#include "base/text.h"
#include "rule/file_sections.h"
#include "rule/notation.h"

namespace petri {
namespace {

constexpr std::size_t largestRuleFile = 64 << 20;
constexpr std::array<std::string_view, 3> ruleEndings{".rule", ".table", ".tree"};

/// It can name no other folder, and is safe in a pattern's header.
bool isRuleName(std::string_view name) {
  return !name.empty() && name.size() <= 200 && name[0] != '.' &&
         std::all_of(name.begin(), name.end(), [](char c) {
           return isLetter(c) || isDigit(c) ||
                  std::string_view("-_+.").find(c) != std::string::npos;
         });
}

/// Golly's older `.table` and `.tree` files hold one section with no heading, and take their name
/// from the file's. These are the headings that they lack.
std::vector<std::string> impliedHeadings(std::string_view text, std::string_view path) {
  const std::string_view file = path.substr(path.rfind('/') + 1);
  const std::string_view name = file.substr(0, file.rfind('.'));
  const std::string ending = lower(file.substr(name.size()));
  if ((ending != ".table" && ending != ".tree") || text.find("@RULE") != text.npos) {
    return {};
  }
  return {"@RULE " + std::string(name), ending == ".table" ? "@TABLE" : "@TREE"};
}

/// The file's sections in order, after any that the headings imply.
std::vector<Section> sectionsOf(const std::vector<std::string>& headings, std::string_view text,
                                const Place& place) {
  std::vector<Section> sections;
  sections.reserve(headings.size());
  for (const std::string& heading : headings) {
    sections.push_back({{heading, &place.source, 0}});
  }
  text.remove_prefix(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
  for (std::size_t number = std::max<std::size_t>(place.line, 1); !text.empty(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = trim(splitOnce(text.substr(0, end), '#').first);
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
    if (line.starts_with('@')) {
      sections.emplace_back();
    }
    if (!line.empty() && !sections.empty()) {
      sections.back().push_back({line, &place.source, number});
    }
  }
  return sections;
}

Transitions::Colours readColours(const Section& section, int states) {
  Transitions::Colours colours(states);
  for (const RuleLine& line : std::span(section).subspan(1)) {
    std::vector<int> numbers;
    for (const std::string_view word : splitWords(line.text)) {
      const std::optional<std::uint8_t> number = parseInteger<std::uint8_t>(word);
      if (!number || numbers.size() == 6) {
        break;
      }
      numbers.push_back(*number);
    }
    const auto mixed = [&](int from, int to, double share) {
      std::uint32_t code = 0;
      for (int part = 0; part < 3; ++part) {
        code = code << 8 |
               static_cast<int>(numbers[from + part] * (1 - share) + numbers[to + part] * share);
      }
      return code;
    };
    for (int state = 1; numbers.size() == 6 && state < states; ++state) {
      colours[state] = mixed(0, 3, (state - 1.0) / std::max(states - 2, 1));
    }
    // A state, and its red, green and blue.
    if ((numbers.size() == 4 || numbers.size() == 5) && numbers[0] < states) {
      colours[numbers[0]] = mixed(1, 1, 0);
    }
  }
  return colours;
}

} // namespace

int RuleLine::integer(std::string_view word, std::string_view what, int min, int max) const {
  const std::optional<int> value = parseInteger<int>(trim(word));
  if (!value || *value < min || *value > max) {
    fail(fmt::format("{} must be from {} to {}, not {}", what, min, max, quote(trim(word))));
  }
  return *value;
}

std::vector<std::string_view> wordsBetween(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (std::size_t at = text.find_first_not_of(separators); at != text.npos;
       at = text.find_first_not_of(separators, at + words.back().size())) {
    words.push_back(text.substr(at, text.find_first_of(separators, at) - at));
  }
  return words;
}

Rule Rule::fromFile(std::string_view text, const Place& place) {
  if (text.size() > largestRuleFile) {
    throw Error(Subject::Rule, "it is beyond the limit of 64 MiB for a rule file", place);
  }
  const std::vector<std::string> implied = impliedHeadings(text, place.source);
  const std::vector<Section> sections = sectionsOf(implied, text, place);
  const auto find = [&](std::initializer_list<std::string_view> headings) {
    return std::find_if(sections.begin(), sections.end(), [&](const Section& section) {
      return std::count(headings.begin(), headings.end(), splitWords(section[0].text)[0]) > 0;
    });
  };
  if (sections.empty() || find({"@RULE"}) != sections.begin()) {
    throw Error(Subject::Rule, "a rule file starts with @RULE and its name", place);
  }
  const RuleLine& heading = sections[0][0];
  const std::string_view name = trim(heading.text.substr(5));
  if (!isRuleName(name)) {
    heading.fail("a rule's name is of letters, digits, - _ + and dots, not " + quote(name));
  }
  const auto body = find({"@TABLE", "@TREE"});
  if (body == sections.end()) {
    heading.fail("this rule has no @TABLE or @TREE");
  }
  const std::shared_ptr<Transitions> rule =
      body->front().text.starts_with("@TABLE") ? readTable(*body) : readTree(*body);
  rule->name = name;
  rule->file = fmt::format("@RULE {}\n", name);
  const auto colours = find({"@COLORS"});
  for (const auto kept : {body, colours}) {
    for (std::size_t line = 0; kept != sections.end() && line < kept->size(); ++line) {
      rule->file += printable((*kept)[line].text) + '\n';
    }
  }
  if (colours != sections.end()) {
    rule->colours = readColours(*colours, rule->states);
  }
  return RuleParts::of(rule);
}

bool isRuleFileName(std::string_view fileName) {
  return std::any_of(ruleEndings.begin(), ruleEndings.end(),
                     [&](std::string_view ending) { return lower(fileName).ends_with(ending); });
}

bool startsRuleFile(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n\xef\xbb\xbf");
  return first != text.npos && text.substr(first).starts_with("@RULE");
}

std::optional<Rule> ruleAmongFiles(std::string_view name, const FileFinder& find) {
  if (!isRuleName(name)) {
    return std::nullopt;
  }
  for (const std::string_view ending : ruleEndings) {
    Place place;
    const std::optional<std::string> text = find(fmt::format("{}{}", name, ending), place);
    // Golly also keeps files that only give colours to a rule that it knows.
    if (!text || (ending == ".rule" && isBuiltInName(name) && text->find("@TABLE") == text->npos &&
                  text->find("@TREE") == text->npos)) {
      continue;
    }
    Rule rule = Rule::fromFile(*text, place);
    if (rule.text() != name) {
      throw Error(Subject::Rule, "the name after @RULE must be the file's own", place);
    }
    return rule;
  }
  return std::nullopt;
}

std::optional<Rule> Rule::fromFolders(std::string_view name,
                                      const std::vector<std::string>& folders) {
  for (const std::string& folder : folders) {
    const auto read = [&](const std::string& fileName, Place& place) -> std::optional<std::string> {
      place.source = fmt::format("{}/{}", folder, fileName);
      std::ifstream file(place.source, std::ios::binary);
      if (!file.is_open()) {
        return std::nullopt;
      }
      std::string text;
      for (std::string chunk(1 << 16, '\0'); file && text.size() <= largestRuleFile;) {
        text.append(chunk, 0, file.read(chunk.data(), std::ssize(chunk)).gcount());
      }
      return text;
    };
    if (std::optional<Rule> rule = ruleAmongFiles(name, read)) {
      return rule;
    }
  }
  return std::nullopt;
}

} // namespace petri
