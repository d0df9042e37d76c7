#pragma once

// One row of a grid that is drawn in characters, called marks.

#include <algorithm>
#include <array>
#include <utility>

#include "formats/fields.h"

namespace petri {

inline constexpr std::u32string_view usualLive = U"Oo*Xx#1@+T█▓■◼⬛●•";
inline constexpr std::u32string_view usualDead = U".0-_,bF·░□◻☐⬜○◦";

/// 1 for a mark that usually means alive, -1 for dead, -2 for a dot, and otherwise 0.
inline int liveliness(char32_t mark) {
  if (usualDead.find(mark) != usualDead.npos) {
    return mark == '.' ? -2 : -1;
  }
  return usualLive.find(mark) != usualLive.npos ? 1 : 0;
}

inline bool isPlaintextLive(char32_t mark) { return mark == 'O' || mark == 'o' || mark == '*'; }

inline char32_t takeMark(std::string_view& text) {
  if (static_cast<std::uint8_t>(text[0]) >= 0x80) {
    if (const std::optional<char32_t> code = takeUtf8(text)) {
      return *code;
    }
  }
  const auto mark = static_cast<std::uint8_t>(text[0]);
  text.remove_prefix(1);
  return mark;
}

/// Whether the line is single characters with commas or the like between, as a spreadsheet saves.
inline bool isDelimited(std::string_view line) {
  FieldScanner fields(line);
  while (fields.delimiter() != ' ' && !fields.atEnd()) {
    std::string_view field = fields.take();
    if ((!field.empty() && takeMark(field) != 0 && !field.empty()) || !fields.label().empty()) {
      return false;
    }
  }
  return fields.delimiter() != ' ';
}

/// Calls `visit` with each character of a row and its place, until it returns false. An empty field
/// gives 0.
template <class Visit> void forEachMark(std::string_view line, bool hasFields, Visit visit) {
  if (hasFields) {
    for (FieldScanner fields(line); !fields.atEnd();) {
      std::string_view field = fields.take();
      const char* at = field.data();
      if (!visit(field.empty() ? 0 : takeMark(field), at)) {
        return;
      }
    }
    return;
  }
  // A row may be a string in a program.
  const std::string_view bare =
      unquoted(line.substr(0, line.size() - (line.ends_with(',') ? 1 : 0)));
  for (line = bare.data() != line.data() ? bare : line; !line.empty();) {
    const char* at = line.data();
    if (!visit(takeMark(line), at)) {
      return;
    }
  }
}

/// A line's first few kinds of character.
struct Kinds {
  std::u32string marks;
  std::int64_t count = 0;
  /// Whether some marks have spaces between them, and whether some touch.
  bool hasSpaces = false;
  bool touches = false;

  Kinds(std::string_view line, bool hasFields) {
    constexpr std::size_t enough = 5;
    std::array<bool, 128> isSeen{};
    char32_t last = ' ';
    forEachMark(line, hasFields, [&](char32_t mark, const char* /*at*/) {
      hasSpaces = hasSpaces || mark == ' ';
      if (mark != ' ' && mark != 0) {
        ++count;
        touches = touches || (last != ' ' && !hasFields);
        const bool isNew = mark < isSeen.size() ? !std::exchange(isSeen[mark], true)
                                                : marks.find(mark) == marks.npos;
        if (isNew) {
          marks += mark;
        }
      }
      last = mark;
      return marks.size() < enough;
    });
    std::sort(marks.begin(), marks.end());
  }

  /// Beside dots, plaintext's three live marks may be mixed.
  bool isPlaintext() const {
    return marks.find('.') != marks.npos &&
           std::all_of(marks.begin(), marks.end(),
                       [](char32_t mark) { return mark == '.' || isPlaintextLive(mark); });
  }
};

} // namespace petri
