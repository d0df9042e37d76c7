#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "base/text.h"
#include "petri/files.h"

namespace petri {

/// A file, or the cells read from it, would take too much of the memory allowed.
class TooLarge : public Error {
public:
  /// `what` is such as "the file is", and `room` is what it may take of `memory`.
  TooLarge(std::string_view what, std::uint64_t room, std::uint64_t memory, Place place);
};

/// A text being read line by line. Errors find their line and column from a pointer into it.
class Source {
public:
  /// Where RLE's items stand, for a text that comes in parts.
  struct Items {
    Point cell;
    /// Whether another part follows.
    bool continues = false;
    bool haveEnded = false;
  };

  /// Its cells may take a quarter of `memory`.
  Source(std::string_view text, std::string name,
         std::uint64_t memory = std::numeric_limits<std::uint64_t>::max())
      : text_(text), original_(text), rest_(text), cellsStart_(text.data()), name_(std::move(name)),
        memory_(memory), room_(memory / 4) {}

  std::string_view text() const { return text_; }
  const std::string& name() const { return name_; }
  std::uint64_t memory() const { return memory_; }
  /// Lets the cells take that many bytes, under that memory limit.
  void setRoom(std::uint64_t room, std::uint64_t memory) {
    room_ = room;
    memory_ = memory;
  }

  bool atEnd() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }
  /// The next line, without space around it.
  std::string_view peekLine() const { return trim(rest_.substr(0, rest_.find('\n'))); }
  std::string_view takeLine();
  /// For a binary format. Throws if fewer are left.
  std::string_view takeBytes(std::uint64_t count);
  void skipTo(const char* at) { rest_.remove_prefix(at - rest_.data()); }
  void endAt(const char* at) { rest_ = rest_.substr(0, at - rest_.data()); }

  /// Says how many lines came before this text.
  void skipLines(std::size_t count) { firstLine_ += count; }

  /// Before this point, a line that is no comment is prose.
  const char* cellsStart() const { return cellsStart_; }
  void setCellsStart(const char* at) { cellsStart_ = at; }
  bool isBeforeCells() const { return rest_.data() < cellsStart_; }

  /// A whole number within `maxCoordinate` of 0. `what` names it in errors.
  std::int64_t coordinate(std::string_view word, std::string_view what) const;
  /// Throws if the cells read up to `at` take too many bytes.
  void requireRoom(std::uint64_t bytes, const char* at) const;

  /// For a changed copy of the text, in which every character keeps its offset.
  Source onCopy(std::string_view copy) const;

  /// With no line or column for null, which is what binary formats give.
  Place placeOf(const char* at) const;
  [[noreturn]] void fail(const char* at, const std::string& cause) const;
  /// Names the character at that point.
  [[noreturn]] void failUnexpected(const char* at, std::string_view where) const;

  Items items;
  /// One that came after the text.
  std::optional<Rule> ruleFile;
  ReadOptions options;

private:
  std::string_view text_;
  /// Where places are counted.
  std::string_view original_;
  std::string_view rest_;
  const char* cellsStart_;
  std::string name_;
  std::uint64_t memory_;
  std::uint64_t room_;
  std::size_t firstLine_ = 1;
};

} // namespace petri
