#include "analysis/sweep_lists.h"

#include <cmath>

#include "base/text.h"
#include "universe/setup.h"

namespace petri {

void refuseManyRuns() {
  throw Error(Subject::Other,
              "a sweep has up to 2^22 runs, and 100,000 pairs of a rule and a size");
}

std::vector<std::string_view> itemsIn(const std::vector<std::string>& lists) {
  std::vector<std::string_view> items;
  for (const std::string& list : lists) {
    for (const std::string_view item : split(list, ',')) {
      items.push_back(trim(item));
    }
  }
  return items;
}

std::vector<double> chancesIn(const std::vector<std::string>& lists, const char* what) {
  constexpr double precision = 1e12;
  std::vector<double> chances;
  for (const std::string_view item : itemsIn(lists)) {
    const std::vector<std::string_view> parts = split(item, ':');
    if (parts.size() <= 1) {
      chances.push_back(readChance(item, what));
      continue;
    }
    const double first = readChance(parts[0], what);
    const double last = readChance(parts[1], what);
    const double step = parts.size() == 3 ? readChance(parts[2], "a range's step") : 0;
    if (step == 0 || last < first) {
      throw Error(Subject::Other,
                  "a range is FIRST:LAST:STEP and rises, such as 0.1:0.9:0.1, not " + quote(item));
    }
    // Rounding gives 0.3 and not 0.30000000000000004, and keeps a last value that is just reached.
    const double steps = std::floor((last - first) / step + 1e-9);
    if (steps + static_cast<double>(chances.size()) > maxRuns) {
      refuseManyRuns();
    }
    for (int index = 0; index <= steps; ++index) {
      chances.push_back(std::min(std::round((first + index * step) * precision) / precision, last));
    }
  }
  return chances;
}

std::vector<std::string> listedRules(const std::vector<std::string>& texts,
                                     const RuleFinder& findRule) {
  // A rule may have commas of its own, so each is the longest run of items that is one.
  constexpr std::ptrdiff_t maxItemsInRule = 64;
  const auto isRule = [&](const std::string& text) {
    try {
      return Setup::parse({.rule = text, .findRule = findRule}).rule.has_value();
    } catch (const Error&) {
      return false;
    }
  };
  std::vector<std::string> rules;
  for (const std::string& text : texts) {
    if (isRule(text) || text.empty()) {
      rules.push_back(text);
      continue;
    }
    const std::vector<std::string_view> items = split(text, ',');
    for (auto first = items.begin(), end = first; first != items.end(); first = end) {
      const auto joinedUpTo = [&](auto stop) { return join({first, stop}, ","); };
      for (end = first + std::min(maxItemsInRule, items.end() - first);
           end > first + 1 && !isRule(joinedUpTo(end));) {
        --end;
      }
      rules.emplace_back(trim(joinedUpTo(end)));
    }
  }
  return rules;
}

} // namespace petri
