#include "analysis/long_period.h"

#include <cmath>

#include "analysis/measures.h"
#include "base/split_mix.h"
#include "petri/edit.h"
#include "rule/lattice.h"
#include "rule/phases.h"

namespace petri {
namespace {

/// With more cells than this, their number and their box tell generations apart well enough.
constexpr std::int64_t maxCellsHashed = 1 << 21;
constexpr std::int64_t minStride = 16;
/// A pattern whose population changes by more than this factor is taken not to repeat.
constexpr std::int64_t maxSwing = 2;
constexpr std::int64_t swingOfSmallPatterns = 1000;

Universe universeOf(const Pattern& pattern) {
  return Universe({.pattern = pattern}, {.threads = 1});
}

/// The same wherever the cells lie. There are some.
std::uint64_t hashOfShape(const Universe& universe) {
  std::uint64_t hash = 0;
  const auto mix = [&](std::int64_t value) { hash = absorb(hash + value, 0); };
  const Box box = universe.bounds()->box();
  const Point origin = roundedDown(box.first, latticeOf(universe.rule()));
  const BigInt population = universe.population();
  mix(population.remainder(1 << 30));
  mix(static_cast<std::int64_t>(PointHash()(box.size)));
  if (population <= maxCellsHashed) {
    universe.visitCells(false, [&](std::span<const ListedCell> cells) {
      for (const ListedCell& cell : cells) {
        mix(static_cast<std::int64_t>(PointHash()(cell.place - origin) + cell.state));
      }
    });
  }
  return hash;
}

} // namespace

LongPeriodFinder::LongPeriodFinder(const Pattern& pattern, const Monitor& monitor)
    : monitor_(monitor), unit_(strideOf(*pattern.rule, Grid::unbounded(pattern.dimensions))),
      baby_(universeOf(pattern)), giant_(universeOf(pattern)) {
  start_ = baby_.snapshot();
}

bool LongPeriodFinder::advance(Universe& universe, std::int64_t generations) const {
  const BigInt first = start_.cells->population();
  return universe.advance(generations, {.stop = monitor_.stop}) == generations &&
         universe.population() * maxSwing > first &&
         universe.population() < first * maxSwing + swingOfSmallPatterns;
}

bool LongPeriodFinder::confirm(Universe& universe, std::int64_t period, Identity& identity) const {
  const Point step = universe.bounds()->box().first -
                     start_.cells->bounds()->movedBy(*start_.position).box().first;
  if (!isOn(latticeOf(universe.rule()), step) ||
      !haveSameCells(moved(start_, step), universe.snapshot())) {
    return false;
  }
  const Kind resting = period == 1 ? Kind::StillLife : Kind::Oscillator;
  describeMotion(step != Point{} ? Kind::Spaceship : resting, period, step, identity);
  return true;
}

bool LongPeriodFinder::seek(std::int64_t longest, Identity& identity) {
  while (!isHopeless_ && reached_ < longest) {
    // Giant steps cost more than single ones, so they are kept somewhat fewer.
    const std::int64_t wanted = std::max<std::int64_t>(
        minStride, std::bit_ceil(static_cast<std::uint64_t>(std::sqrt(2 * reached_))));
    for (; stride_ < std::min(wanted, longest + 1); stride_ += unit_) {
      const std::uint64_t hash = hashOfShape(baby_);
      if (stride_ > 0 && seen_.contains(hash) && confirm(baby_, stride_, identity)) {
        return true;
      }
      seen_.emplace(hash, stride_);
      if (isHopeless_ = !advance(baby_, unit_); isHopeless_) {
        return false;
      }
    }
    const Pattern before = giant_.snapshot();
    if (isHopeless_ = !advance(giant_, stride_); isHopeless_) {
      return false;
    }
    const auto [first, end] = seen_.equal_range(hashOfShape(giant_));
    std::vector<std::int64_t> shortfalls;
    std::transform(first, end, std::back_inserter(shortfalls),
                   [](const auto& entry) { return entry.second; });
    std::sort(shortfalls.rbegin(), shortfalls.rend());
    for (const std::int64_t shortfall : shortfalls) {
      Universe trial = universeOf(before);
      if (advance(trial, stride_ - shortfall) &&
          confirm(trial, reached_ + stride_ - shortfall, identity)) {
        return true;
      }
    }
    // A shape that has come back without the first one was in a cycle that the start is no part of.
    isHopeless_ = !shortfalls.empty() && giant_.population() <= maxCellsHashed;
    reached_ += stride_;
  }
  return false;
}

} // namespace petri
