// Catagolue's names for objects: a class, then the cells in Wechsler's strips of five rows.
// docs/formats.md extends them to 3D and to more states.

#include <algorithm>
#include <bit>
#include <fmt/format.h>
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

/// For cells of one layer, none of whose coordinates is negative.
std::string stripsOf(std::vector<Point> cells) {
  const auto columnOf = [](Point cell) { return std::pair(cell.y / stripHeight, cell.x); };
  std::sort(cells.begin(), cells.end(),
            [&](Point a, Point b) { return columnOf(a) < columnOf(b); });
  std::string text;
  Point next;
  for (auto cell = cells.begin(); cell != cells.end();) {
    const auto [strip, x] = columnOf(*cell);
    unsigned bits = 0;
    for (; cell != cells.end() && columnOf(*cell) == std::pair(strip, x); ++cell) {
      bits |= 1U << cell->y % stripHeight;
    }
    text.append(strip - next.y, 'z').append(blanks(strip == next.y ? x - next.x : x)) +=
        digits[bits];
    next = {x + 1, strip};
  }
  return text;
}

/// Each bit of the state in turn, and within that each layer.
std::string spell(std::vector<Run> cells, const Symmetry& symmetry) {
  Point min{maxCoordinate, maxCoordinate, maxCoordinate};
  unsigned bitsUsed = 0;
  for (Run& cell : cells) {
    cell.first = symmetry(cell.first);
    min = {std::min(min.x, cell.first.x), std::min(min.y, cell.first.y),
           std::min(min.z, cell.first.z)};
    bitsUsed |= cell.state;
  }
  min = roundedDown(min, symmetry.lattice); // A blank row or column keeps the cells' parity.
  std::vector<std::string> planes;
  for (unsigned bit = 1; bit <= bitsUsed; bit *= 2) {
    std::vector<std::vector<Point>> layers;
    for (const Run& cell : cells) {
      if (const Point at = cell.first - min; (cell.state & bit) != 0) {
        layers.resize(std::max<std::size_t>(layers.size(), at.z + 1));
        layers[at.z].push_back(at);
      }
    }
    std::vector<std::string> texts(layers.size());
    std::transform(layers.begin(), layers.end(), texts.begin(), stripsOf);
    planes.push_back(layers.empty() ? "0" : join(texts, "-"));
  }
  return planes.empty() ? "0" : join(planes, "_");
}

std::shared_ptr<RunList> readStrips(const Source& in, std::string_view text, int dimensions) {
  std::map<std::array<std::int64_t, 3>, State> states;
  Point at;
  unsigned bit = 1;
  bool countFollows = false;
  for (const char& mark : text) {
    const std::size_t value = digits.find(lower(mark));
    in.requireRoom(64 * states.size(), &mark);
    if (!countFollows && ((mark == '_' && bit < 128) || (mark == '-' && dimensions == 3))) {
      at = {0, 0, mark == '-' ? at.z + 1 : 0};
      bit *= mark == '_' ? 2 : 1;
    } else if (value == digits.npos) {
      in.failUnexpected(&mark, "in an apgcode");
    } else if (std::exchange(countFollows, false)) {
      at.x += 4 + static_cast<std::int64_t>(value);
    } else if (value < 32) {
      for (std::size_t rows = value; rows != 0; rows &= rows - 1) {
        states[{at.z, at.y + std::countr_zero(rows), at.x}] |= bit;
      }
      ++at.x;
    } else if (lower(mark) == 'z') {
      at = {0, at.y + stripHeight, at.z};
    } else {
      countFollows = lower(mark) == 'y';
      at.x += countFollows ? 0 : static_cast<std::int64_t>(value) - 30;
    }
  }
  if (countFollows || text.empty()) {
    in.fail(text.data() + text.size(), "the apgcode is cut off");
  }
  auto cells = std::make_shared<RunList>();
  for (const auto& [place, state] : states) {
    cells->append({{place[2], place[1], place[0]}, 1, state});
  }
  return cells;
}

void takeCatagoluesStates(Pattern& pattern) {
  const int states = pattern.rule->states();
  const auto cells = std::make_shared<RunList>();
  bool isSound = true;
  pattern.cells->visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      const int state = run.state == 1 ? 1 : states - (run.state + 2) / 4;
      isSound =
          isSound && state > 0 && state < states && catagolueValueOf(state, states) == run.state;
      cells->append({run.first, run.length, static_cast<State>(isSound ? state : 1)});
    }
  });
  if (isSound) {
    pattern.cells = cells;
  } else {
    pattern.warnings.emplace_back(
        "the code means no states on Catagolue, so it is read as Petri's");
  }
}

/// The length of `xp15_` or the like, or 0 if the text does not start so.
std::size_t prefixLength(std::string_view text) {
  const std::size_t end = text.find_first_not_of("0123456789", 2);
  const bool periodic = text.find_first_of("xv") == 0 && text.find_first_of("spq") == 1;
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

Pattern readCode(const Source& in, std::string_view text, bool isFromCatagolue) {
  if (!isApgcode(text)) {
    in.fail(text.data(), "this is no apgcode");
  }
  Pattern pattern;
  const auto [code, rule] = splitOnce(text, '/');
  pattern.dimensions = lower(code[0]) == 'v' ? 3 : 2;
  if (lower(code[0]) != 'x' && pattern.dimensions == 2) {
    in.fail(code.data(), "this apgcode names a class of objects, and holds no cells");
  }
  readRule(in, rule, pattern);
  const std::shared_ptr<RunList> cells =
      readStrips(in, code.substr(code.find('_') + 1), pattern.dimensions);
  const std::string_view claimed = code.substr(2, code.find('_') - 2);
  if (lower(code[1]) == 's' && BigInt::parse(claimed) != cells->population()) {
    in.fail(claimed.data(), fmt::format("the apgcode claims {} cells but spells {}",
                                        claimed.substr(0, 20), cells->population().toString()));
  }
  pattern.cells = cells;
  const bool hasItsSpelling = rule.size() > 1 && rule[0] == 'g' && isDigit(rule[1]);
  if ((isFromCatagolue || hasItsSpelling) && pattern.rule && pattern.rule->states() > 3 &&
      pattern.rule->family() != Rule::Family::Tabled) {
    takeCatagoluesStates(pattern);
  }
  return pattern;
}

Pattern readApgcode(Source& in) {
  while (in.isBeforeCells()) {
    in.takeLine();
  }
  Pattern pattern = readCode(in, in.takeLine(), false);
  for (Source after = in; !after.atEnd();) {
    if (const std::string_view line = after.takeLine(); isApgcode(line)) {
      in.fail(line.data(), "there is more than one apgcode, so it is unclear which to open");
    }
  }
  return pattern;
}

std::string apgcodeOf(const std::vector<std::vector<Run>>& phases, std::int64_t period, bool moves,
                      const std::vector<Symmetry>& symmetries, int dimensions) {
  std::optional<std::string> best;
  for (const std::vector<Run>& phase : phases) {
    for (const Symmetry& symmetry : symmetries) {
      const std::string text = spell(phase, symmetry);
      if (!best || text.size() < best->size() || (text.size() == best->size() && text < *best)) {
        best = text;
      }
    }
  }
  const char space = dimensions == 3 ? 'v' : 'x';
  if (period == 1 && !moves) {
    return fmt::format("{}s{}_{}", space, phases[0].size(), *best);
  }
  return fmt::format("{}{}{}_{}", space, moves ? 'q' : 'p', period, *best);
}

} // namespace petri
