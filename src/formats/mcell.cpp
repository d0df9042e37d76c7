// Mirek Wójtowicz's MCell files, which are read but not written.

#include "formats/formats.h"
#include "formats/notes.h"
#include "formats/rle_items.h"
#include "rule/parts.h"

namespace petri {
namespace {

struct Fields {
  std::string_view game;
  std::string_view rule;
  std::string_view gollyRule;
  std::string_view board;
  bool wraps = false;
  const char* cells = nullptr;
  const char* cellsEnd = nullptr;
};

Fields readFields(Source in, Pattern& pattern) {
  Fields fields;
  while (!in.atEnd()) {
    const char* start = in.rest().data();
    const auto [word, rest] = splitOnce(in.takeLine(), ' ');
    const std::string key = lower(word);
    const std::string_view value = trim(rest);
    if (key == "#game") {
      fields.game = value;
    } else if (key == "#rule") {
      fields.rule = value;
    } else if (key == "#golly") {
      fields.gollyRule = value;
    } else if (key == "#board") {
      fields.board = value;
    } else if (key == "#wrap") {
      fields.wraps = value == "1";
    } else if (key == "#d") {
      readLabelledComment(value, pattern);
    } else if (key == "#l") {
      fields.cells = fields.cells != nullptr ? fields.cells : start;
      fields.cellsEnd = in.rest().data();
    }
  }
  return fields;
}

void placeOnBoard(const Source& in, const Fields& fields, Pattern& pattern) {
  try {
    const Point size = Grid::parseSize(fields.board).size();
    pattern.grid = Grid::flat(size.x, size.y, fields.wraps ? Edges::Wrap : Edges::Dead);
  } catch (const Error& error) {
    in.fail(fields.board.data(), error.cause());
  }
  if (const std::optional<Bounds> bounds = pattern.cells->bounds()) {
    const Box cells = bounds->box();
    const Box board = pattern.grid->box();
    const Point spare = board.size - cells.size;
    pattern.position = board.first + Point{(spare.x + 1) / 2, (spare.y + 1) / 2} - cells.first;
  }
}

} // namespace

bool isMcellHeader(std::string_view line) { return startsLike(line, "#mcell"); }

Pattern readMcell(Source& in) {
  Pattern pattern;
  const Fields fields = readFields(in, pattern);
  const std::string game = nameKey(fields.game);
  if (!fields.gollyRule.empty()) {
    readRule(in, fields.gollyRule, pattern);
  } else if (game.empty() || game == "life" || game == "generations" || game == "largerthanlife") {
    readRule(in, fields.rule, pattern);
  } else {
    pattern.rule = RuleParts::unknown("MCell-" + game);
  }
  if (fields.cells == nullptr) {
    in.fail(in.rest().data(), "no pattern found: this MCell file has no #L line");
  }
  in.skipTo(fields.cells);
  in.endAt(fields.cellsEnd);
  readItems(in, pattern, Dialect::Mcell);
  if (!fields.board.empty()) {
    placeOnBoard(in, fields, pattern);
  }
  return pattern;
}

} // namespace petri
