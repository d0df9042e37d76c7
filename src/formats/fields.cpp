#include "formats/fields.h"

#include <cmath>

#include "petri/geometry.h"

namespace petri {
namespace {

std::optional<std::int64_t> truthIn(std::string_view field) {
  if (field.size() == 4 && startsLike(field, "true")) {
    return 1;
  }
  return field.size() == 5 && startsLike(field, "false") ? std::optional(0) : std::nullopt;
}

} // namespace

FieldScanner::FieldScanner(std::string_view line) : rest_(trim(line)), atEnd_(rest_.empty()) {
  // A comma comes last, since it may be the decimal mark in a file that uses another.
  for (const char delimiter : {',', '|', ';'}) {
    delimiter_ = rest_.find(delimiter) != rest_.npos ? delimiter : delimiter_;
  }
}

std::string_view FieldScanner::take() {
  std::size_t end = 0;
  std::size_t valueStart = 0;
  for (; end < rest_.size() && rest_[end] != delimiter_; ++end) {
    const bool endsLabel = (rest_[end] == ':' || rest_[end] == '=') && end > 0 &&
                           delimiter_ != ' ' && !isDigit(rest_[end - 1]);
    valueStart = endsLabel ? end + 1 : valueStart;
  }
  label_ = unquoted(rest_.substr(0, valueStart > 0 ? valueStart - 1 : 0));
  const std::string_view field = unquoted(rest_.substr(valueStart, end - valueStart));
  atEnd_ = end == rest_.size();
  rest_.remove_prefix(atEnd_ ? end : end + 1);
  while (rest_.starts_with(' ')) {
    rest_.remove_prefix(1);
  }
  return field;
}

std::string_view unquoted(std::string_view text) {
  text = trim(text);
  const bool isQuoted =
      text.size() > 1 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
  return isQuoted ? trim(text.substr(1, text.size() - 2)) : text;
}

bool isNumeral(std::string_view field) {
  if (field.size() == 1) {
    return isDigit(field[0]);
  }
  return truthIn(field) || (field.find_first_not_of("0123456789+-.,eE") == field.npos &&
                            field.find_first_of("0123456789") < field.find_first_of("eE"));
}

std::optional<std::int64_t> wholeNumberIn(std::string_view field) {
  field.remove_prefix(field.starts_with('+') ? 1 : 0);
  // Most reals here are whole, and are read exactly without their zeros.
  std::string_view digits = field.substr(0, field.size() - (field.ends_with("e+00") ? 4 : 0));
  if (const std::size_t mark = digits.find_last_not_of('0');
      mark != digits.npos && (digits[mark] == '.' || digits[mark] == ',')) {
    digits = digits.substr(0, mark);
  }
  if (const std::optional<std::int64_t> value = parseInteger<std::int64_t>(digits)) {
    return *value >= -maxCoordinate && *value <= maxCoordinate ? value : std::nullopt;
  }
  if (const std::optional<std::int64_t> truth = truthIn(field)) {
    return truth;
  }
  constexpr double largestExact = 0x1p53;
  const std::optional<double> real = parseReal(field);
  if (!real || std::abs(*real) > largestExact || *real != std::floor(*real)) {
    return std::nullopt;
  }
  return static_cast<std::int64_t>(*real);
}

bool isRowOfNumbers(std::string_view line) {
  std::size_t fields = 0;
  bool hasNumeral = false;
  for (FieldScanner scanner(line); !scanner.atEnd(); ++fields) {
    const std::string_view field = scanner.take();
    if (!field.empty() && !isNumeral(field)) {
      return false;
    }
    hasNumeral = hasNumeral || !field.empty();
  }
  return hasNumeral && fields > 1;
}

} // namespace petri
