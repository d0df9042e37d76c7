#include "search/referee.h"

#include "petri/analysis.h"
#include "petri/edit.h"

namespace petri::sat {
namespace {

Universe referenceFor(const Question& question, const std::vector<Run>& cells) {
  Universe universe(question.rule, Grid::unbounded(question.rule.dimensions()),
                    {.engine = "reference", .threads = 1});
  universe.paste(patternOf(cells, question.rule.dimensions()));
  return universe;
}

} // namespace

int confirmedPeriod(const Question& question, const std::vector<Run>& cells) {
  Universe universe = referenceFor(question, cells);
  if (!question.repeats()) {
    universe.advance(question.period);
    return haveSameCells(universe.snapshot(), *question.target) ? question.period : 0;
  }
  const Pattern start = universe.snapshot();
  const Point move = question.move;
  for (int time = 1; time <= question.period; ++time) {
    universe.step();
    const int laps = question.period / time;
    const bool divides = question.period % time == 0 && move.x % laps == 0 && move.y % laps == 0 &&
                         move.z % laps == 0;
    if (divides && haveSameCells(universe.snapshot(),
                                 moved(start, {move.x / laps, move.y / laps, move.z / laps}))) {
      return time;
    }
  }
  return 0;
}

std::optional<Solution> solutionOf(const Question& question, const std::vector<Run>& cells) {
  Universe universe = referenceFor(question, cells);
  Solution solution{universe.snapshot(), std::ssize(cells)};
  if (!question.repeats()) {
    return solution;
  }
  if (!question.several && objectsIn(universe).size() > 1) {
    return std::nullopt;
  }
  for (int time = 1; time < question.period && !question.stencil; ++time) {
    universe.step();
    if (universe.population() < solution.population) {
      solution = {universe.snapshot(), *universe.population().toInt64()};
    }
  }
  solution.pattern.generation = 0;
  const Identity identity = identify(solution.pattern);
  solution.apgcode = identity.apgcode;
  solution.name = identity.name;
  return solution;
}

} // namespace petri::sat
