#include "engine/bytes/filter.h"

#include <algorithm>

#include "pattern/run_list.h"

namespace petri {
namespace {

using Taps = std::vector<Filter::Tap>;

/// Each leads from a cell to an earlier one.
constexpr std::array<Point, 5> differenceSteps{{{-1, 0}, {0, -1}, {-1, -1}, {1, -1}, {0, -2}}};
constexpr int maxDifferences = 4;
constexpr std::size_t tapsPerRunningSum = 6;

/// The taps less themselves moved by a step. Both lists are in reading order.
Taps differenceOf(const Taps& taps, Point step) {
  Taps result;
  auto moved = taps.begin();
  for (const Filter::Tap& tap : taps) {
    for (; moved != taps.end() && readsBefore(moved->offset + step, tap.offset); ++moved) {
      result.push_back({moved->offset + step, -moved->weight});
    }
    const bool meets = moved != taps.end() && moved->offset + step == tap.offset;
    if (const int weight = tap.weight - (meets ? moved++->weight : 0); weight != 0) {
      result.push_back({tap.offset, weight});
    }
  }
  return result;
}

std::size_t costOf(const Filter& filter) {
  return filter.onCells.size() + filter.onResults.size() + tapsPerRunningSum * filter.runningSums;
}

/// Tries each further difference from `first` on, depth first.
void improve(Filter& best, const Filter& filter, std::size_t first, int differencesLeft) {
  if (costOf(filter) < costOf(best)) {
    best = filter;
  }
  for (std::size_t index = first; differencesLeft > 0 && index < differenceSteps.size(); ++index) {
    const Point step = differenceSteps[index];
    Filter next = filter;
    next.onCells = differenceOf(filter.onCells, step);
    if (step.y == 0) {
      ++next.runningSums;
    } else {
      next.onResults = differenceOf(filter.onResults, step);
    }
    // A shape that has no outline to speak of only gains taps, and may have a million.
    if (2 * next.onCells.size() < 3 * filter.onCells.size() + 24) {
      improve(best, next, index, differencesLeft - 1);
    }
  }
}

} // namespace

Filter::Filter(const WideRule& rule, bool isFlipped) : onResults{{{}, -1}} {
  for (int y = -rule.range; y <= rule.range; ++y) {
    for (int x = -rule.range; x <= rule.range; ++x) {
      if (const int weight = rule.weightAt({x, isFlipped ? -y : y}); weight != 0) {
        onCells.push_back({{x, y}, weight});
      }
    }
  }
  improve(*this, Filter(*this), 0, maxDifferences);
  onResults.pop_back(); // That one is the result itself.
}

} // namespace petri
