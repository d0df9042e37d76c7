// The headers of RLE and RLE3.

#include "formats/rle.h"

#include <fmt/core.h>
#include <ostream>

#include "formats/rle_items.h"
#include "rule/notation.h"

namespace petri {
namespace {

void readRule(const Source& in, std::string_view text, Pattern& pattern) {
  text = trim(text);
  if (text.empty()) {
    return;
  }
  try {
    const auto [rule, grid] = parseRuleAndGrid(text, pattern.dimensions);
    pattern.rule = rule;
    pattern.grid = grid ? grid : pattern.grid;
  } catch (const Error& error) {
    in.fail(text.data(), error.what());
  }
  if (pattern.rule->dimensions() != pattern.dimensions) {
    in.fail(text.data(), fmt::format("{} is not a {}D rule", quote(text), pattern.dimensions));
  }
}

Point readPoint(const Source& in, std::string_view text, int dimensions) {
  const std::vector<std::string_view> words = split(text, ',');
  if (static_cast<int>(words.size()) != dimensions) {
    in.fail(text.data(),
            fmt::format("a position needs {} numbers with commas between", dimensions));
  }
  Point point;
  for (int axis = 0; axis < dimensions; ++axis) {
    point[axis] = in.coordinate(words[axis], "a position");
  }
  return point;
}

/// Reads `Pos=x,y` or `Gen=n`, and ignores any other key.
void readPlacement(const Source& in, std::string_view field, Pattern& pattern) {
  const auto [key, value] = splitOnce(field, '=');
  if (lower(key) == "pos") {
    pattern.position = readPoint(in, value, pattern.dimensions);
  } else if (lower(key) == "gen") {
    const std::optional<BigInt> generation = BigInt::parse(value);
    if (!generation || *generation < 0) {
      in.fail(value.data(), "a generation must be a whole number, not " + quote(value));
    }
    pattern.generation = *generation;
  }
}

void readComment(const Source& in, std::string_view line, Pattern& pattern) {
  const char kind = line.size() > 1 ? line[1] : 'C';
  const std::string_view text = trim(line.substr(std::min<std::size_t>(2, line.size())));
  const std::vector<std::string_view> words = splitWords(text);
  const bool twoIntegers = words.size() == 2 && parseInteger<std::int64_t>(words[0]) &&
                           parseInteger<std::int64_t>(words[1]);
  if (line.starts_with("#CXRLE")) {
    for (const std::string_view word : words) {
      readPlacement(in, word, pattern);
    }
  } else if (kind == 'N' && pattern.name.empty()) {
    pattern.name = printable(text);
  } else if (kind == 'O' && pattern.author.empty()) {
    pattern.author = printable(text);
  } else if ((kind == 'P' || kind == 'R') && twoIntegers) {
    pattern.position = {in.coordinate(words[0], "x"), in.coordinate(words[1], "y")};
  } else if (lower(kind) == 'r') {
    readRule(in, text, pattern);
  } else {
    pattern.comments.push_back(printable(text));
  }
}

bool isHeader(std::string_view line) {
  return !line.empty() && lower(line[0]) == 'x' && trim(line.substr(1)).starts_with('=');
}

void readHeader(const Source& in, std::string_view line, Pattern& pattern) {
  while (!line.empty()) {
    const auto [key, rest] = splitOnce(line, '=');
    const std::string name = lower(trim(key));
    if (name == "rule") {
      readRule(in, rest, pattern);
      return;
    }
    line = trim(rest);
    const std::string_view value = line.substr(0, line.find_first_of(", \t"));
    if (const std::size_t axis = std::string_view("xyz").find(name); name.size() == 1 && axis < 3) {
      pattern.declaredSize[static_cast<int>(axis)] =
          std::max<std::int64_t>(in.coordinate(value, name), 0);
    }
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(", \t", value.size())));
  }
}

void readBody(Source& in, Pattern& pattern) {
  bool hasHeader = false;
  for (; !in.atEnd(); in.takeLine()) {
    const std::string_view line = in.peekLine();
    if (line.starts_with('#')) {
      readComment(in, line, pattern);
    } else if (!hasHeader && isHeader(line)) {
      readHeader(in, line, pattern);
      hasHeader = true;
    } else if (!line.empty()) {
      break;
    }
  }
  if (in.atEnd() && !hasHeader) {
    in.fail(in.rest().data(), "no pattern found");
  }
  readItems(in, pattern);
}

Grid readGrid3d(const Source& in, const std::vector<std::string_view>& fields) {
  std::int64_t side = 100;
  std::optional<std::string_view> size;
  Edges edges = Edges::Wrap;
  for (const std::string_view field : fields) {
    const auto [key, value] = splitOnce(field, '=');
    if (lower(key) == "version" && value != "1") {
      in.fail(value.data(), "only version 1 of RLE3 is known");
    } else if (lower(key) == "size") {
      side = in.coordinate(value, "the size");
    } else if (lower(key) == "grid") {
      size = value;
    } else if (lower(key) == "edges" && lower(value) != "wrap") {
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
  Box box = bounds ? bounds->box() : Box{};
  if (!pattern.position) {
    // The margins decide where such a pattern is put, so they are kept.
    for (int axis = 0; axis < 3; ++axis) {
      box.size[axis] = std::max(box.first[axis] + box.size[axis], pattern.declaredSize[axis]);
    }
    box.first = {};
  }
  return box;
}

void writeComments(std::ostream& out, const Pattern& pattern) {
  if (!pattern.name.empty()) {
    out << "#N " << printable(pattern.name) << '\n';
  }
  if (!pattern.author.empty()) {
    out << "#O " << printable(pattern.author) << '\n';
  }
  for (const std::string& comment : pattern.comments) {
    out << "#C " << printable(comment) << '\n';
  }
}

} // namespace

Pattern readRle(Source& in) {
  Pattern pattern;
  readBody(in, pattern);
  return pattern;
}

Pattern readRle3(Source& in) {
  Pattern pattern;
  pattern.dimensions = 3;
  const std::vector<std::string_view> fields = splitWords(in.takeLine());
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
  std::string placement;
  if (pattern.position) {
    const Point first = *pattern.position + box.first;
    placement = fmt::format(" Pos={},{}", first.x, first.y);
  }
  if (pattern.generation > 0) {
    placement += " Gen=" + pattern.generation.toString();
  }
  if (!placement.empty()) {
    out << "#CXRLE" << placement << '\n';
  }
  writeComments(out, pattern);
  const Rule rule = pattern.rule.value_or(Rule());
  out << fmt::format("x = {}, y = {}, rule = {}{}\n", box.size.x, box.size.y, rule.text(),
                     pattern.grid.value_or(Grid()).suffix());
  writeItems(out, *pattern.cells, box.first, rule.states() == 2);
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
  if (pattern.generation > 0) {
    out << " gen=" << pattern.generation;
  }
  out << '\n';
  writeComments(out, pattern);
  const Rule rule = pattern.rule.value_or(defaultRule(3));
  out << fmt::format("x={} y={} z={} rule={}\n", box.size.x, box.size.y, box.size.z, rule.text());
  writeItems(out, *pattern.cells, box.first, rule.states() == 2);
}

} // namespace petri
