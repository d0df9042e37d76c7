#include <fmt/format.h>
#include <iostream>

#include "commands.h"
#include "complaints.h"

namespace petri::cli {

ExitStatus identify(const IdentifyOptions& options) {
  const BigInt generations = readCount(options.generations, "--gens", 1);
  Pattern pattern = *startOf(options.in).pattern;
  warn(pattern.warnings);
  if (options.rule) {
    const Setup asked = Setup::parse({pattern, options.rule->substr(0, options.rule->find(':'))});
    warn(asked.warnings);
    pattern.rule = asked.rule;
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
