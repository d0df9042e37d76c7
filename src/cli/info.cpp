#include <fmt/format.h>
#include <iostream>
#include <utility>

#include "commands.h"

namespace petri::cli {
namespace {

void printJson() {
  std::vector<std::string_view> names;
  for (const BuiltIn& entry : builtInPatterns()) {
    names.push_back(entry.name);
  }
  Fields field;
  field("version", version());
  field("simd", simdTargets().front());
  field("simdTargets", simdTargets());
  field("threads", availableThreads());
  field("engines", engineNames());
  field("gpus", gpus());
  field("patterns", std::as_const(names));
  field("library", builtInPatterns());
  field("rules", namedRules());
  std::cout << toJson(field.take());
}

void printTable() {
  const std::vector<std::string> targets = simdTargets();
  std::cout << fmt::format("Version   {}\nSIMD      {} (of {})\nThreads   {}\nEngines   {}\n",
                           version(), targets.front(), joined(targets, ", "), availableThreads(),
                           joined(engineNames(), ", "));
  const std::vector<Gpu> devices = gpus();
  std::cout << (devices.empty() ? "GPUs      none\n" : "\nGPUs\n");
  for (std::size_t index = 0; index < devices.size(); ++index) {
    const Gpu& gpu = devices[index];
    std::cout << fmt::format("  {}  {}: {}, {} MiB{}\n", index, gpu.api, gpu.name, gpu.memory >> 20,
                             gpu.isReal ? "" : " (a CPU)");
  }
  std::cout << "\nPatterns\n";
  for (const BuiltIn& entry : builtInPatterns()) {
    std::cout << fmt::format("  {:<24}{}D  {} ({})\n", entry.name,
                             Rule::parse(entry.rule).dimensions(), entry.behaviour,
                             entry.discoverer);
  }
  std::cout << "\nRules\n";
  for (const NamedRule& named : namedRules()) {
    const Rule rule = Rule::parse(named.notation);
    std::cout << fmt::format("  {:<24}{}D  {}\n", named.name, rule.dimensions(), rule.text());
  }
}

} // namespace

ExitStatus info(bool json) {
  if (json) {
    printJson();
  } else {
    printTable();
  }
  return Done;
}

} // namespace petri::cli
