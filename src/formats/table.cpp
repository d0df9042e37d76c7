#include "formats/table.h"

#include <fmt/format.h>
#include <set>

#include "formats/raster.h"
#include "formats/scatter.h"

namespace petri {
namespace {

/// What a first pass finds.
struct TableShape {
  /// The columns that hold any number.
  std::size_t first = std::numeric_limits<std::size_t>::max();
  std::size_t end = 0;
  bool isBinary = true;
  bool hasZero = false;
  bool hasLayers = false;
  /// Of a narrow table of 0s and 1s. A list of cells would not give one twice.
  bool repeatsRow = false;

  std::size_t width() const { return end > first ? end - first : 0; }
};

/// Up to the last number.
std::size_t usedLength(std::span<const std::int64_t> values) {
  std::size_t length = values.size();
  while (length > 0 && values[length - 1] == Table::blank) {
    --length;
  }
  return length;
}

TableShape shapeOf(const Source& in, const Table& table) {
  TableShape shape;
  std::optional<std::pair<std::size_t, std::size_t>> firstLengths;
  std::set<std::vector<std::int64_t>> seen;
  table.visitRows([&](const Table::Row& row) {
    const std::size_t used = usedLength(row.values);
    if (used == 0) {
      return;
    }
    const auto [firstFields, firstUsed] = firstLengths.value_or(std::pair(row.values.size(), used));
    if (row.values.size() != firstFields && used != firstUsed) {
      in.fail(row.at, fmt::format("this row has {} values, and the first has {}", row.values.size(),
                                  firstFields));
    }
    firstLengths = {firstFields, firstUsed};
    shape.end = std::max(shape.end, used);
    shape.hasLayers = shape.hasLayers || row.layer > 0;
    for (std::size_t column = 0; column < used; ++column) {
      if (const std::int64_t value = row.values[column]; value != Table::blank) {
        shape.first = std::min(shape.first, column);
        shape.isBinary = shape.isBinary && (value == 0 || value == 1);
        shape.hasZero = shape.hasZero || value == 0;
      }
    }
    if (shape.isBinary && shape.width() <= 3 && !shape.repeatsRow) {
      const auto values = row.values.subspan(shape.first, used - shape.first);
      shape.repeatsRow = !seen.emplace(values.begin(), values.end()).second ||
                         std::count(values.begin(), values.end(), Table::blank) > 0;
    }
  });
  return shape;
}

State stateFrom(const Source& in, std::int64_t value, const char* at) {
  if (value < 0 || value >= Rule::maxStates) {
    in.fail(at, fmt::format("a cell's state is from 0 to 255, not {}; for a list of cells, name "
                            "the columns x, y and perhaps z and state in a first line",
                            value));
  }
  return static_cast<State>(value);
}

void readMatrix(const Source& in, const Table& table, const TableShape& shape, Pattern& pattern) {
  RasterBuilder cells(in);
  Point at;
  std::int64_t height = 0;
  const char* gap = nullptr;
  table.visitRows([&](const Table::Row& row) {
    if (shape.hasZero && usedLength(row.values) == 0) {
      return; // Dead cells are spelt out in this table, so this is no row of them.
    }
    at = row.layer > at.z ? Point{0, 0, row.layer} : at;
    for (std::size_t column = shape.first; column < row.values.size(); ++column) {
      if (row.values[column] != Table::blank) {
        at.x = static_cast<std::int64_t>(column - shape.first);
        cells.add(at, stateFrom(in, row.values[column], row.at), row.at);
      } else if (shape.hasZero && column < shape.end && gap == nullptr) {
        gap = row.at;
      }
    }
    height = std::max(height, ++at.y);
  });
  if (gap != nullptr) {
    pattern.warnings.push_back(
        fmt::format("line {} has an empty field, which is read as 0", in.placeOf(gap).line));
  }
  const std::int64_t depth = table.isSolid || shape.hasLayers ? at.z + 1 : 0;
  cells.finish({static_cast<std::int64_t>(shape.width()), height, depth}, pattern);
}

/// The columns of x, y, z and the state.
using PointColumns = std::array<std::optional<std::size_t>, 4>;

/// Nothing unless the header names x and y.
std::optional<PointColumns> namedColumns(const Table& table, Pattern& pattern) {
  PointColumns columns;
  std::vector<std::string> others;
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    if (const auto meaning = meaningOfColumn(table.header[column]); meaning && !columns[*meaning]) {
      columns[*meaning] = column;
    } else if (!table.header[column].empty() && others.size() < 10) {
      others.push_back(quote(table.header[column]));
    }
  }
  if (!columns[0] || !columns[1]) {
    return std::nullopt;
  }
  if (!others.empty()) {
    pattern.warnings.push_back("these columns were not read: " + join(others, ", "));
  }
  return columns;
}

void readPoints(const Source& in, const Table& table, const PointColumns& columns,
                Pattern& pattern) {
  Scatter cells(in);
  table.visitRows([&](const Table::Row& row) {
    const auto valueOf = [&](int index, std::int64_t otherwise) {
      const std::optional<std::size_t> column = columns[index];
      if (column && (*column >= row.values.size() || row.values[*column] == Table::blank)) {
        in.fail(row.at, fmt::format("this row has no number in column {}", *column + 1));
      }
      return column ? row.values[*column] : otherwise;
    };
    if (usedLength(row.values) > 0) {
      const Point cell{valueOf(0, 0), valueOf(1, 0), valueOf(2, 0)};
      cells.add({cell, 1, stateFrom(in, valueOf(3, 1), row.at)}, row.at);
    }
  });
  pattern.dimensions = columns[2] ? 3 : 2;
  pattern.position = Point{};
  pattern.cells = cells.sorted();
}

/// For a table whose columns have no names that tell.
bool isListOfCells(const Source& in, const Table& table, const TableShape& shape,
                   Pattern& pattern) {
  const bool couldBeList = (shape.width() == 2 || shape.width() == 3) && !shape.hasLayers;
  if (in.options.format == "points" && (!couldBeList || table.isSolid)) {
    in.fail(nullptr, "a list of cells has two or three columns, or a first line that names them");
  }
  if (!in.options.format.empty()) {
    return in.options.format == "points";
  }
  if (shape.width() == 1 && !shape.isBinary && !table.isMatrix) {
    in.fail(nullptr, "there is only one column of numbers, and a list of cells needs x and y");
  }
  if (!couldBeList || table.isMatrix || table.isSolid || (shape.isBinary && shape.repeatsRow)) {
    return false;
  }
  if (shape.isBinary && table.isLikeLife106) {
    pattern.warnings.emplace_back(
        "the rows are read as the x and y of cells; if they are a matrix, give --format csv");
  } else if (shape.isBinary) {
    const char* axes = shape.width() == 2 ? "x,y" : "x,y,z";
    in.fail(nullptr, fmt::format("these numbers could be a matrix or a list of {0}. For a matrix, "
                                 "give --format csv or add columns of 0 to make four; for a list, "
                                 "give --format points or add a first line {0}",
                                 axes));
  }
  return true;
}

} // namespace

std::optional<int> meaningOfColumn(std::string_view name) {
  constexpr std::array<std::string_view, 4> spellings{" x col column ", " y row ", " z layer ",
                                                      " state value alive "};
  const std::string key = " " + nameKey(name.substr(0, 20)) + " ";
  for (int meaning = 0; meaning < std::ssize(spellings); ++meaning) {
    if (spellings[meaning].find(key) != std::string_view::npos) {
      return meaning;
    }
  }
  return std::nullopt;
}

bool readTable(const Source& in, const Table& table, Pattern& pattern) {
  if (const auto columns =
          in.options.format != "csv" ? namedColumns(table, pattern) : std::nullopt) {
    readPoints(in, table, *columns, pattern);
    return false;
  }
  const TableShape shape = shapeOf(in, table);
  if (!isListOfCells(in, table, shape, pattern)) {
    readMatrix(in, table, shape, pattern);
    return true;
  }
  PointColumns columns;
  for (std::size_t axis = 0; axis < shape.width(); ++axis) {
    columns[axis] = shape.first + axis;
  }
  readPoints(in, table, columns, pattern);
  return false;
}

} // namespace petri
