#pragma once

#include "petri/search.h"
#include "rule/symmetry.h"

namespace petri::sat {

/// A cell in one generation.
struct Event {
  int time;
  Point place;
};

/// It takes each cell to one that is the same.
struct Likeness {
  Point operator()(Point place) const { return turn(place) + shift; }
  Event operator()(Event event) const { return {event.time + delay, (*this)(event.place)}; }

  Symmetry turn;
  Point shift;
  int delay = 0;
};

/// A search that makes sense, with its texts read.
struct Question : Search {
  explicit Question(const Search& asked);

  bool repeats() const { return goal != Goal::Predecessor; }
  /// Whether any object that fits the box will do, wherever in it that lies.
  bool isFree() const { return repeats() && !stencil && likenesses.empty(); }
  /// The cells that may be alive in a generation up to the last.
  Box regionAt(int time) const;
  std::string inWords() const;

  /// That of the first generation.
  Box region;
  std::vector<Likeness> likenesses;
  /// The stencil's cells that are not free.
  std::vector<std::pair<Point, bool>> fixed;
};

} // namespace petri::sat
