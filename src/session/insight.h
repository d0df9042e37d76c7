#pragma once

#include "petri/petri.h"

namespace petri::session {

/// A cell, the state that it will have next, and its neighbours.
struct Insight {
  struct Neighbour {
    Point offset;
    bool isAlive = false;
  };

  Point cell;
  State state = 0;
  State next = 0;
  int liveNeighbours = 0;
  /// Empty if there are too many to draw.
  std::vector<Neighbour> around;
};

/// Nothing for a cell that is off the grid.
std::optional<Insight> insightInto(const Universe& universe, Point cell);

} // namespace petri::session
