#pragma once

// The words that the command line, Python and JavaScript all take.

#include "petri/petri.h"
#include "session/description.h"

namespace petri::session {

/// In the library's numbering.
enum class Axis { X, Y, Z };

Choices choicesOf(Tag<Axis> type);
Choices choicesOf(Tag<Mode> type);
Choices choicesOf(Tag<Look::Colouring> type);
Choices choicesOf(Tag<Search::Goal> type);

/// Throws unless the word is one of the choices, in either case.
int indexAmong(const Choices& choices, std::string_view word);
template <class Enum> Enum chosen(std::string_view word) {
  return static_cast<Enum>(indexAmong(choicesOf(Tag<Enum>()), word));
}
inline int axisNamed(std::string_view word) { return static_cast<int>(chosen<Axis>(word)); }

/// Rules as `listedRules` takes them, with no grid.
std::vector<Rule> rulesIn(const std::vector<std::string>& texts);
/// Throws if the format is binary.
FileType textType(std::string_view format);
/// A census's fill, which must be a whole percentage.
int percentOf(double fill);
/// A PNG's name with a number in place of its `%d` or `%04d`. Nothing for any other name.
std::optional<std::string> frameName(std::string_view path, std::int64_t number);
/// Gives a search its rule, box and move. With no rule it takes the target's, or else the usual one
/// in as many dimensions as the rest has.
Search searchOf(Search sought, const std::optional<std::string>& rule,
                const std::optional<std::string>& box, const std::vector<std::int64_t>& move);

} // namespace petri::session
