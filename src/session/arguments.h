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

/// Throws unless the word is one of the choices, in either case.
int indexAmong(const Choices& choices, std::string_view word);
template <class Enum> Enum chosen(std::string_view word) {
  return static_cast<Enum>(indexAmong(choicesOf(Tag<Enum>()), word));
}
inline int axisNamed(std::string_view word) { return static_cast<int>(chosen<Axis>(word)); }

/// Rules as `listedRules` takes them, with no grid.
std::vector<Rule> rulesIn(const std::vector<std::string>& texts);
/// A PNG's name with a number in place of its `%d` or `%04d`. Nothing for any other name.
std::optional<std::string> frameName(std::string_view path, std::int64_t number);
/// `ship`, `oscillator`, `still-life` or `predecessor`.
Search::Goal goalNamed(std::string_view name);
/// The rule that is asked for, or else the pattern's, or else the usual one in those dimensions.
Rule ruleToSearch(const std::optional<std::string>& text, const std::optional<Pattern>& pattern,
                  int dimensions);

} // namespace petri::session
