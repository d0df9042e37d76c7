// A header settles the format wherever it stands. Without one, the first line that looks like cells
// does. Lines before that are prose, except for comments.

#include <algorithm>

#include "formats/csv.h"
#include "formats/fields.h"
#include "formats/formats.h"
#include "formats/marks.h"

namespace petri {
namespace {

constexpr std::string_view itemMarks = "0123456789bo.ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy$! ";

bool consistsOf(std::string_view line, std::string_view characters) {
  return line.find_first_not_of(characters) == std::string_view::npos;
}

bool isCommentOrEmpty(std::string_view line) {
  return line.empty() || line[0] == '#' || line[0] == '!';
}

/// Golly's scripts hold fragments of patterns, none of which is what the script makes.
void requireNoScript(const Source& in, std::string_view line) {
  const std::string_view start = line.substr(0, 100);
  const bool importsGolly =
      (start.starts_with("import ") || start.starts_with("from ")) &&
      (start.find("golly") != start.npos || start.find("glife") != start.npos);
  if (importsGolly || start.starts_with("#!/") ||
      (!isCommentOrEmpty(line) && start.find("golly()") != start.npos)) {
    in.fail(line.data(), "this is a script, not a pattern, and Petri does not run scripts");
  }
}

Reader readerForHeader(std::string_view line) {
  for (const Codec& codec : codecs()) {
    if (codec.isHeader != nullptr && codec.isHeader(line)) {
      return codec.read;
    }
  }
  return nullptr;
}

/// Whether RLE items with no header start here.
bool startsItems(Source in) {
  constexpr std::size_t enough = 4096;
  constexpr int maxLines = 100;
  std::string items;
  for (int lines = 0; !in.atEnd() && items.size() < enough && lines < maxLines; ++lines) {
    const std::string_view line = in.takeLine();
    const std::string_view part = line.substr(0, std::min(line.find('!'), enough) + 1);
    if (!consistsOf(part, itemMarks)) {
      return false;
    }
    items += part;
    if (part.find_first_of("!$") != part.npos) {
      break;
    }
  }
  if (consistsOf(items, "0123456789bo$! ")) {
    return items.find_first_of("o$") != items.npos &&
           items.find_first_of("23456789$!") != items.npos;
  }
  // Capital letters could be shouting, so these need a count or a row's end too.
  return consistsOf(items, "0123456789.ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy$!") &&
         items.find_first_of("$!") != items.npos &&
         items.find_first_of("0123456789$") != items.npos;
}

/// An RLE header within a sentence, or in a file whose lines have been joined. Null if there is
/// none.
const char* findInnerHeader(const Source& in) {
  for (Source ahead = in; !ahead.atEnd();) {
    const std::string_view line = ahead.takeLine();
    for (std::size_t equals = line.find('='); equals != line.npos && !line.starts_with('!');
         equals = line.find('=', equals + 1)) {
      const std::size_t x = line.find_last_not_of(' ', equals - 1);
      const std::string_view header = line.substr(std::min(x, line.size()), 400);
      if (equals > 0 && x > 0 && x != line.npos && !isLetter(line[x - 1]) && isRleHeader(header)) {
        const bool hasCells = line.find_first_of("$!", x) != line.npos || startsItems(ahead);
        if (hasCells) {
          return header.data();
        }
        break;
      }
    }
  }
  return nullptr;
}

/// Catagolue's censuses are such lists.
bool isRowOfCodes(std::string_view line) {
  FieldScanner fields(line.substr(0, 4096));
  const std::string_view code = fields.take();
  // A rule after a code may have commas of its own.
  return isApgcode(code) && code.find('/') == code.npos && !fields.atEnd() &&
         isNumeral(fields.take());
}

/// A row of dbLife that has a count.
bool isCountedRow(std::string_view line) {
  return consistsOf(line, "0123456789.O") && line.find('O') != line.npos &&
         line.find('.') != line.npos && line.find_first_of("23456789") != line.npos;
}

Reader readerForCells(const Source& in, bool hasBlocks) {
  const std::string_view line = in.peekLine();
  if (isRowOfCodes(line)) {
    in.fail(line.data(), "this is a list of codes, not a pattern; give one code as the pattern");
  }
  if (isApgcode(line)) {
    return readApgcode;
  }
  if (isDbLifeCommand(line)) {
    return readDbLife;
  }
  // A plaintext comment may follow a row of small o's, and is not RLE's end mark.
  if (!consistsOf(line, ".oO*") && !isRowOfNumbers(line) && startsItems(in)) {
    return readRle;
  }
  if (hasBlocks && resemblesRow(line)) {
    return readLife105;
  }
  return resemblesRow(line) || couldBeRow(line) || isRowOfNumbers(line) ||
                 consistsOf(line, itemMarks)
             ? readRows
             : nullptr;
}

Reader detectByHeader(Source& in) {
  for (Source ahead = in; !ahead.atEnd(); ahead.takeLine()) {
    requireNoScript(in, ahead.peekLine());
    if (const Reader reader = readerForHeader(ahead.peekLine())) {
      // RLE's comments come before its header; the others' come after.
      in.skipTo(reader == readRle ? in.rest().data() : ahead.rest().data());
      in.setCellsStart(ahead.rest().data());
      return reader;
    }
  }
  for (Source ahead = in; !ahead.atEnd();) {
    const std::string_view line = ahead.takeLine();
    const std::string key = line.starts_with('#') ? nameKey(line.substr(0, 16)) : "";
    if (key.starts_with("life105") || key.starts_with("life106")) {
      in.skipTo(ahead.rest().data());
      in.setCellsStart(ahead.rest().data());
      return key[6] == '5' ? readLife105 : readLife106;
    }
  }
  if (const char* header = findInnerHeader(in)) {
    in.setCellsStart(header);
    return readRle;
  }
  return nullptr;
}

} // namespace

bool isProse(std::string_view line) {
  line = line.substr(0, line.find('!'));
  const auto isNoTag = [](char c) { return c == 'a' || (c >= 'c' && c <= 'n'); };
  return line.find('$') == line.npos && std::count_if(line.begin(), line.end(), isNoTag) >= 2;
}

Reader detect(Source& in) {
  if (const Reader reader = detectByHeader(in)) {
    return reader;
  }
  bool hasBlocks = false;
  const char* firstRow = nullptr;
  // A ruler or a stray number may come before the cells, so a few rows do not settle it.
  constexpr int enoughRows = 8;
  int rows = 0;
  for (Source ahead = in; !ahead.atEnd(); ahead.takeLine()) {
    const std::string_view line = ahead.peekLine();
    hasBlocks = hasBlocks || startsLike(line, "#p");
    if (isCommentOrEmpty(line)) {
      continue;
    }
    const char* start = ahead.rest().data();
    if (isCountedRow(line) && trim(in.text()).starts_with('!')) {
      in.setCellsStart(firstRow != nullptr ? firstRow : start);
      return readDbLife;
    }
    const Reader reader = rows < enoughRows ? readerForCells(ahead, hasBlocks) : nullptr;
    if (reader == readRows) {
      firstRow = firstRow != nullptr ? firstRow : start;
      rows += resemblesRow(line) ? enoughRows : 1;
    } else if (reader != nullptr) {
      in.setCellsStart(start);
      return reader;
    }
  }
  return readRows;
}

} // namespace petri
