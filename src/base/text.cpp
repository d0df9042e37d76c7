#include "base/text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/format.h>
#include <locale>
#include <numeric>
#include <sstream>
#include <utf8/checked.h>

namespace petri {
namespace {

std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j] ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, diagonal + 1});
    }
  }
  return row.back();
}

bool isControl(char32_t code) { return code < 0x20 || (code >= 0x7f && code < 0xa0); }

} // namespace

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    c = lower(c);
  }
  return result;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && isSpace(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && isSpace(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos;
       end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> splitWords(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
    words.push_back(text.substr(0, text.find_first_of(" \t\n\v\f\r")));
  }
  return words;
}

std::vector<std::string_view> splitFields(std::string_view text) {
  std::vector<std::string_view> fields;
  const auto joins = [](char c) { return c == '=' || c == ','; };
  for (const std::string_view word : splitWords(text.substr(0, 1 << 16))) {
    const bool continues = !fields.empty() && (fields.back().back() == '=' || joins(word[0]) ||
                                               (fields.back().back() == ',' && !isLetter(word[0])));
    if (continues) {
      fields.back() = {fields.back().data(),
                       static_cast<std::size_t>(word.data() + word.size() - fields.back().data())};
    } else {
      fields.push_back(word);
    }
  }
  return fields;
}

std::pair<std::string_view, std::string_view> splitOnce(std::string_view text, char separator) {
  const std::size_t end = std::min(text.find(separator), text.size());
  return {text.substr(0, end), text.substr(std::min(end + 1, text.size()))};
}

std::string join(const std::vector<std::string>& items, std::string_view separator) {
  std::string result;
  for (const std::string& item : items) {
    result.append(&item == items.data() ? "" : separator).append(item);
  }
  return result;
}

std::optional<double> parseReal(std::string_view text) {
  std::istringstream in{std::string(text)};
  in.imbue(std::locale::classic());
  double value = 0;
  in >> value;
  return !in.fail() && in.eof() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<char32_t> takeUtf8(std::string_view& text) {
  constexpr std::size_t maxLength = 4;
  const char* next = text.data();
  const char* end = next + std::min(text.size(), maxLength);
  if (utf8::find_invalid(next, end) == next) {
    return std::nullopt;
  }
  const char32_t code = utf8::next(next, end);
  text.remove_prefix(next - text.data());
  return code;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const char first = text[0];
    const std::optional<char32_t> code = takeUtf8(text);
    if (code && !isControl(*code)) {
      utf8::append(*code, std::back_inserter(result));
    } else {
      result += isSpace(first) ? ' ' : '?';
      text.remove_prefix(code ? 0 : 1);
    }
  }
  return result;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 100;
  return '"' + printable(text.substr(0, longest)) + (text.size() > longest ? "...\"" : "\"");
}

std::string escapedForXml(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    const bool isMarkup = c == '<' || c == '>' || c == '&';
    escaped += isMarkup ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return escaped;
}

std::string bytesText(double bytes) {
  constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) {
    bytes /= 1024;
  }
  return fmt::format("{:.4g} {}", bytes, units[unit]);
}

std::string nameKey(std::string_view name) {
  std::string key;
  for (const char c : name) {
    if (isLetter(c) || isDigit(c)) {
      key += lower(c);
    } else if (c == '&') {
      key += "and";
    }
  }
  return key;
}

std::string suggestion(std::string_view text, const std::vector<std::string>& names) {
  const std::string key = nameKey(text.substr(0, 64));
  std::size_t nearest = key.size() / 4 + 2;
  std::string result;
  for (const std::string& name : names) {
    const std::size_t distance = editDistance(key, nameKey(name));
    if (distance < nearest) {
      nearest = distance;
      result = "; did you mean " + quote(name) + "?";
    }
  }
  return result;
}

} // namespace petri
