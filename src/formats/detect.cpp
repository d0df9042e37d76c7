// A header settles the format wherever it stands. Without one, the first line that looks like cells
// does. Lines before that are prose, except for comments.

#include <algorithm>

#include "formats/formats.h"

namespace petri {
namespace {

bool consistsOf(std::string_view line, std::string_view characters) {
  return line.find_first_not_of(characters) == std::string_view::npos;
}

Reader readerForHeader(std::string_view line) {
  for (const Codec& codec : codecs()) {
    if (codec.isHeader != nullptr && codec.isHeader(line)) {
      return codec.read;
    }
  }
  return nullptr;
}

bool isPair(std::string_view line) {
  const std::vector<std::string_view> words = splitWords(line.substr(0, 80));
  return words.size() == 2 && consistsOf(line, "+-0123456789 ");
}

/// Whether RLE items with no header start here.
bool startsItems(Source in) {
  std::string items;
  while (!in.atEnd() && items.find_first_of("!$") == items.npos && items.size() < 4096) {
    const std::string_view line = in.takeLine();
    items += line.substr(0, std::min<std::size_t>(line.find('!'), 4096) + 1);
  }
  if (consistsOf(items, "0123456789bo$! ")) {
    return items.find_first_of("o$") != items.npos &&
           items.find_first_of("0123456789b$!") != items.npos;
  }
  // Capital letters could be shouting, so these need a count or a row's end too.
  return consistsOf(items, "0123456789.ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy$!") &&
         items.find_first_of("$!") != items.npos &&
         items.find_first_of("0123456789$") != items.npos;
}

Reader readerForCells(const Source& in, bool hasBlocks) {
  const std::string_view line = in.peekLine();
  if (isApgcode(line)) {
    return readApgcode;
  }
  if (isPair(line)) {
    return readLife106;
  }
  // A plaintext comment may follow a row of small o's, and is not RLE's end mark.
  if (!consistsOf(line, ".oO*") && startsItems(in)) {
    return readRle;
  }
  if (resemblesRow(line)) {
    return hasBlocks ? readLife105 : readPlaintext;
  }
  return nullptr;
}

} // namespace

bool isProse(std::string_view line) {
  line = line.substr(0, line.find('!'));
  const auto isNoTag = [](char c) { return c == 'a' || (c >= 'c' && c <= 'n'); };
  return line.find('$') == line.npos && std::count_if(line.begin(), line.end(), isNoTag) >= 2;
}

bool resemblesRow(std::string_view line) {
  const auto isMark = [](char c) { return c == '.' || c == '*' || lower(c) == 'o'; };
  const auto marks = static_cast<std::size_t>(std::count_if(line.begin(), line.end(), isMark));
  return !line.empty() &&
         (isMark(line[0]) || line[0] == 'X' || line[0] == 'x' || marks * 4 >= line.size() * 3) &&
         marks * 2 >= line.size() && !isProse(line);
}

Reader detect(Source& in) {
  for (Source ahead = in; !ahead.atEnd(); ahead.takeLine()) {
    if (const Reader reader = readerForHeader(ahead.peekLine())) {
      // RLE's comments come before its header; the others' come after.
      in.skipTo(reader == readRle ? in.rest().data() : ahead.rest().data());
      in.setCellsStart(ahead.rest().data());
      return reader;
    }
  }
  bool hasBlocks = false;
  for (Source ahead = in; !ahead.atEnd(); ahead.takeLine()) {
    const std::string_view line = ahead.peekLine();
    const std::string key = nameKey(line.substr(0, 16));
    if (line.starts_with('#') && (key.starts_with("life105") || key.starts_with("life106"))) {
      ahead.takeLine();
      in = ahead;
      return key[6] == '5' ? readLife105 : readLife106;
    }
    hasBlocks = hasBlocks || lower(line.substr(0, 2)) == "#p";
    if (line.empty() || line[0] == '#' || line[0] == '!') {
      continue;
    }
    if (const Reader reader = readerForCells(ahead, hasBlocks)) {
      in.setCellsStart(ahead.rest().data());
      return reader;
    }
  }
  in.fail(in.rest().data(), trim(in.rest()).empty()
                                ? "no pattern found: it is empty"
                                : "no pattern found in any format that Petri reads");
}

} // namespace petri
