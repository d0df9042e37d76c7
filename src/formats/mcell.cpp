// Mirek Wójtowicz's MCell files, which are read but not written.

#include <fmt/format.h>

#include "formats/formats.h"
#include "formats/notes.h"
#include "formats/rle_items.h"
#include "pattern/run_list.h"
#include "rule/notation.h"

namespace petri {
namespace {

struct Fields {
  std::string_view game;
  /// A long one goes on over several lines.
  std::string rule;
  const char* rulePlace = nullptr;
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
      fields.rule += value;
      fields.rulePlace = fields.rulePlace != nullptr ? fields.rulePlace : value.data();
    } else if (key == "#golly") {
      fields.gollyRule = value;
    } else if (key == "#board") {
      fields.board = value;
    } else if (key == "#wrap") {
      fields.wraps = value == "1";
    } else if (key == "#d") {
      readLabelledComment(value, pattern);
    } else if (key == "#div" && value.find("act=1") != value.npos &&
               !value.starts_with("#SYSTEM")) {
      pattern.warnings.push_back(fmt::format(
          "line {} is ignored, since Petri does not add MCell's diversities as a pattern runs",
          in.placeOf(start).line));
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
    if (pattern.rule && latticeOf(*pattern.rule) == Lattice::Blocks) {
      // MCell itself goes by the middle of the cells' box, and here a cell more or less matters.
      const Point middle{board.size.x / 2 - cells.size.x / 2, board.size.y / 2 - cells.size.y / 2};
      pattern.position = board.first + middle - cells.first;
    }
    if (nameKey(fields.game).starts_with("1d")) { // Its rows go down from the top.
      pattern.position->y = board.first.y - cells.first.y;
    }
  }
}

/// The cell itself has a vote too.
std::string spellingOfVote(std::string_view counts) {
  std::string birth;
  std::string survival;
  for (const char count : counts) {
    birth += count != '9' ? std::string(1, count) : "";
    survival +=
        count != '0' ? std::string(1, static_cast<char>(count - (isDigit(count) ? 1 : 0))) : "";
  }
  return "B" + birth + "/S" + survival;
}

/// The rule as a notation has it, with room for the highest state among the cells.
std::string spellingOf(const std::string& game, std::string rule, int highestState) {
  if (game == "voteforlife") {
    return spellingOfVote(rule);
  }
  if (game == "margolus" && highestState > 1) {
    return rule + "Walls";
  }
  if (game == "rulestable") {
    constexpr int entriesBeforeTable = 3;
    constexpr int entriesPerState = 10;
    for (auto entries = std::count(rule.begin(), rule.end(), ',') + 1;
         entries <= entriesBeforeTable + entriesPerState * std::max(highestState, 1); ++entries) {
      rule += ",0";
    }
  }
  return game == "1dtotalistic" ? "1D" + rule : rule;
}

void readOwnRule(const Source& in, const Fields& fields, Pattern& pattern) {
  constexpr std::array games{"",
                             "life",
                             "generations",
                             "largerthanlife",
                             "voteforlife",
                             "weightedlife",
                             "weightedgenerations",
                             "rulestable",
                             "cyclicca",
                             "generalbinary",
                             "neumannbinary",
                             "margolus",
                             "1dbinary",
                             "1dtotalistic"};
  const std::string game = nameKey(fields.game);
  if (std::find(games.begin(), games.end(), game) == games.end()) {
    // A user's DLL is a program.
    pattern.rule = RuleParts::unknown("MCell-" + game + "-" + nameKey(fields.rule.substr(0, 40)));
    return;
  }
  if (fields.rule.empty()) {
    return;
  }
  try {
    const auto [rule, grid] = parseStoredRule(
        spellingOf(game, fields.rule, pattern.cells->highestState()), 2, in.options.findRule);
    pattern.rule = rule;
    pattern.grid = grid;
  } catch (const Error& error) {
    in.fail(fields.rulePlace, fmt::format("in the rule {}: {}", quote(fields.rule), error.cause()));
  }
  if (pattern.rule->dimensions() != 2) {
    in.fail(fields.rulePlace, quote(fields.rule) + " is not a 2D rule");
  }
}

/// MCell saves the colours of cells, which may show their ages, and runs those above the rule's
/// last state as that one.
void capStates(Pattern& pattern) {
  const int last = pattern.rule.value_or(Rule()).states() - 1;
  if (pattern.cells->highestState() <= last) {
    return;
  }
  const auto capped = std::make_shared<RunList>();
  pattern.cells->visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      capped->append({run.first, run.length, static_cast<State>(std::min<int>(run.state, last))});
    }
  });
  pattern.cells = capped;
  pattern.warnings.push_back(
      fmt::format("cells above state {0}, which is the rule's last, are read as state {0}", last));
}

} // namespace

bool isMcellHeader(std::string_view line) { return startsLike(line, "#mcell"); }

Pattern readMcell(Source& in) {
  Pattern pattern;
  const Fields fields = readFields(in, pattern);
  readRule(in, fields.gollyRule, pattern);
  if (fields.cells == nullptr) {
    in.fail(in.rest().data(), "no pattern found: this MCell file has no #L line");
  }
  in.skipTo(fields.cells);
  in.endAt(fields.cellsEnd);
  readItems(in, pattern, Dialect::Mcell);
  if (fields.gollyRule.empty()) {
    readOwnRule(in, fields, pattern);
    capStates(pattern);
  }
  if (!fields.board.empty()) {
    placeOnBoard(in, fields, pattern);
  }
  return pattern;
}

} // namespace petri
