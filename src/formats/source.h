#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "base/text.h"
#include "petri/rule.h"

namespace petri {

/// A text being read line by line. Errors find their line and column from a pointer into it.
class Source {
public:
  /// Where RLE's items stand, for a text that comes in parts.
  struct Items {
    Point cell;
    /// Whether another part follows.
    bool goOn = false;
    bool haveEnded = false;
  };

  /// `room` is the most bytes that its cells may take.
  Source(std::string_view text, std::string name,
         std::uint64_t room = std::numeric_limits<std::uint64_t>::max())
      : text_(text), rest_(text), cellsStart_(text.data()), name_(std::move(name)), room_(room) {}

  bool atEnd() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }
  /// The next line, without space around it.
  std::string_view peekLine() const { return trim(rest_.substr(0, rest_.find('\n'))); }
  std::string_view takeLine();
  void skipTo(const char* at) { rest_.remove_prefix(at - rest_.data()); }
  void endAt(const char* at) { rest_ = rest_.substr(0, at - rest_.data()); }

  /// Says how many lines came before this text.
  void skipLines(std::size_t count) { firstLine_ += count; }

  /// Before this point, a line that is no comment is prose.
  void setCellsStart(const char* at) { cellsStart_ = at; }
  bool isBeforeCells() const { return rest_.data() < cellsStart_; }

  /// A whole number within `maxCoordinate` of 0. `what` names it in errors.
  std::int64_t coordinate(std::string_view word, std::string_view what) const;
  /// Throws if the cells read up to `at` take too many bytes.
  void requireRoom(std::uint64_t bytes, const char* at) const;

  Place placeOf(const char* at) const;
  [[noreturn]] void fail(const char* at, const std::string& cause) const;
  /// Names the character at that point.
  [[noreturn]] void failUnexpected(const char* at, std::string_view where) const;

  Items items;
  /// One that came after the text.
  std::optional<Rule> ruleFile;

private:
  std::string_view text_;
  std::string_view rest_;
  const char* cellsStart_;
  std::string name_;
  std::uint64_t room_;
  std::size_t firstLine_ = 1;
};

} // namespace petri
