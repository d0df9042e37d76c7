#include <fmt/format.h>
#include <iostream>

#include "commands.h"
#include "complaints.h"

namespace petri::cli {

ExitStatus identify(const IdentifyOptions& options) {
  const BigInt generations = readCount(options.generations, "--gens", 1);
  const Setup asked = Setup::parse(startOf(options.in));
  Pattern pattern = *asked.pattern;
  if (asked.grid && *asked.grid != Grid::unbounded(asked.grid->dimensions())) {
    // A grid that is not the file's own has the pattern in its middle, as in a run.
    pattern = openUniverse(asked, {.threads = 1}).snapshot();
  } else {
    warn(pattern.warnings);
    warn(asked.warnings);
    pattern.rule = asked.rule ? asked.rule : pattern.rule;
    pattern.grid = asked.grid ? asked.grid : pattern.grid;
  }
  const Identity identity = petri::identify(pattern, generations.toInt64().value_or(0));
  if (options.json) {
    std::cout << toJson(session::toValue(identity));
    return Done;
  }
  for (const auto& [label, value] : identity.facts()) {
    std::cout << fmt::format("{:<12}{}\n", label, value);
  }
  return Done;
}

} // namespace petri::cli
