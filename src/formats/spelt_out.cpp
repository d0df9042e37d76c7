// The older two-state formats: Life 1.05, Life 1.06 and dbLife, and the writing of plaintext.

#include <algorithm>
#include <fmt/format.h>
#include <iterator>
#include <ostream>
#include <utility>

#include "formats/fields.h"
#include "formats/formats.h"
#include "formats/marks.h"
#include "formats/notes.h"
#include "formats/scatter.h"

namespace petri {
namespace {

constexpr std::int64_t blockWidth = 80;

/// Calls `add` with the start and length of each run of live cells.
template <class Add> void readRow(const Source& in, std::string_view row, Add add) {
  const auto isLive = [](char c) { return c == '*' || lower(c) == 'o'; };
  for (const char *at = row.data(), *end = at + row.size(); at < end; ++at) {
    const char* first = std::exchange(at, std::find_if_not(at, end, isLive));
    if (at > first) {
      add(first - row.data(), at - first);
    }
    if (at < end && *at != '.') {
      in.failUnexpected(at, "in a row, where \".\" is dead and \"O\" or \"*\" is alive");
    }
  }
}

/// Whether this line and all after it are just words below the pattern.
template <class IsCells> bool onlyProseFollows(Source in, IsCells isCells) {
  if (std::string_view line = in.peekLine();
      std::count_if(line.begin(), line.end(), isLetter) < 2 &&
      line.find_first_not_of("-_=") != line.npos) {
    return false;
  }
  while (!in.atEnd()) {
    if (isCells(in.takeLine())) {
      return false;
    }
  }
  return true;
}

Point readPair(const Source& in, std::string_view line) {
  const auto [x, y] = splitOnce(line, ' ');
  return {in.coordinate(x, "x"), in.coordinate(y, "y")};
}

/// Reads a `#` line of Life 1.05 or 1.06, other than `#P`.
void readLifeComment(const Source& in, std::string_view line, Pattern& pattern) {
  if (lower(line) == "#n") {
    pattern.rule = Rule();
  } else if (startsLike(line, "#d")) {
    readLabelledComment(line.substr(2), pattern);
  } else {
    readHashLine(in, line, pattern);
  }
}

void repeat(std::ostream& out, std::int64_t count, std::string_view text) {
  while (count-- > 0) {
    std::copy(text.begin(), text.end(), std::ostreambuf_iterator<char>(out));
  }
}

} // namespace

Pattern readLife105(Source& in) {
  Pattern pattern;
  Scatter cells(in);
  Point at;
  bool started = false;
  for (; !in.atEnd(); in.takeLine()) {
    const std::string_view line = in.peekLine();
    if (startsLike(line, "#p") && (line.size() == 2 || !isLetter(line[2]))) {
      at = line.size() == 2 ? Point{} : readPair(in, trim(line.substr(2)));
      pattern.position = Point{};
    } else if (line.starts_with('#')) {
      readLifeComment(in, line, pattern);
    } else if (!in.isBeforeCells() && isRowOfNumbers(line)) {
      cells.add({readPair(in, line)}, line.data()); // Life 1.06, under the wrong header.
      pattern.position = Point{};
      started = true;
    } else if (started && !line.empty() && !resemblesRow(line) &&
               onlyProseFollows(in, resemblesRow)) {
      break;
    } else if (!line.empty() && !in.isBeforeCells()) {
      readRow(in, line, [&](std::int64_t x, std::int64_t length) {
        cells.add({at + Point{x}, length}, line.data());
      });
      ++at.y;
      started = true;
    }
  }
  pattern.cells = cells.sorted();
  return pattern;
}

Pattern readLife106(Source& in) {
  const auto isCell = [](std::string_view line) {
    return !line.empty() && (isDigit(line[0]) || (line.size() > 1 && isDigit(line[1])));
  };
  Pattern pattern;
  Scatter cells(in);
  bool started = false;
  for (; !in.atEnd(); in.takeLine()) {
    const std::string_view line = in.peekLine();
    if (line.starts_with('#')) {
      readLifeComment(in, line, pattern);
    } else if (started && !line.empty() && !isCell(line) && onlyProseFollows(in, isCell)) {
      break;
    } else if (!line.empty() && !in.isBeforeCells()) {
      cells.add({readPair(in, line)}, line.data());
      started = true;
    }
  }
  pattern.position = Point{};
  pattern.cells = cells.sorted();
  return pattern;
}

bool isDbLifeCommand(std::string_view line) {
  return (line.ends_with("@!") || line.ends_with('@')) && line.find_first_of("hk") != line.npos &&
         line.find_first_not_of("-0123456789hjkl@!") == line.npos;
}

Pattern readDbLife(Source& in) {
  Pattern pattern;
  Scatter cells(in);
  const auto isRow = [](std::string_view line) {
    return !line.empty() && line.find_first_not_of("0123456789.O") == line.npos;
  };
  for (Point at; !in.atEnd(); in.takeLine()) {
    const std::string_view line = in.peekLine();
    if (line.starts_with('!')) {
      readLabelledComment(line.substr(1), pattern);
    } else if (isDbLifeCommand(line)) {
      // As in Golly, a command's offset is not followed, which matters only if rows came before it.
      if (at.y > 0) {
        in.fail(line.data(), "only one block of rows can be read from a dbLife file");
      }
    } else if (!line.empty() && !isRow(line) &&
               (in.isBeforeCells() || onlyProseFollows(in, isRow))) {
      if (!in.isBeforeCells()) {
        break;
      }
    } else if (!line.empty() || at.y > 0) {
      for (std::string_view rest = line; !rest.empty();) {
        const std::size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size() - 1);
        const std::int64_t count =
            digits > 0 ? in.coordinate(rest.substr(0, digits), "a count") : 1;
        if (count == 0 || (rest[digits] != '.' && rest[digits] != 'O')) {
          in.failUnexpected(&rest[digits], "in a row of dbLife");
        }
        cells.add({at, count, static_cast<State>(rest[digits] == 'O')}, line.data());
        at.x += count;
        rest.remove_prefix(digits + 1);
      }
      at = {0, at.y + 1};
    }
  }
  pattern.cells = cells.sorted();
  return pattern;
}

void writePlaintext(std::ostream& out, const Pattern& pattern) {
  const std::optional<Bounds> bounds = pattern.cells->bounds();
  const Box box = bounds ? bounds->box() : Box{};
  requireModestFile(BigInt(box.size.x + 1) * box.size.y);
  // Golly tells the format by this first mark.
  out << (pattern.name.empty() && pattern.author.empty() && pattern.comments.empty() ? "!Name:\n"
                                                                                     : "");
  writeNotes(out, pattern, "!Name: ", "!Author: ", "!");
  Point at;
  forEachRun(pattern, Point{} - box.first, [&](const Run& run) {
    if (run.first.y > at.y) {
      out << '\n';
      repeat(out, run.first.y - at.y - 1, ".\n");
      at.x = 0;
    }
    repeat(out, run.first.x - at.x, ".");
    repeat(out, run.length, "O");
    at = run.first + Point{run.length};
  });
  out << (bounds ? "\n" : ".\n");
}

void writeLife105(std::ostream& out, const Pattern& pattern) {
  requireModestFile(pattern.cells->population() * 4);
  const Point offset = pattern.position.value_or(Point{});
  const std::optional<Bounds> bounds = pattern.cells->bounds();
  const std::int64_t leftmost = bounds ? bounds->box().first.x + offset.x : 0;
  out << "#Life 1.05\n";
  writeNotes(out, pattern, "#D Name: ", "#D Author: ", "#D ");
  out << (ruleTextOf(pattern) == Rule().text() ? "#N" : "#R " + ruleTextOf(pattern));
  std::optional<std::int64_t> left;
  Point at;
  forEachRun(pattern, offset, [&](const Run& run) {
    Point first = run.first;
    for (const std::int64_t end = first.x + run.length; first.x < end; first = at) {
      const std::int64_t column = first.x - (first.x - leftmost) % blockWidth;
      if (left != column || first.y > at.y + 8) {
        out << fmt::format("\n#P {} {}\n", column, first.y);
        left = column;
        at = {column, first.y};
      } else if (first.y > at.y) {
        out << '\n';
        repeat(out, first.y - at.y - 1, ".\n");
        at = {column, first.y};
      }
      repeat(out, first.x - at.x, ".");
      at.x = std::min(end, column + blockWidth);
      repeat(out, at.x - first.x, "*");
    }
  });
  out << '\n';
}

void writeLife106(std::ostream& out, const Pattern& pattern) {
  requireModestFile(pattern.cells->population() * 8);
  out << "#Life 1.06\n";
  forEachRun(pattern, pattern.position.value_or(Point{}), [&](const Run& run) {
    for (std::int64_t x = run.first.x; x < run.first.x + run.length; ++x) {
      out << fmt::format("{} {}\n", x, run.first.y);
    }
  });
}

} // namespace petri
