// RLE, RLE3 and 5S lines, apart from their items, which are in rle_items.cpp.

#include <fmt/format.h>
#include <ostream>

#include "formats/fields.h"
#include "formats/formats.h"
#include "formats/notes.h"
#include "formats/rle_items.h"
#include "formats/rle_size.h"
#include "formats/script_words.h"
#include "pattern/tree.h"
#include "rule/lattice.h"

namespace petri {
namespace {

bool isItems(std::string_view text) {
  return !text.empty() &&
         text.find_first_not_of("0123456789bo.ABCDEFGHIJKLMNOPQRSTUVWX") == text.npos &&
         text.find_first_of("bo.A") != text.npos;
}

/// A rule's name may have spaces in it. Otherwise, as in Golly, the rule ends at the first.
std::string_view readRuleField(const Source& in, std::string_view text, Pattern& pattern) {
  const auto [first, rest] = splitOnce(text, ' ');
  const std::string_view remark = trim(rest);
  if (remark.empty() || isKnownRule(text, 2)) {
    readRule(in, text, pattern);
    return text;
  }
  const bool isAside = remark.starts_with('(') || remark.starts_with('#');
  if (!isAside && !isKnownRule(first, pattern.dimensions)) {
    readRule(in, text, pattern);
    return text;
  }
  readRule(in, first, pattern);
  if (isItems(remark)) {
    return first;
  }
  if (!isAside) {
    pattern.warnings.push_back(
        fmt::format("the rule is read as {}, and {} as a remark", quote(first), quote(remark)));
  }
  return text;
}

/// Returns where the cells start, if a chat program has joined them to the header's line.
const char* readHeader(const Source& in, std::string_view line, Pattern& pattern) {
  const std::size_t mark = line.find_first_of("$!");
  const char* cells = mark != line.npos ? line.data() + (line.rfind(' ', mark) + 1) : nullptr;
  while (!line.empty()) {
    const auto [key, rest] = splitOnce(line, '=');
    if (key.size() == line.size() || (cells != nullptr && key.find_first_of("$!") != key.npos)) {
      if (cells != nullptr || isItems(line)) {
        return line.data();
      }
      in.failUnexpected(line.data(), "in the header");
    }
    const std::string name = lower(trim(key));
    line = trim(rest);
    std::string_view value = line.substr(0, line.find_first_of(",; "));
    if (name == "rule" && cells == nullptr) {
      value = readRuleField(in, line, pattern);
    } else if (name == "rule") {
      const std::string_view words =
          trim(line.substr(0, std::max(cells, line.data()) - line.data()));
      value = isKnownRule(words, 2) ? words : splitOnce(line, ' ').first;
      readRule(in, value, pattern);
    } else if (const std::size_t axis = std::string_view("xyz").find(name);
               name.size() == 1 && axis < 3) {
      pattern.declaredSize[static_cast<int>(axis)] =
          std::max<std::int64_t>(in.coordinate(value, name), 0);
    }
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(",; ", value.size())));
  }
  return nullptr;
}

/// As `readHashLine`, but `#R` or `#r` may be a remark, and yields to the header.
void readRleComment(const Source& in, std::string_view line, bool hasHeaderRule, Pattern& pattern) {
  const std::string_view text = trim(line.substr(std::min<std::size_t>(line.size(), 2)));
  const bool namesRule = startsLike(line, "#r ") && !isRowOfNumbers(text);
  constexpr std::size_t enoughWarnings = 10;
  if (namesRule && pattern.warnings.size() >= enoughWarnings) {
    in.fail(line.data(), "too many lines give a rule");
  }
  if (namesRule && hasHeaderRule) {
    pattern.warnings.push_back(fmt::format("line {} is ignored, since the header gives the rule",
                                           in.placeOf(line.data()).line));
  } else if (namesRule && text.find('/') == text.npos && !isKnownRule(text, pattern.dimensions) &&
             !(in.ruleFile && in.ruleFile->text() == text) &&
             !(in.options.findRule && in.options.findRule(text))) {
    pattern.warnings.push_back(
        fmt::format("{} is no rule that Petri knows, so it is read as a remark", quote(text)));
    readLabelledComment(text, pattern);
  } else {
    readHashLine(in, line, pattern);
  }
}

/// Reads the comments that stand before a header on its own line, and moves to the header.
void skipToInnerHeader(Source& in, Pattern& pattern) {
  std::string_view lead = trim(in.rest().substr(0, in.cellsStart() - in.rest().data()));
  while (lead.starts_with('#')) {
    const std::size_t end = std::min(lead.find(" #"), lead.size());
    readRleComment(in, trim(lead.substr(0, end)), false, pattern);
    lead = trim(lead.substr(end));
  }
  in.skipTo(in.cellsStart());
}

/// Whether a line finishes a header that a mail program has wrapped.
bool continuesHeader(std::string_view line) {
  return startsLike(line, "rule") && trim(line.substr(4)).starts_with('=');
}

/// Leaves out the prose at the end of the text, in case no `!` comes before it.
void dropClosingProse(Source& in) {
  std::string_view text = trim(in.rest());
  for (std::size_t start = text.rfind('\n'); start != text.npos && isProse(text.substr(start));
       start = text.rfind('\n')) {
    text = trim(text.substr(0, start));
  }
  in.endAt(text.data() + text.size());
}

void readBody(Source& in, Pattern& pattern) {
  bool hasHeader = false;
  bool hasHeaderRule = false;
  for (; !in.atEnd(); in.takeLine()) {
    if (const std::string_view whole = in.peekLine();
        whole.data() < in.cellsStart() && in.cellsStart() < whole.data() + whole.size()) {
      skipToInnerHeader(in, pattern);
    }
    const std::string_view line = in.peekLine();
    if (line.starts_with('#')) {
      readRleComment(in, line, hasHeaderRule, pattern);
    } else if (in.isBeforeCells() || line.empty()) {
      continue;
    } else if (hasHeader ? !continuesHeader(line) : !isRleHeader(line)) {
      break;
    } else if (const char* cells = readHeader(in, line, pattern)) {
      in.skipTo(cells);
      break;
    } else {
      hasHeader = true;
      hasHeaderRule = hasHeaderRule || lower(line).find("rule") != line.npos;
    }
  }
  if (in.atEnd() && (!hasHeader || pattern.declaredSize != Point{})) {
    in.fail(in.rest().data(), "the text ends before the cells begin");
  }
  dropClosingProse(in);
  readItems(in, pattern, Dialect::Rle);
}

Grid readGrid3d(const Source& in, const std::vector<std::string_view>& fields) {
  std::int64_t side = 100;
  std::optional<std::string_view> size;
  Edges edges = Edges::Wrap;
  for (const std::string_view field : fields) {
    const auto [key, value] = keyAndValue(field);
    if (key == "version" && value != "1") {
      in.fail(value.data(), "only version 1 of RLE3 is known");
    } else if (key == "size") {
      side = in.coordinate(value, "the size");
    } else if (key == "grid") {
      size = value;
    } else if (key == "edges" && lower(value) != "wrap") {
      edges = Edges::Dead;
      if (lower(value) != "dead") {
        in.fail(value.data(), "edges are \"wrap\" or \"dead\", not " + quote(value));
      }
    }
  }
  try {
    if (size && lower(*size) == "infinite") {
      return Grid::unbounded(3);
    }
    return Grid::solid(size ? Grid::parseSize(*size).size() : Point{side, side, side}, edges);
  } catch (const Error& error) {
    in.fail(size.value_or(fields[0]).data(), error.cause());
  }
}

/// The box to write, counted from the cells' origin.
Box boxOf(const Pattern& pattern) {
  const std::optional<Bounds> bounds = pattern.cells->bounds();
  requireListable(*pattern.cells);
  Box box = bounds ? bounds->box() : Box{};
  if (bounds) {
    // What is written must read back.
    bounds->movedBy(pattern.position.value_or(Point{})).box();
    if (std::max({box.size.x, box.size.y, box.size.z}) > maxCoordinate) {
      throw Error(Subject::Pattern, "the pattern is beyond RLE's limit of 2^60 cells across");
    }
  }
  // The margins decide where a pattern with no position is put, so any that it has are kept.
  if (!pattern.position && std::min({box.first.x, box.first.y, box.first.z}) >= 0) {
    for (int axis = 0; axis < 3; ++axis) {
      box.size[axis] = std::max(box.first[axis] + box.size[axis], pattern.declaredSize[axis]);
    }
    box.first = {};
  }
  // LifeViewer takes no parity from a position, so the first cell written is at an even place.
  if (bounds && pattern.position && pattern.rule && pattern.dimensions == 2) {
    const Point place = *pattern.position + box.first - pattern.grid.value_or(Grid()).box().first;
    const Point slip = place - roundedDown(place, latticeOf(*pattern.rule));
    box = {box.first - slip, box.size + slip};
  }
  return box;
}

/// Whether to write `b` and `o`, which Golly reads under any rule.
bool hasTwoStates(const Pattern& pattern) {
  if (pattern.rule && !pattern.rule->isKnown()) {
    return pattern.cells->highestState() <= 1;
  }
  return !pattern.rule || pattern.rule->states() == 2;
}

} // namespace

bool isRleHeader(std::string_view line) {
  if (line.empty() || lower(line[0]) != 'x' || !trim(line.substr(1)).starts_with('=')) {
    return false;
  }
  // Prose may begin "x = ..." too, but a header goes on to y.
  const std::string rest = lower(line.substr(0, 200));
  const std::size_t y = rest.find('y');
  return y != rest.npos && trim(std::string_view(rest).substr(y + 1)).starts_with('=');
}

bool isRle3Header(std::string_view line) {
  if (!startsLike(line, "3d ")) {
    return false;
  }
  const std::string start = lower(line.substr(0, 80));
  return start.find('=') != start.npos && start.find("version") < start.find('=');
}

void takeScriptsAfterCells(Source& in, Pattern& pattern) {
  const std::string_view rest = in.text().substr(in.rest().data() - in.text().data());
  if (const char* end = keepBareScripts(rest, true, pattern); end != nullptr) {
    in.skipTo(std::min(end, in.rest().data() + in.rest().size()));
  }
}

Pattern readRle(Source& in) {
  Pattern pattern;
  keepBareScripts(in.text().substr(0, in.cellsStart() - in.text().data()), false, pattern);
  readBody(in, pattern);
  takeScriptsAfterCells(in, pattern);
  return pattern;
}

bool isShipLine(std::string_view line) {
  constexpr std::size_t fieldCount = 6;
  if (line.empty() || !isDigit(line[0]) || !line.ends_with('!')) {
    return false;
  }
  const std::vector<std::string_view> fields = split(line.substr(0, 400), ',');
  return fields.size() == fieldCount && isNumeral(trim(fields[0])) && isNumeral(trim(fields[4]));
}

/// The fields are the population, the rule, the move along x and y, the period, and the cells.
Pattern readShipLine(Source& in) {
  Pattern pattern;
  const std::vector<std::string_view> fields = split(in.peekLine().substr(0, 400), ',');
  readRule(in, fields[1], pattern);
  in.skipTo(fields.back().data());
  readItems(in, pattern, Dialect::Rle);
  return pattern;
}

Pattern readRle3(Source& in) {
  Pattern pattern;
  pattern.dimensions = 3;
  const std::vector<std::string_view> fields = splitFields(in.takeLine());
  const Grid grid = readGrid3d(in, fields);
  pattern.grid = grid;
  for (const std::string_view field : fields) {
    readPlacement(in, field, pattern);
  }
  if (pattern.position && grid.isBounded()) {
    pattern.position = *pattern.position + grid.box().first;
  }
  readBody(in, pattern);
  return pattern;
}

void writeRle(std::ostream& out, const Pattern& pattern) {
  const Box box = boxOf(pattern);
  requireModestTree(pattern, box);
  std::string placement;
  if (pattern.position) {
    const Point first = *pattern.position + box.first;
    placement = fmt::format(" Pos={},{}", first.x, first.y);
  }
  if (pattern.generation != 0) {
    placement += " Gen=" + pattern.generation.toString();
  }
  if (!placement.empty()) {
    out << "#CXRLE" << placement << '\n';
  }
  writeNotes(out, pattern, "#N ", "#O ", "#C ");
  out << fmt::format("x = {}, y = {}, rule = {}\n", box.size.x, box.size.y, ruleTextOf(pattern));
  writeItems(out, *pattern.cells, box.first, hasTwoStates(pattern));
}

void writeRle3(std::ostream& out, const Pattern& pattern) {
  const Box box = boxOf(pattern);
  const Grid grid = pattern.grid.value_or(Grid::unbounded(3));
  const auto [width, height, depth] = grid.size();
  out << "3D version=1";
  if (grid.isBounded()) {
    out << fmt::format(" size={}", std::max({width, height, depth}));
  }
  if (!grid.isBounded() || width != height || width != depth || grid.edges() == Edges::Dead) {
    out << " grid=" << grid.sizeText() << (grid.edges() == Edges::Dead ? " edges=dead" : "");
  }
  if (pattern.position) {
    const Point pos =
        *pattern.position + box.first - (grid.isBounded() ? grid.box().first : Point{});
    out << fmt::format(" pos={},{},{}", pos.x, pos.y, pos.z);
  }
  if (pattern.generation != 0) {
    out << " gen=" << pattern.generation;
  }
  out << '\n';
  writeNotes(out, pattern, "#N ", "#O ", "#C ");
  out << fmt::format("x={} y={} z={} rule={}\n", box.size.x, box.size.y, box.size.z,
                     ruleTextOf(pattern));
  writeItems(out, *pattern.cells, box.first, hasTwoStates(pattern));
}

} // namespace petri
