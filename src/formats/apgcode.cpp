// Catagolue's names for objects: a class, then the cells in Wechsler's strips of five rows.

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <utility>

#include "formats/formats.h"
#include "formats/notes.h"
#include "pattern/run_list.h"

namespace petri {
namespace {

constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr int stripHeight = 5;

std::string blanks(std::int64_t count) {
  std::string text;
  for (; count > 39; count -= 39) {
    text += "yz";
  }
  constexpr std::array<std::string_view, 4> few{"", "0", "w", "x"};
  return count < 4 ? text.append(few[count]) : text + 'y' + digits[count - 4];
}

std::string stripsOf(std::vector<Point> cells, int orientation) {
  Point least{maxCoordinate, maxCoordinate};
  for (Point& cell : cells) {
    cell = (orientation & 4) != 0 ? Point{cell.y, cell.x} : cell;
    cell = {(orientation & 1) != 0 ? -cell.x : cell.x, (orientation & 2) != 0 ? -cell.y : cell.y};
    least = {std::min(least.x, cell.x), std::min(least.y, cell.y)};
  }
  std::map<std::pair<std::int64_t, std::int64_t>, int> columns;
  for (const Point cell : cells) {
    const Point at = cell - least;
    columns[{at.y / stripHeight, at.x}] |= 1 << at.y % stripHeight;
  }
  std::string text;
  Point next;
  for (const auto& [where, bits] : columns) {
    const auto [strip, x] = where;
    text.append(strip - next.y, 'z').append(blanks(strip == next.y ? x - next.x : x)) +=
        digits[bits];
    next = {x + 1, strip};
  }
  return text;
}

std::shared_ptr<RunList> readStrips(const Source& in, std::string_view text) {
  auto cells = std::make_shared<RunList>();
  std::int64_t top = 0;
  std::vector<std::pair<std::int64_t, std::size_t>> columns;
  const auto endStrip = [&] {
    for (int row = 0; row < stripHeight; ++row, ++top) {
      for (const auto& [x, bits] : columns) {
        if ((bits >> row & 1) != 0) {
          cells->append({{x, top}});
        }
      }
    }
    columns.clear();
  };
  std::int64_t x = 0;
  bool countFollows = false;
  for (const char& mark : text) {
    const std::size_t value = digits.find(lower(mark));
    if (value == digits.npos) {
      in.failUnexpected(&mark, "in an apgcode");
    }
    in.requireRoom(cells->bytes() + 64 * columns.size(), &mark);
    if (std::exchange(countFollows, false)) {
      x += 4 + static_cast<std::int64_t>(value);
    } else if (value < 32) {
      columns.emplace_back(x++, value);
    } else if (lower(mark) == 'z') {
      endStrip();
      x = 0;
    } else {
      countFollows = lower(mark) == 'y';
      x += countFollows ? 0 : static_cast<std::int64_t>(value) - 30;
    }
  }
  if (countFollows || text.empty()) {
    in.fail(text.data() + text.size(), "the apgcode is cut off");
  }
  endStrip();
  return cells;
}

/// The length of `xp15_` or the like, or 0 if the text does not start so.
std::size_t prefixLength(std::string_view text) {
  const std::size_t end = text.find_first_not_of("0123456789", 2);
  const bool periodic = text.starts_with("xs") || text.starts_with("xp") || text.starts_with("xq");
  return (periodic || text.starts_with("yl")) && end > 2 && end != text.npos && text[end] == '_'
             ? end + 1
             : 0;
}

} // namespace

bool isApgcode(std::string_view text) {
  const std::string start = lower(text.substr(0, 40));
  return text.find(' ') == text.npos &&
         (prefixLength(start) > 0 || start.starts_with("ov_") || start.starts_with("zz_"));
}

Pattern readApgcode(Source& in) {
  while (in.isBeforeCells()) {
    in.takeLine();
  }
  Pattern pattern;
  const auto [code, rule] = splitOnce(in.takeLine(), '/');
  if (lower(code[0]) != 'x') {
    in.fail(code.data(), "this apgcode names a class of objects, and holds no cells");
  }
  readRule(in, rule, pattern);
  const std::shared_ptr<RunList> cells = readStrips(in, code.substr(code.find('_') + 1));
  const std::string_view claimed = code.substr(2, code.find('_') - 2);
  if (lower(code[1]) == 's' && BigInt::parse(claimed) != cells->population()) {
    in.fail(claimed.data(), fmt::format("the apgcode claims {} cells but spells {}",
                                        claimed.substr(0, 20), cells->population().toString()));
  }
  while (!in.atEnd()) {
    if (const std::string_view line = in.takeLine(); isApgcode(line)) {
      in.fail(line.data(), "there is more than one apgcode, so it is unclear which to open");
    }
  }
  pattern.cells = cells;
  return pattern;
}

std::string apgcodeOf(const std::vector<std::vector<Point>>& phases, bool moves) {
  std::optional<std::string> best;
  for (const std::vector<Point>& phase : phases) {
    for (int orientation = 0; orientation < 8; ++orientation) {
      const std::string text = stripsOf(phase, orientation);
      if (!best || text.size() < best->size() || (text.size() == best->size() && text < *best)) {
        best = text;
      }
    }
  }
  if (phases.size() == 1 && !moves) {
    return fmt::format("xs{}_{}", phases[0].size(), phases[0].empty() ? "0" : *best);
  }
  return fmt::format("x{}{}_{}", moves ? 'q' : 'p', phases.size(), *best);
}

} // namespace petri
