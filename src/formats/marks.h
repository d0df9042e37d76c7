#pragma once

// Grids drawn in two characters, of which plaintext is the best known.

#include "formats/source.h"

namespace petri {

/// The characters of a grid. One that it lacks is 0.
struct Marks {
  /// The weight of a row that has both of two usual marks. Other lines count for less.
  static constexpr std::int64_t rowWeight = 4;

  char32_t live = 0;
  char32_t dead = 0;
  /// How strongly the text bears them out.
  std::int64_t weight = 0;
};

/// The marks that account for the most lines. Their weight is 0 if no line is a row.
Marks findMarks(std::string_view text);
/// Reads from the first row of those marks to the last.
Pattern readMarks(Source& in, const Marks& marks);

/// Whether a line has so few kinds of character that it could be a row of some grid.
bool couldBeRow(std::string_view line);
/// Mostly the marks of a plaintext row, even if one is wrong.
bool resemblesRow(std::string_view line);

} // namespace petri
