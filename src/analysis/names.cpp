#include "analysis/names.h"

#include "analysis/catagolue_codes.h"
#include "base/text.h"
#include "formats/formats.h"
#include "petri/library.h"

namespace petri {
namespace {

constexpr auto nameLists = std::to_array<std::string_view>({
#include "names.inc" // Made by CMake from patterns/names.list.
});
constexpr std::string_view uncodedPrefix = "xp0_";

/// A title as it is written within a sentence.
std::string inSentence(const BuiltIn& entry) {
  std::string name(entry.title);
  const std::string_view word = splitOnce(entry.title, ' ').first;
  const bool isProper = word.find('\'') != word.npos || entry.discoverer.find(word) != word.npos ||
                        name.substr(1) != lower(name.substr(1)) || name[1] == '-' ||
                        !isLetter(name[0]);
  name[0] = isProper ? name[0] : lower(name[0]);
  return name;
}

const std::map<std::string_view, std::string_view>& listedNames() {
  static const std::map<std::string_view, std::string_view> all = [] {
    std::map<std::string_view, std::string_view> names{
        {"zz_EXPLOSIVE", "soups that exploded"},
        {"zz_LINEAR", "soups that grow steadily"},
        {"PATHOLOGICAL", "soups that never settled"}};
    for (const std::string_view line : split(nameLists[0], '\n')) {
      if (const auto [code, name] = splitOnce(line, ' '); isApgcode(code)) {
        names.emplace(code, name);
      }
    }
    return names;
  }();
  return all;
}

struct UncodedPattern {
  std::string name;
  Rule rule;
  Shape cells;
};

/// Reading them takes far longer than most identifying.
const std::vector<UncodedPattern>& uncodedPatterns() {
  static const std::vector<UncodedPattern> all = [] {
    std::vector<UncodedPattern> patterns;
    for (const BuiltIn& entry : builtInPatterns()) {
      if (entry.apgcode.empty() && !entry.behaviour.starts_with("scene")) {
        patterns.push_back({inSentence(entry), Rule::parse(entry.rule),
                            centredShapeOf(*builtInPattern(entry.name).cells)});
      }
    }
    for (const auto& [code, name] : listedNames()) {
      if (code.starts_with(uncodedPrefix)) {
        patterns.push_back(
            {std::string(name), Rule(), centredShapeOf(*builtInPattern(code).cells)});
      }
    }
    return patterns;
  }();
  return all;
}

} // namespace

std::string commonName(std::string_view apgcode, const Rule& rule) {
  for (const BuiltIn& entry : builtInPatterns()) {
    // Life's names are used in every 2D rule. In 3D one shape moves in too many ways for that.
    if (entry.apgcode == apgcode &&
        (rule.dimensions() == 2 || apgcode[1] == 's' || Rule::parse(entry.rule) == rule)) {
      return inSentence(entry);
    }
  }
  const auto [prefix, size] = splitOnce(apgcode, '_');
  if (prefix == "methuselah" || prefix == "messless" || prefix == "megasized") {
    const std::string least =
        std::string(size.substr(0, size.size() - 1)) + (size.ends_with('k') ? "000" : "00");
    return prefix == "megasized"  ? "soups that left some " + least + " cells"
           : prefix == "messless" ? "soups that died after some " + least + " generations"
                                  : "soups that lived some " + least + " generations";
  }
  const auto listed = listedNames().find(apgcode);
  return listed != listedNames().end() ? std::string(listed->second) : "";
}

std::vector<Find> findsOf(const std::map<std::string, std::uint64_t>& counts, const Rule& rule) {
  std::vector<Find> finds;
  finds.reserve(counts.size());
  for (const auto& [code, count] : counts) {
    finds.push_back({.apgcode = code,
                     .name = commonName(code, rule),
                     .count = count,
                     .catagolueCode = catagolueCodeIfOther(code, rule)});
  }
  sortCommonestFirst(finds);
  return finds;
}

std::string commonName(ShapeView cells, std::int64_t generations, Classifier& classifier) {
  constexpr std::size_t maxCells = 500;
  const auto spelling = [&](ShapeView shape) {
    return apgcodeOf({runsOf(shape)}, 1, false, classifier.symmetries(),
                     classifier.rule().dimensions());
  };
  const auto isSame = [&](ShapeView known) {
    return known.size() == cells.size() && spelling(known) == spelling(cells);
  };
  for (const auto& [name, rule, known] : uncodedPatterns()) {
    if (isSame(known) && rule == classifier.rule()) {
      return name;
    }
  }
  Shape now;
  for (const auto& [name, rule, known] : uncodedPatterns()) {
    // The library's small patterns are methuselahs, or only lead to a gun or a puffer at last.
    constexpr std::size_t minCells = 20;
    if (generations == 1 || cells.size() > maxCells || known.size() < minCells ||
        rule != classifier.rule()) {
      continue;
    }
    classifier.load(known);
    for (std::int64_t generation = 1; generation < generations; ++generation) {
      classifier.universe().step();
      if (classifier.universe().population() == std::ssize(cells) &&
          classifier.universe().read(now) && isSame(now)) {
        return name;
      }
    }
  }
  return "";
}

} // namespace petri
