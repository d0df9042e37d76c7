#include "search/searcher.h"

#include <algorithm>

#include "pattern/run_list.h"
#include "petri/edit.h"
#include "search/verify.h"

namespace petri::sat {
namespace {

using Places = std::set<Point, decltype(&readsBefore)>;

/// Cells further apart than this have no neighbour in common.
constexpr int reachOfInfluence = 2;

/// Takes one island out of the places, and gives it with all that is within its reach, in reading
/// order.
std::vector<Point> takeIsland(Places& places, int dimensions) {
  Places reach(readsBefore);
  for (std::vector<Point> open{places.extract(places.begin()).value()}; !open.empty();) {
    const Box around = widened({open.back(), {1, 1, 1}}, reachOfInfluence, dimensions);
    open.pop_back();
    forEachPlace(around, [&](Point near) {
      reach.insert(near);
      if (places.erase(near) > 0) {
        open.push_back(near);
      }
    });
  }
  return {reach.begin(), reach.end()};
}

} // namespace

Encoding encodingFor(const Rule& rule, std::int64_t attempt) {
  const bool countsSums = rule.dimensions() == 3 || (rule.isTotalistic() && attempt % 2 == 0);
  return countsSums ? Encoding::Sums : Encoding::Implicants;
}

Searcher::Searcher(const Question& asked, Question posed, const Attempt& attempt)
    : question_(asked), posed_(std::move(posed)), problem_(posed_),
      solver_(static_cast<int>((asked.seed + attempt.number) % 1'000'000'000), attempt.isStopped),
      isBuilt_(problem_.build(encodingFor(asked.rule, attempt.number), attempt.isStopped)) {}

bool Searcher::run(int conflicts, std::vector<Solution>& solutions) {
  constexpr int conflictsPerModel = 100;
  while (solutions.empty() || question_.all || question_.smallest) {
    // Another searcher may have found the smallest so far.
    if (isBuilt_ && question_.smallest && !solutions.empty() && solutions[0].population != least_) {
      least_ = solutions[0].population;
      problem_.limitPopulation(question_.all ? least_ : least_ - 1);
    }
    const std::optional<bool> isFound =
        isBuilt_ && conflicts > 0 ? solver_.solve(problem_.formula(), conflicts) : std::nullopt;
    if (isFound != true) {
      return isFound.has_value();
    }
    conflicts -= conflictsPerModel;
    for (const std::vector<Run>& cells :
         takeCandidates([&](Literal literal) { return solver_.isTrue(literal); })) {
      keep(cells, solutions);
    }
  }
  return true;
}

/// Forbids the model, and gives what in it may be a solution. A solver readily strews still lifes
/// round what it was asked for, so each island that repeats alone is forbidden all company.
std::vector<std::vector<Run>> Searcher::takeCandidates(const Problem::Model& model) {
  const std::vector<Run> whole = problem_.cellsAt(0, model);
  if (confirmedPeriod(question_, whole) != question_.period) {
    throw Error(Subject::Other,
                "the solver's pattern fails on the reference engine, which is a fault in Petri");
  }
  problem_.forbid(model);
  Places places(readsBefore);
  for (int time = 0; time < question_.period && question_.repeats() && !question_.several; ++time) {
    for (const Run& cell : problem_.cellsAt(time, model)) {
      places.insert(cell.first);
    }
  }
  std::vector<std::vector<Run>> candidates{whole};
  while (!places.empty()) {
    const std::vector<Point> reach = takeIsland(places, question_.rule.dimensions());
    std::vector<Run> island = whole;
    std::erase_if(island, [&](const Run& cell) {
      return !std::binary_search(reach.begin(), reach.end(), cell.first, readsBefore);
    });
    const int period = confirmedPeriod(question_, island);
    if (period > 0) {
      problem_.requireAlone(reach, model);
    }
    if (period == question_.period && island.size() < whole.size() && question_.isUnconstrained()) {
      candidates.push_back(island);
    }
  }
  return candidates;
}

void Searcher::keep(const std::vector<Run>& cells, std::vector<Solution>& solutions) {
  const std::optional<Solution> solution = solutionOf(question_, cells);
  if (!solution) {
    return;
  }
  const std::int64_t population = solution->population;
  const bool isSmallest = solutions.empty() || population < solutions[0].population;
  if (isSmallest && (question_.smallest || !question_.all)) {
    solutions.clear();
  }
  // A predecessor has no code, and comes twice only if it has two of the forms.
  const auto isSame = [&](const Solution& other) {
    return solution->apgcode.empty()
               ? question_.forms.size() > 1 && haveSameCells(other.pattern, solution->pattern)
               : other.apgcode == solution->apgcode;
  };
  if (std::any_of(solutions.begin(), solutions.end(), isSame)) {
    return;
  }
  if (isSmallest ||
      (question_.all && (!question_.smallest || population == solutions[0].population))) {
    const auto place = std::find_if(solutions.begin(), solutions.end(), [&](const Solution& other) {
      return other.population > population;
    });
    solutions.insert(place, *solution);
  }
}

} // namespace petri::sat
