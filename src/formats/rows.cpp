// Cells with no header, a row to a line: as a table of numbers or a grid of marks, whichever
// accounts for more of the text.

#include "formats/csv.h"
#include "formats/formats.h"
#include "formats/lists.h"
#include "formats/marks.h"
#include "formats/skipped.h"

namespace petri {

Pattern readRows(Source& in) {
  std::vector<std::string> warnings;
  const std::optional<std::string> unfolded = unfoldLists(in, warnings);
  Source lines = in.onCopy(unfolded ? *unfolded : in.text());
  const std::int64_t rowsOfNumbers = countRowsOfNumbers(lines.text());
  const Marks marks = findMarks(lines.text());
  if (rowsOfNumbers == 0 && marks.weight == 0) {
    in.fail(in.text().data(), trim(in.text()).empty()
                                  ? "no pattern found: it is empty"
                                  : "no pattern found in any format that Petri reads");
  }
  const bool isTable = Marks::rowWeight * rowsOfNumbers >= marks.weight;
  Pattern pattern = isTable ? readNumbers(lines) : readMarks(lines, marks);
  if (!isTable) {
    warnOfUnusedFormat(in, pattern);
  }
  pattern.warnings.insert(pattern.warnings.end(), warnings.begin(), warnings.end());
  warnOfSkippedCells(lines, pattern);
  return pattern;
}

} // namespace petri
