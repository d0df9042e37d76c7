// Any solution can be brought to meet these clauses in three steps, of which none undoes an earlier
// one. It is pushed against the box's faces, then turned, and then, if it stays in place, started
// at another phase. The last two are Crawford's lex-leader constraints: of all its copies, it is
// the one that comes first in some order.

#include "search/symmetry_breaking.h"

#include <algorithm>

#include "search/symmetries.h"

namespace petri::sat {
namespace {

using Pairs = std::vector<std::pair<Literal, Literal>>;

/// Copies that agree in so many literals are too rare to matter.
constexpr std::size_t maxCompared = 1000;

/// Pushes it along each axis that its symmetries allow, and says which way it went on each. A ship
/// goes forwards, since fronts are far fewer than backs. Other axes are better left to the mirrors,
/// unless every solution is to be listed.
Point pushToFaces(const Question& question, Problem& problem) {
  Point way;
  for (int axis = 0; axis < question.rule.dimensions(); ++axis) {
    Point step;
    step[axis] = 1;
    const auto keepsStep = [&](const Isometry& isometry) { return isometry.turn(step) == step; };
    const bool slides =
        std::all_of(question.forms.begin(), question.forms.end(), [&](const Form& form) {
          return std::all_of(form.begin(), form.end(), keepsStep);
        });
    if (slides && (question.move[axis] != 0 || question.all)) {
      way[axis] = question.move[axis] > 0 ? 1 : -1;
      Box face = question.region;
      face.first[axis] = (way[axis] > 0 ? face.last() : face.first)[axis];
      face.size[axis] = 1;
      problem.requireLifeIn(face);
    }
  }
  return way;
}

/// A ship starts as late as it can, so the phase after its last is partly outside the box.
void startLate(const Question& question, Problem& problem) {
  std::vector<Literal> front;
  forEachPlace(question.region, [&](Point place) {
    if (!question.region.contains(place + question.move)) {
      front.push_back(problem.alive({0, place}));
    }
  });
  problem.formula().require(std::move(front));
}

/// From a ship's front to its back, and otherwise in reading order.
std::vector<Point> placesToCompare(const Question& question) {
  std::vector<Point> places;
  forEachPlace(question.region, [&](Point place) { places.push_back(place); });
  const Point move = question.move;
  const auto lead = [&](Point at) { return at.x * move.x + at.y * move.y + at.z * move.z; };
  std::stable_sort(places.begin(), places.end(),
                   [&](Point a, Point b) { return lead(a) > lead(b); });
  places.resize(std::min(places.size(), maxCompared));
  return places;
}

/// What turned copies are compared by. For an oscillator that is the rotor, which is the same from
/// every phase, and is what a proof is about.
Literal comparedLiteralAt(const Question& question, Problem& problem, Point place) {
  if (question.goal != Search::Goal::Oscillator) {
    return problem.alive({0, place});
  }
  std::vector<Literal> on;
  std::vector<Literal> off;
  for (int time = 0; time < question.period; ++time) {
    on.push_back(problem.alive({time, place}));
    off.push_back(-on.back());
  }
  Formula& formula = problem.formula();
  const Literal isEverOn = formula.anyOf(std::move(on));
  return -formula.anyOf({-isEverOn, -formula.anyOf(std::move(off))});
}

void chooseTurn(const Question& question, Problem& problem, Point pushed) {
  const std::vector<Point> places = placesToCompare(question);
  for (const Isometry& symmetry : symmetriesOfBox(question)) {
    if (symmetry.turn(pushed) != pushed) {
      continue;
    }
    Pairs pairs;
    for (const Point place : places) {
      const Literal own = comparedLiteralAt(question, problem, place);
      pairs.emplace_back(own, comparedLiteralAt(question, problem, symmetry(place)));
    }
    problem.formula().requireOrder(pairs);
  }
}

void choosePhase(const Question& question, Problem& problem) {
  const std::vector<Point> places = placesToCompare(question);
  const std::size_t count = std::min(places.size() * question.period, maxCompared);
  for (int delay = 1; delay < question.period; ++delay) {
    Pairs pairs;
    for (std::size_t index = 0; index < count; ++index) {
      const Point place = places[index / question.period];
      const auto time = static_cast<int>(index % question.period);
      pairs.emplace_back(problem.alive({time, place}), problem.alive({time + delay, place}));
    }
    problem.formula().requireOrder(pairs);
  }
}

} // namespace

void breakSymmetries(const Question& question, Problem& problem) {
  const Point pushed = pushToFaces(question, problem);
  if (question.goal == Search::Goal::Ship) {
    startLate(question, problem);
  }
  if (question.isUnconstrained()) {
    chooseTurn(question, problem, pushed);
  }
  // A limit on an oscillator's population has chosen the phase already.
  if (question.goal == Search::Goal::Oscillator && !question.smallest && !question.maxPopulation) {
    choosePhase(question, problem);
  }
}

} // namespace petri::sat
