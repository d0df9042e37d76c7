#include <fmt/format.h>
#include <iostream>

#include "commands.h"
#include "complaints.h"
#include "report.h"

namespace petri::cli {

ExitStatus objects(const ObjectsOptions& options) {
  const BigInt generations = readCount(options.generations, "--gens", 0);
  Universe universe = openUniverse(options.universe);
  tellSeed(universe, options.universe);
  std::optional<Pattern> sought;
  if (options.sought) {
    sought =
        startOf({.pattern = options.sought, .rulesFolder = options.universe.rulesFolder}).pattern;
    warn(sought->warnings);
  }
  const Monitor monitor{&catchInterrupts()};
  std::vector<PlacedObject> found;
  try {
    universe.advance(generations, monitor);
    found = sought ? findIn(universe, *sought, monitor) : objectsIn(universe, monitor);
  } catch (const Error&) {
    if (!*monitor.stop) {
      throw;
    }
  }
  if (*monitor.stop) {
    say("interrupted");
    return Interrupted;
  }
  if (options.json) {
    Fields field;
    field("objects", found);
    std::cout << toJson(field.take());
    return Done;
  }
  std::cout << fmt::format("{} object{}\n", found.size(), found.size() == 1 ? "" : "s");
  for (const PlacedObject& object : found) {
    const std::string unnamed =
        object.apgcode.empty() ? fmt::format("{} cells", object.population) : "";
    std::cout << fmt::format("{:<24} {:<28} {}\n", object.name.empty() ? unnamed : object.name,
                             boundsText(Bounds::of(object.box), object.dimensions),
                             object.apgcode.empty() ? "(no period)" : object.apgcode);
  }
  return Done;
}

} // namespace petri::cli
