#pragma once

// A neighbourhood's sum as a recursive filter, which takes far fewer additions than it has cells.
//
// The difference between the sums at two cells side by side has terms only where the weights
// change, which is along the shape's outline. A second difference along one of those edges leaves
// only its ends, and so on. So a diamond, a hexagon or a Gaussian comes down to about a dozen
// *taps* at any range. The differences are undone by feeding back the results of earlier rows, and
// last of all by running sums along the row.

#include "rule/wide.h"

namespace petri {

struct Filter {
  /// No difference reaches further than this along x or y.
  static constexpr int maxShift = 8;

  struct Tap {
    Point offset;
    int weight;
  };

  /// The cheapest one of a 2D rule, perhaps with its rows flipped.
  Filter(const WideRule& rule, bool isFlipped);

  /// A row's result is the sum of these on the cells, and of those on the results of earlier rows.
  std::vector<Tap> onCells;
  std::vector<Tap> onResults;
  /// How many times the result is then summed along the row.
  int runningSums = 0;
};

} // namespace petri
