#include <fmt/format.h>

#include "analysis/classifier.h"
#include "analysis/identifier.h"
#include "analysis/on_grid.h"
#include "pattern/run_list.h"
#include "rule/notation.h"
#include "rule/parts.h"
#include "universe/setup.h"
#include "universe/world.h"

namespace petri {
namespace {

constexpr std::int64_t maxGenerations = 1'000'000'000'000;
constexpr std::int64_t maxAnnotatedCells = 100'000'000;

/// The live cells alone, if the pattern's other states are only notes on them.
std::optional<Pattern> withoutAnnotations(const Pattern& pattern) {
  const Transitions* transitions = pattern.rule ? RuleParts::transitions(*pattern.rule) : nullptr;
  const std::optional<Rule> rule = transitions != nullptr ? transitions->beneath({}) : std::nullopt;
  if (!rule) {
    return {};
  }
  requireState(*pattern.rule, pattern.cells->highestState());
  if (pattern.cells->population() > maxAnnotatedCells) {
    throw Error(Subject::Pattern, "identifying takes up to 10^8 cells, trails and marks included");
  }
  std::bitset<256> states;
  const auto live = std::make_shared<RunList>();
  pattern.cells->visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      states.set(run.state);
      if (run.state % 2 != 0) {
        live->append({run.first, run.length});
      }
    }
  });
  if (!transitions->beneath(states)) {
    return {}; // A wall takes part.
  }
  Pattern plain = pattern;
  plain.cells = live;
  plain.rule = rule;
  return plain;
}

bool canRunInSpace(const Rule& rule) {
  try {
    requireRunnable(rule);
    return true;
  } catch (const Error&) {
    return false;
  }
}

Identity identifyInSpace(Pattern pattern, std::int64_t generations, const Monitor& monitor) {
  requireRunnable(*pattern.rule);
  if (pattern.cells->population() == 0) {
    return {.kind = Kind::Empty, .rule = *pattern.rule};
  }
  const Grid space = Grid::unbounded(pattern.dimensions);
  if (pattern.position) {
    pattern.position =
        *pattern.position - evenCellOf(pattern.grid.value_or(space), latticeOf(*pattern.rule));
  }
  pattern.grid.reset();
  if (pattern.generation.remainder(strideOf(*pattern.rule, space)) != 0) {
    // Analysis starts from the rule's first phase.
    Universe universe({.pattern = pattern}, {.threads = 1});
    universe.step();
    return identifyInSpace(universe.snapshot(), generations, monitor);
  }
  return identifyUnbounded(pattern, generations, monitor);
}

} // namespace

Identity identify(const Pattern& pattern, std::int64_t generations, const Monitor& monitor) {
  if (generations < 1 || generations > maxGenerations) {
    throw Error(Subject::Generations,
                fmt::format("identifying runs for 1 to {} generations", maxGenerations));
  }
  Pattern own = withoutAnnotations(pattern).value_or(pattern);
  const Rule& rule = own.rule.emplace(pattern.rule ? Rule(*own.rule) : defaultRule(own.dimensions));
  own.noise.reset();
  own.comments.clear(); // They may hold noise too.
  if (!rule.isKnown()) {
    throw Error(Subject::Rule, "Petri cannot run the rule " + rule.text());
  }
  if (rule.dimensions() != own.dimensions) {
    throw Error(Subject::Rule, fmt::format("the pattern is {}D, but the rule is {}D",
                                           own.dimensions, rule.dimensions()));
  }
  requireState(rule, own.cells->highestState());
  if (!own.grid || *own.grid == Grid::unbounded(own.dimensions)) {
    return identifyInSpace(own, generations, monitor);
  }
  const bool needsGrid = rule.fillsEmptySpace() && (!canRunInSpace(rule) || !own.cells->bounds());
  if (needsGrid || touchesEdge(own)) {
    return identifyOnGrid(own, generations, true, monitor);
  }
  Identity identity = identifyInSpace(own, generations, monitor);
  identity.onGrid = identifyOnGrid(own, generations, false, monitor).onGrid;
  return identity;
}

} // namespace petri
