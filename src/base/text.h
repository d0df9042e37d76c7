#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace petri {

// These ignore the locale, so a file reads the same everywhere.
constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool isLetter(char c) { return lower(c) >= 'a' && lower(c) <= 'z'; }

/// Whether the text starts with a lower-case word, in either case.
constexpr bool startsLike(std::string_view text, std::string_view word) {
  return text.size() >= word.size() && std::equal(word.begin(), word.end(), text.begin(),
                                                  [](char a, char b) { return a == lower(b); });
}

std::string lower(std::string_view text);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> splitWords(std::string_view text);
/// Words, but `pos = 1, 2` counts as one.
std::vector<std::string_view> splitFields(std::string_view text);
/// The text before and after the first separator; all is before if there is none.
std::pair<std::string_view, std::string_view> splitOnce(std::string_view text, char separator);
/// Takes a line off the front, and gives it trimmed.
inline std::string_view takeLine(std::string_view& text) {
  const auto [line, rest] = splitOnce(text, '\n');
  text = rest;
  return trim(line);
}
std::string join(const std::vector<std::string>& items, std::string_view separator);

/// Nothing unless the whole text is one integer that fits.
template <class T> std::optional<T> parseInteger(std::string_view text) {
  T value{};
  const char* last = text.data() + text.size();
  const auto [end, failure] = std::from_chars(text.data(), last, value);
  return failure == std::errc() && end == last ? std::optional(value) : std::nullopt;
}

/// Nothing unless the whole text is one finite number.
std::optional<double> parseReal(std::string_view text);

/// Takes a character off the front, or takes nothing if the text does not start with valid UTF-8.
std::optional<char32_t> takeUtf8(std::string_view& text);
/// Valid UTF-8 on one line with no control characters, safe for a terminal or a file's header.
std::string printable(std::string_view text);
/// A user's text for a message: printable, shortened and in quotes.
std::string quote(std::string_view text);
/// A user's text as the printable content of an element.
std::string escapedForXml(std::string_view text);
/// `1.5 GiB`.
std::string bytesText(double bytes);

/// Only the letters and digits, in lower case, with `&` as `and`: the form in which names match.
std::string nameKey(std::string_view name);
/// `; did you mean "name"?` for the name that is a slip away from the text, or nothing.
std::string suggestion(std::string_view text, const std::vector<std::string>& names);

} // namespace petri
