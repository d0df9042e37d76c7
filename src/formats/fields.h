#pragma once

// A line as fields with something between them: a comma, a semicolon, a bar, or else spaces.

#include <optional>

#include "base/text.h"

namespace petri {

/// Takes a line's fields one by one, without the space or quotes around them.
class FieldScanner {
public:
  explicit FieldScanner(std::string_view line);

  char delimiter() const { return delimiter_; }
  bool atEnd() const { return atEnd_; }
  std::string_view take();
  /// What came before a `:` or `=` in the last field, as in `"x": 3`.
  std::string_view label() const { return label_; }

private:
  std::string_view rest_;
  std::string_view label_;
  char delimiter_ = ' ';
  bool atEnd_;
};

std::string_view unquoted(std::string_view text);

/// Whether it is written as a number or a truth value, even if it is not a whole number.
bool isNumeral(std::string_view field);
/// Reads `7`, `7.0`, `7,0`, `7e0` and `true`. Nothing for a fraction, or beyond 2^60.
std::optional<std::int64_t> wholeNumberIn(std::string_view field);

/// Whether it has several fields, of which all are numerals or empty, and some are numerals.
bool isRowOfNumbers(std::string_view line);

} // namespace petri
