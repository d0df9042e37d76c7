// The built-in patterns. patterns/README.md describes the text that they are read from.

#include <map>

#include "formats/catagolue.h"
#include "formats/formats.h"
#include "pattern/lettering.h"
#include "petri/library.h"
#include "petri/universe.h"
#include "universe/census_soups.h"

namespace petri {
namespace {

constexpr auto files = std::to_array<std::string_view>({
#include "library.inc" // Made by CMake from the patterns folder.
});

struct Library {
  using Fields = std::map<std::string_view, std::string_view>;

  Library() {
    for (const std::string_view file : files) {
      for (const std::string_view line : split(file, '\n')) {
        if (line.starts_with('[')) {
          fields.push_back({{"name", line.substr(1, line.size() - 2)}});
        } else if (!line.empty()) {
          const auto [key, value] = splitOnce(line, ':');
          fields.back()[key] = trim(value);
        }
      }
    }
    for (Fields entry : fields) {
      const std::string_view rule = entry.contains("rule") ? entry["rule"] : "B3/S23";
      entries.push_back({entry["name"], entry["title"], entry["by"], entry["says"], entry["is"],
                         rule, entry[isApgcode(entry["cells"]) ? "cells" : "code"]});
    }
  }

  std::vector<Fields> fields;
  std::vector<BuiltIn> entries;
};

const Library& library() {
  static const Library all;
  return all;
}

Pattern build(const BuiltIn& entry, const Library::Fields& fields) {
  const auto field = [&](std::string_view key) {
    return fields.contains(key) ? std::optional(std::string(fields.at(key))) : std::nullopt;
  };
  const Rule rule = Rule::parse(entry.rule);
  Pattern pattern;
  if (const auto cells = field("cells")) {
    const std::string header = rule.dimensions() == 3
                                   ? "3D version=1 grid=infinite\nx=0 y=0 z=0\n"
                                   : "x = 0, y = 0, rule = " + rule.text() + "\n";
    pattern = readPattern(isApgcode(*cells) ? *cells : header + *cells);
  } else {
    const Start start{.rule = rule.text(),
                      .size = field("size"),
                      .fill = field("fill"),
                      .seed = field("seed"),
                      .soupSize = field("soup")};
    pattern = Universe(start, {.threads = 1}).snapshot();
  }
  pattern.rule = rule;
  pattern.name = entry.title;
  pattern.author = entry.discoverer;
  pattern.comments = {std::string(entry.description)};
  return pattern;
}

} // namespace

std::span<const BuiltIn> builtInPatterns() { return library().entries; }

bool isPatternName(std::string_view text) {
  const std::size_t slash = text.find('/');
  const bool isCode =
      (text.find_first_of("xv") == 0 && text.find('_') < slash) || text.starts_with("soup-");
  return text.find_first_of("./") == text.npos || text.starts_with("text:") ||
         (isCode && text.find('.') > slash) || isCatagolueName(text);
}

Pattern builtInPattern(std::string_view name) {
  if (constexpr std::string_view prefix = "text:"; name.starts_with(prefix)) {
    name.remove_prefix(prefix.size());
    return {.cells = letteringOf(name), .name = printable(name)};
  }
  if (isApgcode(name)) {
    return readPattern(name, "apgcode");
  }
  if (isCatagolueName(name)) {
    return readPattern(name, "Catagolue's name");
  }
  if (name.starts_with("soup-") && name.find('/') != name.npos) {
    return readSample(name);
  }
  std::vector<std::string> names;
  for (const BuiltIn& entry : builtInPatterns()) {
    if (nameKey(entry.name) == nameKey(name) || nameKey(entry.title) == nameKey(name)) {
      return build(entry, library().fields[names.size()]);
    }
    names.emplace_back(entry.name);
  }
  throw Error(Subject::Pattern,
              "there is no built-in pattern " + quote(name) + suggestion(name, names));
}

} // namespace petri
