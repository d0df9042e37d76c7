#include "formats/skipped.h"

#include <fmt/format.h>

#include "formats/fields.h"
#include "formats/formats.h"
#include "formats/marks.h"

namespace petri {
namespace {

/// Only the start of a line is looked at.
constexpr std::size_t sampleBytes = 400;

bool hasRleItems(std::string_view line) {
  const std::vector<std::string_view> words = splitWords(line);
  return std::any_of(words.begin(), words.end(), [](std::string_view word) {
    word = word.substr(0, word.find('!') == word.npos ? word.size() : word.find('!') + 1);
    word.remove_prefix(std::min(word.find_last_of("(\"'=[") + 1, word.size()));
    const bool hasCount = std::any_of(word.begin(), word.end(), isDigit);
    return word.find_first_not_of("0123456789bo.ABCDEF$!") == word.npos &&
           word.find_first_of("oABCDEF") != word.npos &&
           (word.find('$') != word.npos || (word.ends_with('!') && hasCount));
  });
}

} // namespace

bool couldBeCells(std::string_view line) {
  line = line.substr(0, sampleBytes);
  return couldBeRow(line) || isRowOfNumbers(line) || hasRleItems(line) || isApgcode(line);
}

void warnOfSkippedCells(const Source& in, Pattern& pattern) {
  const char* first = nullptr;
  std::size_t count = 0;
  const auto search = [&](std::string_view text) {
    while (!text.empty()) {
      const std::string_view line = takeLine(text);
      if (isRleHeader(line) || isShipLine(line)) {
        pattern.warnings.push_back(
            fmt::format("only the first pattern was read; another starts on line {}",
                        in.placeOf(line.data()).line));
        return;
      }
      if (!line.starts_with('#') && !line.starts_with('!') && couldBeCells(line)) {
        first = count++ == 0 ? line.data() : first;
      }
    }
  };
  search(in.text().substr(0, in.cellsStart() - in.text().data()));
  search(in.text().substr(in.rest().data() - in.text().data()));
  if (count > 0) {
    const std::size_t line = in.placeOf(first).line;
    pattern.warnings.push_back(
        count == 1 ? fmt::format("line {} was skipped, though it could hold cells", line)
                   : fmt::format("line {} and {} more were skipped, though they could hold cells",
                                 line, count - 1));
  }
}

void warnOfUnusedFormat(const Source& in, Pattern& pattern) {
  if (!in.options.format.empty()) {
    pattern.warnings.push_back(fmt::format(
        "the format {} is ignored, since the pattern is no table of numbers", in.options.format));
  }
}

} // namespace petri
