#include <fmt/format.h>
#include <iostream>
#include <nlohmann/json.hpp>

#include "commands.h"

namespace petri::cli {
namespace {

void printJson() {
  auto rules = nlohmann::ordered_json::array();
  for (const NamedRule& named : namedRules()) {
    rules.push_back({{"name", named.name}, {"rule", Rule::parse(named.notation).text()}});
  }
  const nlohmann::ordered_json report{{"version", version()},
                                      {"simd", simdTargets().front()},
                                      {"simdTargets", simdTargets()},
                                      {"threads", availableThreads()},
                                      {"engines", engineNames()},
                                      {"patterns", builtInPatternNames()},
                                      {"rules", rules}};
  std::cout << report << '\n';
}

void printTable() {
  const std::vector<std::string> targets = simdTargets();
  std::cout << fmt::format("Version   {}\nSIMD      {} (of {})\nThreads   {}\nEngines   {}\n",
                           version(), targets.front(), fmt::join(targets, ", "), availableThreads(),
                           fmt::join(engineNames(), ", "));
  std::cout << "\nPatterns\n";
  for (const std::string& name : builtInPatternNames()) {
    const Pattern pattern = builtInPattern(name);
    std::cout << fmt::format("  {:<20}{} ({})\n", name, pattern.name, pattern.author);
  }
  std::cout << "\nRules\n";
  for (const NamedRule& named : namedRules()) {
    const Rule rule = Rule::parse(named.notation);
    std::cout << fmt::format("  {:<20}{}D  {}\n", named.name, rule.dimensions(), rule.text());
  }
}

} // namespace

ExitStatus info(bool json) {
  (json ? printJson : printTable)();
  return Done;
}

} // namespace petri::cli
