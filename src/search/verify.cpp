#include "search/verify.h"

#include "analysis/classifier.h"
#include "base/boxes.h"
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

bool isOneObject(const Question& question, const Pattern& pattern) {
  Classifier classifier(question.rule, kernel::routinesFor(""));
  Cycle* cycle = classifier.cycleOf(centredShapeOf(*pattern.cells), question.period);
  return cycle == nullptr || classifier.objectsOf(*cycle).size() == 1;
}

/// The smallest phase of those from which a period fits the box, moved so that it does. If the
/// question is about population, then the smallest of all, though a ship may leave the box from it.
Solution bestPhaseOf(const Question& question, Universe& universe) {
  std::vector<Solution> phases;
  std::vector<Box> boxes;
  for (int time = 0; time < question.period; ++time) {
    phases.push_back({universe.snapshot(), *universe.population().toInt64()});
    boxes.push_back(universe.bounds()->box());
    universe.step();
  }
  const bool countsCells = question.smallest || question.all || question.maxPopulation;
  std::vector<std::tuple<bool, std::int64_t, bool>> ranks;
  for (std::size_t start = 0; start < phases.size(); ++start) {
    Box way = boxes[start];
    for (const Box& box : boxes) {
      way = hull(way, box);
    }
    const bool leaves = !question.region.contains(Box{{}, way.size});
    ranks.emplace_back(leaves && !countsCells, phases[start].population, leaves);
    if (!question.region.contains(way)) {
      phases[start].pattern = moved(phases[start].pattern, Point{} - way.first);
    }
    boxes[start].first = boxes[start].first + question.move;
  }
  return phases[std::min_element(ranks.begin(), ranks.end()) - ranks.begin()];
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
    solution.pattern.generation =
        std::max<BigInt>(question.target->generation - question.period, 0);
    return solution;
  }
  if (!question.several && !isOneObject(question, solution.pattern)) {
    return std::nullopt;
  }
  if (!question.templateText) {
    solution = bestPhaseOf(question, universe);
  }
  solution.pattern.generation = 0;
  const Identity identity = identify(solution.pattern);
  solution.apgcode = identity.apgcode;
  solution.name = identity.name;
  return solution;
}

} // namespace petri::sat
