#include <cmath>

#include "petri/edit.h"
#include "universe/world.h"

namespace petri {
namespace {

double densityOf(const Universe& universe, const BigInt& population) {
  if (universe.grid().isBounded()) {
    return population.toDouble() / volumeOf(universe.grid().box());
  }
  const Bounds bounds = universe.bounds().value_or(Bounds());
  double density = population.toDouble();
  for (int axis = 0; axis < 3; ++axis) {
    density /= (bounds.max[axis] - bounds.min[axis] + 1).toDouble();
  }
  return std::isfinite(density) ? density : 0;
}

} // namespace

Measurement Universe::measureAfter(const BigInt& generations, const Monitor& monitor) {
  const BigInt allButOne = generations > 0 ? generations - 1 : generations;
  std::optional<Pattern> before;
  if (advance(allButOne, monitor) == allButOne && generations > 0) {
    before = snapshot();
    if (advance(1, {.stop = monitor.stop}) == 0) {
      before.reset();
    } else if (monitor.progress) {
      monitor.progress(generations);
    }
  }
  Measurement measurement{generation(), population()};
  measurement.density = densityOf(*this, measurement.population);
  if (before) {
    std::optional<BigInt> either = impl_->world.engine->populationWith(*before->cells);
    either = either ? either : combined(snapshot(), *before, Mode::Or).cells->population();
    measurement.births = *either - before->cells->population();
    measurement.deaths = *either - measurement.population;
  }
  return measurement;
}

} // namespace petri
