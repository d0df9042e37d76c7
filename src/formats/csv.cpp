// Tables of numbers as text: a matrix of states, or a list of cells.

#include "formats/csv.h"

#include <fmt/format.h>
#include <ostream>

#include "formats/fields.h"
#include "formats/formats.h"
#include "formats/lists.h"
#include "formats/notes.h"
#include "formats/raster.h"
#include "formats/scatter.h"
#include "formats/table.h"

namespace petri {
namespace {

bool isRemark(std::string_view line) {
  // A spreadsheet's errors, such as #N/A, start with the same mark.
  const bool isFailedCell = line.size() > 2 && line[0] == '#' && lower(line[1]) != line[1] &&
                            line.find(' ') > line.find_first_of(",;");
  return (line.starts_with('#') && !isFailedCell) || line.starts_with('!') ||
         line.starts_with("//");
}

/// The labels or the values of a line's first fields.
std::vector<std::string> namesIn(std::string_view line, bool takesLabels) {
  constexpr std::size_t maxNames = 100;
  std::vector<std::string> names;
  for (FieldScanner fields(line); !fields.atEnd() && names.size() < maxNames;) {
    const std::string_view field = fields.take();
    names.emplace_back((takesLabels ? fields.label() : field).substr(0, 100));
  }
  return names;
}

bool namesAxes(const std::vector<std::string>& names) {
  const auto has = [&](int axis) {
    return std::any_of(names.begin(), names.end(),
                       [&](const std::string& name) { return meaningOfColumn(name) == axis; });
  };
  return has(0) && has(1);
}

/// How a line is divided, and whether any of it is a number.
struct Layout {
  explicit Layout(std::string_view line) {
    FieldScanner scanner(line);
    for (delimiter = scanner.delimiter(); !scanner.atEnd(); ++fields) {
      hasNumeral = isNumeral(scanner.take()) || hasNumeral;
    }
  }

  /// Whether it is a row of the same table as the other, even if a slip has spoilt it.
  bool follows(const Layout& other) const {
    return hasNumeral && delimiter == other.delimiter && fields == other.fields;
  }

  char delimiter = ' ';
  std::size_t fields = 0;
  bool hasNumeral = false;
};

/// Tells a table's rows, line by line. Where x and y are named, other columns may hold any text.
class RowFinder {
public:
  bool isRow(std::string_view line) {
    if (isRowOfNumbers(line)) {
      return true;
    }
    if (line.find_first_of(",;|") == line.npos || isRemark(line)) {
      return false;
    }
    if (header_ && Layout(line).follows(*header_)) {
      return true;
    }
    if (line.size() < longestHeader && namesAxes(namesIn(line, false))) {
      header_.emplace(line);
    }
    return line.find(':') != line.npos && namesAxes(namesIn(line, true)) && Layout(line).hasNumeral;
  }

private:
  static constexpr std::size_t longestHeader = 1000;

  std::optional<Layout> header_;
};

class NumberReader {
public:
  explicit NumberReader(Source& in) : in_(in) {}

  Pattern read() {
    findRows();
    skipSizes();
    skipColumnNumbers();
    // A data frame's first column numbers its rows, and has no name.
    if (table_.header.size() > 1 && table_.header[0].empty() && !table_.header[1].empty()) {
      isUnused_.resize(table_.header.size());
      isUnused_[0] = true;
    }
    requireNoBlankCells();
    const std::string_view first = firstRow();
    table_.isLikeLife106 = first.find_first_not_of("01 ") == first.npos && first.size() == 3;
    table_.isMatrix = table_.isMatrix || startsLike(first, "true") || startsLike(first, "false");
    table_.visitRows = [&](const auto& visit) { visitRows(visit); };
    if (readTable(in_, table_, pattern_) && gap_ != nullptr) {
      pattern_.warnings.push_back(
          fmt::format("line {} is empty, and the rows after it are read as the same matrix",
                      in_.placeOf(gap_).line));
    }
    in_.skipTo(rows_.data() + rows_.size());
    return pattern_;
  }

private:
  std::string_view firstRow() const { return trim(splitOnce(rows_, '\n').first); }
  void dropFirstRow() { rows_ = splitOnce(rows_, '\n').second; }

  void findRows() {
    std::string_view above;
    const char* first = nullptr;
    const char* end = nullptr;
    const char* gap = nullptr;
    RowFinder finder;
    for (Source ahead = in_; !ahead.atEnd();) {
      const char* start = ahead.rest().data();
      const std::string_view line = ahead.takeLine();
      if (finder.isRow(line)) {
        first = first != nullptr ? first : start;
        end = line.data() + line.size();
        gap_ = gap_ != nullptr ? gap_ : gap;
      } else if (first == nullptr && line.find_first_not_of(",;| ") != line.npos) {
        above = line.substr(line.starts_with('#') ? 1 : 0); // NumPy writes a header as a comment.
      } else if (first != nullptr && line.empty() && gap == nullptr) {
        gap = start;
      }
      if (line.starts_with('#') || line.starts_with('!')) {
        readLabelledComment(line.substr(1), pattern_);
      }
    }
    rows_ = {first, static_cast<std::size_t>(end - first)};
    in_.setCellsStart(first);
    labels_ = namesIn(firstRow(), true);
    table_.header = labels_[0].empty() ? namesIn(above, false) : labels_;
    if (table_.header.size() != labels_.size()) {
      table_.header.clear();
    }
    if (in_.options.format != "csv" && namesAxes(table_.header)) {
      for (const std::string& name : table_.header) {
        isUnused_.push_back(!meaningOfColumn(name));
      }
    }
    checkLinesOutside(in_.text().substr(0, first - in_.text().data()));
    checkLinesOutside(in_.text().substr(end - in_.text().data()));
  }

  /// A first or last row with a slip in it would otherwise pass for prose.
  void checkLinesOutside(std::string_view text) {
    const Layout layout(firstRow());
    while (!text.empty()) {
      const std::string_view line = takeLine(text);
      if (!isRemark(line) && Layout(line).follows(layout)) {
        if (layout.delimiter != ' ') {
          readValues(line);
        }
        pattern_.warnings.push_back(fmt::format("line {} was skipped, since it is not all numbers",
                                                in_.placeOf(line.data()).line));
        return;
      }
    }
  }

  /// Many programs put a matrix's two sides on a line above it.
  void skipSizes() {
    const std::string_view below = trim(splitOnce(rows_, '\n').second);
    if (labels_.size() != 2 || below.empty() || !table_.header.empty()) {
      return;
    }
    const std::int64_t height = std::count(below.begin(), below.end(), '\n') + 1;
    const std::int64_t width = std::ssize(readValues(splitOnce(below, '\n').first));
    const std::vector<std::int64_t>& sides = readValues(firstRow());
    if (width != 2 && std::minmax(sides[0], sides[1]) == std::minmax(width, height)) {
      dropFirstRow();
      table_.isMatrix = true;
    }
  }

  /// A data frame's columns may be named 0, 1, 2 and so on.
  void skipColumnNumbers() {
    const std::vector<std::int64_t>& values = readValues(firstRow());
    const bool startsBlank = !values.empty() && values[0] == Table::blank;
    std::int64_t counted = 0;
    for (std::size_t i = startsBlank ? 1 : 0; i < values.size() && values[i] == counted; ++i) {
      ++counted;
    }
    if (counted >= (startsBlank ? 2 : 4) && counted + (startsBlank ? 1 : 0) == std::ssize(values) &&
        firstRow().size() < trim(rows_).size() && (startsBlank || in_.options.format != "csv")) {
      pattern_.warnings.push_back(
          fmt::format("line {} is taken to number the columns{}", in_.placeOf(rows_.data()).line,
                      startsBlank ? "" : "; give the format as csv if it is a row"));
      table_.header = namesIn(firstRow(), false);
      dropFirstRow();
    }
  }

  void requireNoBlankCells() const {
    if (in_.options.format.empty() && rows_.find_first_not_of("1 \n") == rows_.npos) {
      in_.fail(rows_.data(), "there are only 1s and spaces, so a space could be a dead cell or "
                             "just lie between cells; write dead cells as 0, or give --format csv "
                             "if there are none");
    }
  }

  /// The values are valid until the next call.
  const std::vector<std::int64_t>& readValues(std::string_view line) {
    values_.clear();
    for (FieldScanner fields(line); !fields.atEnd();) {
      const std::string_view field = fields.take();
      const std::size_t column = values_.size();
      if (column < labels_.size() && fields.label() != labels_[column]) {
        in_.fail(field.data(), "this row's keys are not those of the first, in the same order");
      }
      in_.requireRoom(column * sizeof(std::int64_t), field.data());
      const bool isSkipped = field.empty() || (column < isUnused_.size() && isUnused_[column]);
      values_.push_back(isSkipped ? Table::blank : valueOf(field, fields.delimiter()));
    }
    return values_;
  }

  std::int64_t valueOf(std::string_view field, char delimiter) const {
    if (field.size() == 1 && isDigit(field[0])) {
      return field[0] - '0';
    }
    const std::optional<std::int64_t> value = wholeNumberIn(field);
    if (!value) {
      in_.fail(field.data(), "expected a whole number within 2^60 of 0, not " + quote(field));
    }
    if (*value != 0 && (field.ends_with(",000") || (field.ends_with(".000") && delimiter == ';'))) {
      in_.fail(field.data(), fmt::format("{} could be {} or {}000; write it with digits alone",
                                         quote(field), *value, *value));
    }
    return *value;
  }

  void visitRows(const std::function<void(const Table::Row&)>& visit) {
    std::int64_t layer = 0;
    bool hasRows = false;
    for (std::string_view rest = rows_; !rest.empty();) {
      const auto [raw, after] = splitOnce(rest, '\n');
      const std::string_view line = trim(raw);
      rest = after;
      if (!line.empty() && !isRemark(line)) {
        layer += hasRows && raw.find(layerEnd) != raw.npos ? 1 : 0;
        visit({readValues(line), layer, line.data()});
        hasRows = true;
      }
    }
  }

  Source& in_;
  Pattern pattern_;
  Table table_;
  std::string_view rows_;
  /// Of the first row's fields. They are empty unless it is such as `{"x": 1, "y": 2}`.
  std::vector<std::string> labels_;
  /// For each column, whether it is passed over. It may be shorter than a row.
  std::vector<bool> isUnused_;
  /// The first empty line between rows.
  const char* gap_ = nullptr;
  std::vector<std::int64_t> values_;
};

} // namespace

std::int64_t countRowsOfNumbers(std::string_view text) {
  RowFinder finder;
  std::int64_t count = 0;
  for (Source ahead(text, ""); !ahead.atEnd();) {
    count += finder.isRow(ahead.takeLine()) ? 1 : 0;
  }
  return count;
}

Pattern readNumbers(Source& in) { return NumberReader(in).read(); }

void writeCsv(std::ostream& out, const Pattern& pattern) {
  // A narrower matrix could be taken for a list of cells.
  constexpr std::int64_t narrowest = 4;
  Box box = rasterBoxOf(pattern);
  box.size.x = std::max(box.size.x, narrowest);
  requireModestRaster(box, 16);
  std::string text;
  forEachRasterRow(*pattern.cells, box, [&](std::span<const State> row) {
    text.clear();
    for (const State state : row) {
      state < 10 ? text += static_cast<char>('0' + state) : text += std::to_string(state);
      text += ',';
    }
    text.back() = '\n';
    out << text;
  });
}

void writePoints(std::ostream& out, const Pattern& pattern) {
  requireModestFile(pattern.cells->population() * 8);
  const bool isSolid = pattern.dimensions == 3;
  const bool hasStates = pattern.cells->highestState() > 1;
  out << "x,y" << (isSolid ? ",z" : "") << (hasStates ? ",state" : "") << '\n';
  forEachRun(pattern, pattern.position.value_or(Point{}), [&](const Run& run) {
    const std::string rest =
        fmt::format(",{}{}{}\n", run.first.y, isSolid ? fmt::format(",{}", run.first.z) : "",
                    hasStates ? fmt::format(",{}", run.state) : "");
    for (std::int64_t x = run.first.x; x < run.first.x + run.length; ++x) {
      out << fmt::format_int(x).c_str() << rest;
    }
  });
}

} // namespace petri
