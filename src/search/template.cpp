#include "search/template.h"

#include <fmt/format.h>

#include "base/boxes.h"
#include "base/text.h"
#include "formats/clean_up.h"
#include "petri/error.h"

namespace petri::sat {

Template readTemplate(std::string_view text) {
  constexpr double maxCells = 1 << 24;
  std::vector<std::pair<Point, std::string_view>> rows;
  Point next;
  Point size;
  int line = 0;
  std::string storage;
  for (const std::string_view raw : split(cleanUp(text, storage, "the template"), '\n')) {
    const std::string_view row = trim(raw);
    ++line;
    if (row.empty() || row.starts_with('!')) {
      next = row.empty() && next.y > 0 ? Point{0, 0, next.z + 1} : next;
      continue;
    }
    if (const std::size_t bad = row.find_first_not_of("oO*.?"); bad != row.npos) {
      throw Error(Subject::Other,
                  fmt::format("line {} of the template, column {}: expected o, . or ?", line,
                              bad + 1 + (row.data() - raw.data())));
    }
    rows.emplace_back(next, row);
    ++next.y;
    size = {std::max(size.x, std::ssize(row)), std::max(size.y, next.y), next.z + 1};
  }
  if (rows.empty() || volumeOf(size) > maxCells) {
    throw Error(Subject::Other,
                rows.empty() ? "the template has no cells" : "the template is too large");
  }
  Template cells{size};
  for (std::int64_t index = 0, row = 0; index < size.y * size.z; ++index) {
    const Point first{0, index % size.y, index / size.y};
    const bool isGiven = row < std::ssize(rows) && rows[row].first == first;
    const std::string_view tags = isGiven ? rows[row++].second : "";
    if (tags.ends_with('?') && std::ssize(tags) < size.x) {
      throw Error(Subject::Other,
                  fmt::format("row {} of the template is short; end it with . or ?", row));
    }
    for (std::int64_t x = 0; x < size.x; ++x) {
      if (const char tag = x < std::ssize(tags) ? tags[x] : '.'; tag != '?') {
        cells.fixed.emplace_back(first + Point{x}, tag != '.');
      }
    }
  }
  return cells;
}

} // namespace petri::sat
