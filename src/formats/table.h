#pragma once

#include <functional>

#include "formats/source.h"

namespace petri {

/// Rows of whole numbers, from text or from an array, which are a matrix or a list of cells.
struct Table {
  /// Stands for an empty field.
  static constexpr std::int64_t blank = std::numeric_limits<std::int64_t>::min();

  struct Row {
    std::span<const std::int64_t> values;
    /// Above 0 only in a 3D matrix.
    std::int64_t layer = 0;
    /// The place for an error.
    const char* at = nullptr;
  };

  /// It is called more than once, so that the numbers need never be stored.
  std::function<void(const std::function<void(const Row&)>&)> visitRows;
  /// The columns' names, if it has any.
  std::vector<std::string> header;
  /// Whether its type or its shape shows that it is a matrix.
  bool isMatrix = false;
  bool isSolid = false;
  /// Whether it is written as Life 1.06 is, and so is that unless it cannot be.
  bool isLikeLife106 = false;
};

/// What a column of that name holds: 0 to 2 for an axis, and 3 for the state.
std::optional<int> meaningOfColumn(std::string_view name);

/// Gives the pattern its cells, and says whether they came as a matrix. Throws if the table could
/// be either, unless the source's options say which.
bool readTable(const Source& in, const Table& table, Pattern& pattern);

} // namespace petri
