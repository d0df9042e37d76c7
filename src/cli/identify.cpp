#include <fmt/format.h>
#include <iostream>

#include "commands.h"
#include "input.h"

namespace petri::cli {

ExitStatus identify(const IdentifyOptions& options) {
  const BigInt generations = readCount(options.generations, "--gens", 1);
  Pattern pattern = loadPattern(options.pattern, 0);
  if (options.rule) {
    pattern.rule =
        Rule::parse(options.rule->substr(0, options.rule->find(':')), pattern.dimensions);
  }
  const Identity identity = petri::identify(pattern, generations.toInt64().value_or(0));
  if (options.json) {
    std::cout << toJson(session::toValue(identity));
    return Done;
  }
  for (const auto& [label, value] : identity.facts()) {
    std::cout << fmt::format("{:<10}{}\n", label, value);
  }
  return Done;
}

} // namespace petri::cli
