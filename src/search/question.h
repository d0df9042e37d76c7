#pragma once

#include "petri/search.h"
#include "rule/symmetry.h"

namespace petri::sat {

/// A cell in one generation.
struct Event {
  int time;
  Point place;
};

/// A turn, shift and delay that takes each cell to one with the same state.
struct Isometry {
  Point operator()(Point place) const { return turn(place) + shift; }
  Event operator()(Event event) const { return {event.time + delay, (*this)(event.place)}; }

  Symmetry turn;
  Point shift;
  int delay = 0;
};

/// The generators of a symmetry, in one orientation and about one centre.
using Form = std::vector<Isometry>;

/// A `Search` that has been checked, with its template and symmetry parsed.
struct Question : Search {
  explicit Question(const Search& asked);

  bool repeats() const { return goal != Goal::Predecessor; }
  /// Whether any object that fits the box will do, wherever in it that lies.
  bool isUnconstrained() const { return repeats() && !templateText && forms.empty(); }
  /// The cells that may be alive in a generation up to the last.
  Box regionAt(int time) const;
  std::string inWords() const;

  /// That of the first generation.
  Box region;
  /// A solution has one of these, if there are any.
  std::vector<Form> forms;
  /// The template's cells that are not free.
  std::vector<std::pair<Point, bool>> fixed;
};

} // namespace petri::sat
