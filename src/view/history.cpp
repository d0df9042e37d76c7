// A run's frames as states, and the box that they need.

#include "universe/parts.h"
#include "view/camera.h"
#include "view/render_job.h"

namespace petri {

std::optional<Box> reachOf(const Universe& start, std::int64_t stops, const BigInt& step,
                           const Monitor& monitor, const std::function<void(const Box&)>& check) {
  Universe scout = UniverseParts::cloneWithinBudget(start);
  std::optional<Box> all;
  for (std::int64_t stop = 0; stop < stops; ++stop) {
    advanceFully(scout, stop > 0 ? step : 0, monitor);
    if (const std::optional<Bounds> bounds = scout.bounds()) {
      all = hull(all.value_or(bounds->box()), bounds->box());
      check(*all);
    }
  }
  return all;
}

Box boxOfHistory(const Universe& universe, std::int64_t frames, const BigInt& step,
                 const Monitor& monitor) {
  const auto check = [&](const Box& box) {
    if (volumeOf(box) * static_cast<double>(frames) > 0x1p34) {
      throw Error(Subject::Size, "the history would pass the limit of 2^34 cells; take fewer "
                                 "generations, a longer step or a box");
    }
  };
  const Box least = universe.grid().isBounded() ? universe.grid().box() : Box{{}, {1, 1, 1}};
  check(least);
  return universe.grid().isBounded()
             ? least
             : reachOf(universe, frames, step, monitor, check).value_or(least);
}

void readHistory(const Universe& universe, const Box& box, std::span<State> states,
                 const BigInt& step, const Monitor& monitor) {
  const auto length = static_cast<std::size_t>(std::clamp(volumeOf(box), 0.0, 1.0 + states.size()));
  if (length == 0 || states.size() % length != 0) {
    throw Error(Subject::Size, "a history must have room for whole frames of its box");
  }
  Universe copy = UniverseParts::cloneWithinBudget(universe);
  for (std::size_t first = 0; first < states.size(); first += length) {
    advanceFully(copy, first > 0 ? step : 0, monitor);
    copy.readRegion(box, 0, states.subspan(first, length));
  }
}

} // namespace petri
