#pragma once

// Results that are rows, for every shell alike.

#include <sstream>

#include "session/results.h"

namespace petri::session {

/// A record's field names, and its values, as texts. A null is empty.
std::vector<std::string> namesIn(const Value& record);
std::vector<std::string> textsIn(const Value& record);
/// One line, which a spreadsheet reads as text and numbers, and never as a formula.
std::string csvLine(const std::vector<std::string>& fields);

std::vector<SweepRow> rowsOf(const Sweep& sweep);
/// Advances, and measures at the start, after every so many generations, and at the end.
std::vector<Measurement> measureRun(Universe& universe, const BigInt& generations,
                                    const BigInt& every, const Monitor& monitor);

/// What `writePlot` writes.
template <class... Arguments> std::string plotOf(const Arguments&... arguments) {
  std::ostringstream svg;
  svg.exceptions(std::ios::badbit);
  writePlot(svg, arguments...);
  return svg.str();
}

/// What a row of a list of cells has after its coordinates.
struct CellColumns {
  int dimensions;
  bool neighbours;
  bool state = false;

  int count() const { return dimensions + (neighbours ? 1 : 0) + (state ? 1 : 0); }
};

/// Throws unless there is a row for each cell.
template <class Number>
void listCells(const Universe& universe, CellColumns columns, std::span<Number> rows) {
  if (universe.population() * columns.count() != rows.size()) {
    throw Error(Subject::Other, "the cells changed while they were being listed");
  }
  Number* next = rows.data();
  universe.visitCells(columns.neighbours, [&](std::span<const ListedCell> cells) {
    const CellColumns wanted = columns;
    Number* at = next;
    for (const auto& [place, state, neighbours] : cells) {
      *at++ = static_cast<Number>(place.x);
      *at++ = static_cast<Number>(place.y);
      if (wanted.dimensions == 3) {
        *at++ = static_cast<Number>(place.z);
      }
      if (wanted.neighbours) {
        *at++ = static_cast<Number>(neighbours);
      }
      if (wanted.state) {
        *at++ = state;
      }
    }
    next = at;
  });
}

/// From rows of coordinates, and a state for each row, or none.
Pattern patternOfRows(std::span<const std::int64_t> rows, int dimensions,
                      std::span<const State> states);

} // namespace petri::session
