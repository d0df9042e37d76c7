#pragma once

#include <string>
#include <string_view>

#include "base/text.h"
#include "petri/error.h"

namespace petri {

/// A text being read line by line. Errors find their line and column from a pointer into it.
class Source {
public:
  Source(std::string_view text, std::string name)
      : text_(text), rest_(text), name_(std::move(name)) {}

  bool atEnd() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }
  /// The next line, without space around it.
  std::string_view peekLine() const { return trim(rest_.substr(0, rest_.find('\n'))); }
  std::string_view takeLine();
  void skipTo(const char* at) { rest_.remove_prefix(at - rest_.data()); }

  /// A whole number within `maxCoordinate` of 0. `what` names it in errors.
  std::int64_t coordinate(std::string_view word, std::string_view what) const;

  Place placeOf(const char* at) const;
  [[noreturn]] void fail(const char* at, const std::string& cause) const;

private:
  std::string_view text_;
  std::string_view rest_;
  std::string name_;
};

} // namespace petri
