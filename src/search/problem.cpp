#include "search/problem.h"

#include <algorithm>

#include "base/arithmetic.h"
#include "pattern/run_list.h"
#include "search/symmetry_breaking.h"

namespace petri::sat {

double Problem::bytesFor(const Question& question) {
  constexpr double bytesPerClause = 200;
  constexpr double clausesPerCell = 250;
  const double cells =
      volumeOf(widened(question.regionAt(question.period), 1, question.rule.dimensions()));
  const double limit = std::min(1.0 * question.maxPopulation.value_or(0), cells);
  return cells * question.period * bytesPerClause *
         (clausesPerCell + 2 * question.rule.states() + 4 * limit);
}

Problem::Problem(const Question& question)
    : question_(question), frame_(question.regionAt(lastTime())) {
  slots_.resize(frame_.size.x * frame_.size.y * frame_.size.z * (lastTime() - firstTime() + 1));
  for (int time = firstTime(); time <= lastTime(); ++time) {
    forEachPlace(question.regionAt(time), [&](Point place) { assignOrbit({time, place}); });
  }
}

/// What repeats is the same a period later, and moved.
std::optional<std::size_t> Problem::slotOf(Event event) const {
  if (question_.repeats()) {
    const std::int64_t laps = floorDiv(event.time, question_.period);
    const Point move = question_.move;
    event = {static_cast<int>(event.time - laps * question_.period),
             event.place - Point{laps * move.x, laps * move.y, laps * move.z}};
  }
  if (!question_.regionAt(event.time).contains(event.place)) {
    return std::nullopt;
  }
  const auto [x, y, z] = event.place - frame_.first;
  return (((event.time - firstTime()) * frame_.size.z + z) * frame_.size.y + y) * frame_.size.x + x;
}

/// Cells that the one form makes alike share a variable, and are dead if any of them is outside.
void Problem::assignOrbit(Event start) {
  if (slots_[*slotOf(start)] != 0) {
    return;
  }
  const Literal variable = formula_.fresh();
  slots_[*slotOf(start)] = variable;
  std::vector<Event> orbit{start};
  bool isDead = false;
  const bool isBound = question_.forms.size() == 1 && (question_.repeats() || start.time <= 0);
  for (std::size_t next = 0; isBound && next < orbit.size(); ++next) {
    for (const Isometry& isometry : question_.forms[0]) {
      const Event image = isometry(orbit[next]);
      const std::optional<std::size_t> slot = slotOf(image);
      isDead = isDead || !slot || slots_[*slot] == no;
      if (slot && slots_[*slot] == 0) {
        slots_[*slot] = variable;
        orbit.push_back(image);
      }
    }
  }
  for (const Event event : orbit) {
    slots_[*slotOf(event)] = isDead ? no : variable;
  }
}

Literal Problem::alive(Event event) const {
  const std::optional<std::size_t> slot = slotOf(event);
  return slot ? slots_[*slot] : no;
}

Literal Problem::aliveWithin(Event event, int generations) {
  std::vector<Literal> past;
  for (int back = 0; back <= generations; ++back) {
    past.push_back(alive({event.time - back, event.place}));
  }
  return formula_.anyOf(std::move(past));
}

bool Problem::build(Encoding encoding, const StopTest& isStopped) {
  Encoder encoder(question_.rule, encoding, formula_);
  bool goesOn = true;
  for (int time = 0; time < question_.period && goesOn; ++time) {
    const Box reach = widened(question_.regionAt(time), 1, question_.rule.dimensions());
    forEachPlace(hull(reach, question_.regionAt(time + 1)), [&](Point place) {
      goesOn = goesOn && !isStopped();
      if (goesOn) {
        requireStep(encoder, {time, place});
      }
    });
  }
  if (!goesOn) {
    return false;
  }
  for (const auto& [place, isOn] : question_.fixed) {
    formula_.require({isOn ? alive({0, place}) : -aliveWithin({0, place}, decay())});
  }
  if (question_.repeats()) {
    requireExactPeriod();
    requireObjectInBox();
  } else {
    requireTarget();
  }
  if (question_.forms.size() > 1) {
    requireSomeForm();
  }
  if (question_.repeats() && !question_.templateText) {
    breakSymmetries(question_, *this);
  }
  if (question_.maxPopulation) {
    limitPopulation(*question_.maxPopulation);
  }
  return true;
}

void Problem::requireStep(Encoder& encoder, Event event) {
  const Literal next = alive({event.time + 1, event.place});
  const Literal isDying = -formula_.anyOf({alive(event), -aliveWithin(event, decay())});
  Literal lives = next;
  if (decay() > 0) {
    lives = formula_.fresh();
    formula_.require({-isDying, -next});
    formula_.require({isDying, -lives, next});
    formula_.require({lives, -next});
  }
  encoder.requireOutcome([&](Point place) { return alive({event.time, place}); }, event.place,
                         lives);
}

void Problem::requireTarget() {
  std::map<std::size_t, State> states;
  const int time = question_.period;
  const Point origin = question_.target->position.value_or(Point{});
  question_.target->cells->visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      for (std::int64_t x = 0; x < run.length; ++x) {
        states[*slotOf({time, origin + run.first + Point{x}})] = run.state;
      }
    }
  });
  forEachPlace(frame_, [&](Point place) {
    const auto found = states.find(*slotOf({time, place}));
    const int age = found == states.end() ? decay() + 1 : found->second - 1;
    for (int back = 0; back <= std::min(age, decay()); ++back) {
      const Literal cell = alive({time - back, place});
      formula_.require({back == age ? cell : -cell});
    }
  });
}

/// A shorter period would divide period / p for some prime p, so each of those is ruled out.
void Problem::requireExactPeriod() {
  const int period = question_.period;
  const Point move = question_.move;
  for (int factor = 2, rest = period; factor <= rest; ++factor) {
    const bool divides = rest % factor == 0;
    while (rest % factor == 0) {
      rest /= factor;
    }
    if (!divides || move.x % factor != 0 || move.y % factor != 0 || move.z % factor != 0) {
      continue;
    }
    const Point part{move.x / factor, move.y / factor, move.z / factor};
    const Box box = question_.region;
    std::vector<Literal> differences;
    forEachPlace(hull(box, {box.first - part, box.size}), [&](Point place) {
      for (int time = -decay(); time <= 0; ++time) {
        differences.push_back(formula_.differing(alive({time, place}),
                                                 alive({time + period / factor, place + part})));
      }
    });
    formula_.require(std::move(differences));
  }
}

/// It is not empty, and its dying cells are in the box too.
void Problem::requireObjectInBox() {
  const Box box = question_.region;
  for (int time = -decay(); time < 0; ++time) {
    const std::int64_t laps = floorDiv(time, question_.period);
    const Point move = question_.move;
    forEachPlace({{laps * move.x, laps * move.y, laps * move.z}, box.size}, [&](Point place) {
      formula_.require({box.contains(place) ? yes : -alive({time, place})});
    });
  }
  requireLifeIn(box);
}

/// Each form has a selector. A symmetry's powers include its inverse, so one direction is enough.
void Problem::requireSomeForm() {
  std::vector<Literal> selectors;
  for (const Form& form : question_.forms) {
    selectors.push_back(formula_.fresh());
    for (int time = firstTime(); time <= (question_.repeats() ? lastTime() : 0); ++time) {
      forEachPlace(question_.region, [&](Point place) {
        const Event event{time, place};
        for (const Isometry& isometry : form) {
          formula_.require({-selectors.back(), -alive(event), alive(isometry(event))});
        }
      });
    }
  }
  formula_.require(std::move(selectors));
}

void Problem::requireLifeIn(const Box& part) {
  std::vector<Literal> cells;
  for (int time = -decay(); time < question_.period; ++time) {
    forEachPlace(part, [&](Point place) { cells.push_back(alive({time, place})); });
  }
  formula_.require(std::move(cells));
}

void Problem::limitPopulation(std::int64_t limit) {
  // An oscillator can begin with its smallest phase, but a ship that did might leave the box.
  const int phases =
      question_.goal == Search::Goal::Ship && !question_.templateText ? question_.period : 1;
  while (std::ssize(populations_) < phases) {
    std::vector<Literal> cells;
    const auto time = static_cast<int>(populations_.size());
    forEachPlace(question_.region,
                 [&](Point place) { cells.push_back(aliveWithin({time, place}, decay())); });
    populations_.push_back(formula_.count(cells, std::min(limit, std::ssize(cells)) + 1));
  }
  std::vector<Literal> isSmall;
  isSmall.reserve(populations_.size());
  for (const Unary& population : populations_) {
    isSmall.push_back(-atLeast(population, std::min(limit, std::ssize(population)) + 1));
  }
  formula_.require(std::move(isSmall));
}

std::vector<Run> Problem::cellsAt(int time, const Model& model) const {
  std::vector<Run> cells;
  forEachPlace(question_.region, [&](Point place) {
    for (int age = 0; age <= decay(); ++age) {
      if (model(alive({time - age, place}))) {
        cells.push_back({place, 1, static_cast<State>(age + 1)});
        return;
      }
    }
  });
  return cells;
}

/// The past matters only as far back as it tells each cell's state.
void Problem::forbid(const Model& model) {
  std::vector<Literal> changes;
  forEachPlace(question_.region, [&](Point place) {
    for (int age = 0; age <= decay(); ++age) {
      const Literal cell = alive({-age, place});
      changes.push_back(model(cell) ? -cell : cell);
      if (model(cell)) {
        return;
      }
    }
  });
  formula_.require(std::move(changes));
}

void Problem::requireAlone(std::span<const Point> places, const Model& model) {
  const Literal isAlone = formula_.fresh();
  std::vector<Literal> changes{isAlone};
  forEachPlace(question_.region, [&](Point place) {
    if (!std::binary_search(places.begin(), places.end(), place, readsBefore)) {
      formula_.require({-isAlone, -alive({0, place})});
      return;
    }
    for (int time = -decay(); time < question_.period; ++time) {
      const Literal cell = alive({time, place});
      changes.push_back(model(cell) ? -cell : cell);
    }
  });
  formula_.require(std::move(changes));
}

} // namespace petri::sat
