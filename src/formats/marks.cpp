#include "formats/marks.h"

#include <fmt/format.h>
#include <map>
#include <utf8/checked.h>
#include <utility>

#include "formats/fields.h"
#include "formats/formats.h"
#include "formats/notes.h"
#include "formats/raster.h"

namespace petri {
namespace {

constexpr std::u32string_view usualLive = U"Oo*Xx#1@+T█▓■◼⬛●•";
constexpr std::u32string_view usualDead = U".0-_,bF·░□◻☐⬜○◦";

/// 1 for a mark that usually means alive, -1 for dead, and otherwise 0. A dot is deadest of all.
int liveliness(char32_t mark) {
  if (usualDead.find(mark) != usualDead.npos) {
    return mark == '.' ? -2 : -1;
  }
  return usualLive.find(mark) != usualLive.npos ? 1 : 0;
}

bool isPlaintextLive(char32_t mark) { return mark == 'O' || mark == 'o' || mark == '*'; }

std::string quoted(char32_t mark) {
  std::string text;
  utf8::append(mark, std::back_inserter(text));
  return quote(text);
}

char32_t takeMark(std::string_view& text) {
  if (static_cast<std::uint8_t>(text[0]) >= 0x80) {
    if (const std::optional<char32_t> code = takeUtf8(text)) {
      return *code;
    }
  }
  const auto mark = static_cast<std::uint8_t>(text[0]);
  text.remove_prefix(1);
  return mark;
}

/// Whether the line is single characters with commas or the like between, as a spreadsheet saves.
bool isDelimited(std::string_view line) {
  FieldScanner fields(line);
  while (fields.delimiter() != ' ' && !fields.atEnd()) {
    std::string_view field = fields.take();
    if ((!field.empty() && takeMark(field) != 0 && !field.empty()) || !fields.label().empty()) {
      return false;
    }
  }
  return fields.delimiter() != ' ';
}

/// Calls `visit` with each character of a row and its place, until it returns false. An empty field
/// gives 0.
template <class Visit> void forEachMark(std::string_view line, bool hasFields, Visit visit) {
  if (hasFields) {
    for (FieldScanner fields(line); !fields.atEnd();) {
      std::string_view field = fields.take();
      const char* at = field.data();
      if (!visit(field.empty() ? 0 : takeMark(field), at)) {
        return;
      }
    }
    return;
  }
  // A row may be a string in a program.
  const std::string_view bare =
      unquoted(line.substr(0, line.size() - (line.ends_with(',') ? 1 : 0)));
  for (line = bare.data() != line.data() ? bare : line; !line.empty();) {
    const char* at = line.data();
    if (!visit(takeMark(line), at)) {
      return;
    }
  }
}

/// A line's first few kinds of character.
struct Kinds {
  std::u32string marks;
  std::int64_t count = 0;
  /// Whether some marks have spaces between them, and whether some touch.
  bool hasSpaces = false;
  bool touches = false;

  Kinds(std::string_view line, bool hasFields) {
    constexpr std::size_t enough = 5;
    std::array<bool, 128> isSeen{};
    char32_t last = ' ';
    forEachMark(line, hasFields, [&](char32_t mark, const char* /*at*/) {
      hasSpaces = hasSpaces || mark == ' ';
      if (mark != ' ' && mark != 0) {
        ++count;
        touches = touches || (last != ' ' && !hasFields);
        const bool isNew = mark < isSeen.size() ? !std::exchange(isSeen[mark], true)
                                                : marks.find(mark) == marks.npos;
        if (isNew) {
          marks += mark;
        }
      }
      last = mark;
      return marks.size() < enough;
    });
    std::sort(marks.begin(), marks.end());
  }

  /// Beside dots, plaintext's three live marks may be mixed.
  bool isPlaintext() const {
    return marks.find('.') != marks.npos &&
           std::all_of(marks.begin(), marks.end(),
                       [](char32_t mark) { return mark == '.' || isPlaintextLive(mark); });
  }
};

/// The evidence for one mark, or for a pair.
struct Votes {
  std::int64_t weight = 0;
  std::int64_t lines = 0;
};

/// A lone dead mark may be a ruler, and a line that starts with `#` a comment.
std::int64_t weightOf(const std::u32string& marks, std::string_view line) {
  const int first = liveliness(marks.front());
  const int second = liveliness(marks.back());
  if (line.starts_with('#')) {
    return 1;
  }
  if (marks.size() == 1) {
    return first > 0 ? 2 : 1;
  }
  return first * second < 0 ? Marks::rowWeight : 1;
}

using Ballot = std::map<std::u32string, Votes>;

Ballot votesIn(std::string_view text) {
  constexpr std::size_t maxCandidates = 1000;
  Ballot votes;
  while (!text.empty()) {
    const auto [raw, rest] = splitOnce(text, '\n');
    const std::string_view line = trim(raw);
    text = rest;
    const Kinds kinds(line, isDelimited(line));
    const std::u32string marks =
        kinds.isPlaintext() && kinds.marks.size() > 1 ? U".O" : kinds.marks;
    const bool isRow =
        marks.size() == 1 || (marks.size() == 2 && !(kinds.hasSpaces && kinds.touches));
    if (isRow && !line.starts_with('!') &&
        (votes.size() < maxCandidates || votes.contains(marks))) {
      Votes& vote = votes[marks];
      vote.weight += line == "#" && vote.lines > 0 ? 0 : weightOf(marks, line); // An empty comment.
      ++vote.lines;
    }
  }
  return votes;
}

/// Lone marks come first, so that a pair must account for more lines to win.
std::vector<Marks> candidatesIn(const Ballot& votes) {
  std::vector<Marks> lone;
  std::vector<Marks> pairs;
  for (const auto& [marks, vote] : votes) {
    const char32_t first = marks.front();
    const char32_t last = marks.back();
    if (first != last) {
      pairs.push_back(liveliness(first) >= liveliness(last) ? Marks{first, last}
                                                            : Marks{last, first});
    } else if (first == '.' || first == '0') {
      lone.push_back({0, first});
    } else if (liveliness(first) >= 0 && first != '#') {
      lone.push_back({first, 0});
    }
    // Each row may be all live or all dead.
    for (const char32_t dead : first == last && liveliness(first) > 0 ? usualDead : U"") {
      if (votes.contains({dead})) {
        pairs.push_back({dead == '.' && isPlaintextLive(first) ? U'O' : first, dead});
      }
    }
  }
  lone.push_back({'#', 0}); // Last, since its lines may be comments.
  lone.insert(lone.end(), pairs.begin(), pairs.end());
  return lone;
}

/// Of all the lines that have no other marks.
Votes votesFor(const Marks& marks, const Ballot& votes) {
  const char32_t live = marks.live;
  const char32_t dead = marks.dead;
  std::vector<std::u32string> parts{{live}, {dead}, {std::min(live, dead), std::max(live, dead)}};
  if (live == 'O' && dead == '.') {
    parts.insert(parts.end(), {U"o", U"*", U"Oo", U"*O", U"*o"});
  }
  Votes all;
  for (const std::u32string& part : parts) {
    if (const auto found = votes.find(part); found != votes.end()) {
      all = {all.weight + found->second.weight, all.lines + found->second.lines};
    }
  }
  return all;
}

class MarkReader {
public:
  MarkReader(Source& in, const Marks& marks) : in_(in), marks_(marks) {}

  Pattern read() {
    survey();
    chooseLiveMark();
    chooseSpacing();
    RasterBuilder cells(in_);
    Point size;
    for (std::string_view rest = rows_; !rest.empty();) {
      const auto [raw, after] = splitOnce(rest, '\n');
      rest = after;
      if (const std::string_view line = trim(raw); line.empty()) {
        size.y += keepsEmptyRows() ? 1 : 0;
      } else if (!isComment(line)) {
        const std::int64_t lead = spacesAreDead_ ? line.data() - raw.data() - indent_ : 0;
        size.x = std::max(size.x, readRow(line, {lead, size.y++}, cells));
      }
    }
    if (gap_ != nullptr && !keepsEmptyRows()) {
      warnAbout(gap_, "is empty, and the rows after it are read as the same grid");
    }
    cells.finish(size, pattern_);
    in_.skipTo(rows_.data() + rows_.size());
    return pattern_;
  }

private:
  bool isPlaintext() const { return marks_.dead == '.' && marks_.live == 'O'; }
  bool isLive(char32_t mark) const {
    return mark != 0 && (mark == marks_.live || (isPlaintext() && isPlaintextLive(mark)));
  }
  bool isMark(char32_t mark) const { return mark == marks_.dead || isLive(mark); }

  bool hasFields(std::string_view line) const {
    return isDelimited(line) && !isMark(static_cast<char32_t>(FieldScanner(line).delimiter()));
  }

  bool isRow(const Kinds& kinds) const {
    return !kinds.marks.empty() && std::all_of(kinds.marks.begin(), kinds.marks.end(),
                                               [&](char32_t mark) { return isMark(mark); });
  }

  bool isComment(std::string_view line) const {
    return (line.starts_with('!') || line.starts_with('#')) && !isRow({line, hasFields(line)});
  }

  /// Whether most of a line is marks, so that the rest is a slip and not prose.
  bool isSpoiltRow(std::string_view line) const {
    std::int64_t balance = 0;
    forEachMark(line, hasFields(line), [&](char32_t mark, const char* /*at*/) {
      if (mark != ' ' && mark != 0) {
        balance += isMark(mark) ? 1 : -1;
      }
      return true;
    });
    return balance > 0 && !isProse(line);
  }

  /// In plaintext an empty line is an empty row. Where rows are spelt out in full, it is not.
  bool keepsEmptyRows() const {
    return isRagged_ || marks_.dead == 0 || (isPlaintext() && !isSpaced_);
  }

  void warnAbout(const char* at, std::string_view what) {
    pattern_.warnings.push_back(fmt::format("line {} {}", in_.placeOf(at).line, what));
  }

  void survey() {
    const char* gap = nullptr;
    const char* doubtfulComment = nullptr;
    for (Source ahead = in_; !ahead.atEnd();) {
      const char* start = ahead.rest().data();
      const std::string_view line = ahead.takeLine();
      const Kinds kinds(line, hasFields(line));
      if (isComment(line)) {
        readLabelledComment(line.substr(1), pattern_);
        const bool isDoubtful = line[0] == '#' && kinds.count > 1 &&
                                (marks_.live == '#' ? isSpoiltRow(line) : couldBeRow(line));
        doubtfulComment = doubtfulComment == nullptr && isDoubtful ? start : doubtfulComment;
      } else if (isRow(kinds) || isSpoiltRow(line)) {
        addRow(start, line, kinds);
        gap_ = gap_ != nullptr ? gap_ : gap;
      } else if (line.empty() && !rows_.empty() && gap == nullptr) {
        gap = start;
      }
    }
    in_.setCellsStart(rows_.data());
    if (doubtfulComment != nullptr) {
      warnAbout(doubtfulComment, "is read as a comment, though it could hold cells");
    }
  }

  void addRow(const char* start, std::string_view line, const Kinds& kinds) {
    const std::ptrdiff_t indent = line.data() - start;
    if (rows_.empty()) {
      rows_ = {start, static_cast<std::size_t>(indent) + line.size()};
      indent_ = indent;
    } else {
      isRagged_ = isRagged_ || kinds.count != lastCount_;
      isMisaligned_ = isMisaligned_ || indent != indent_;
      hasOddIndent_ = hasOddIndent_ || (indent - indent_) % 2 != 0;
      indent_ = std::min(indent_, indent);
    }
    rows_ = {rows_.data(), static_cast<std::size_t>(line.data() + line.size() - rows_.data())};
    lastCount_ = kinds.count;
    isSpaced_ = isSpaced_ || kinds.hasSpaces;
    touches_ = touches_ || kinds.touches;
  }

  /// Where custom does not say, live cells are the fewer.
  void chooseLiveMark() {
    if (marks_.live == 0 ||
        (liveliness(marks_.live) > 0 && (marks_.dead == 0 || liveliness(marks_.dead) < 0))) {
      return;
    }
    if (marks_.dead != 0 && liveliness(marks_.live) == liveliness(marks_.dead)) {
      std::int64_t surplus = 0;
      for (std::string_view rest = rows_; !rest.empty();) {
        const char32_t mark = takeMark(rest);
        surplus += (mark == marks_.live ? 1 : 0) - (mark == marks_.dead ? 1 : 0);
      }
      if (surplus > 0) {
        std::swap(marks_.live, marks_.dead);
      }
    }
    pattern_.warnings.push_back(
        fmt::format("{} is read as alive{}", quoted(marks_.live),
                    marks_.dead != 0 ? fmt::format(", and {} as dead", quoted(marks_.dead)) : ""));
  }

  void chooseSpacing() {
    if (marks_.dead != 0) {
      if (isMisaligned_ && isRagged_) {
        pattern_.warnings.emplace_back("the rows are unevenly indented, and that is ignored");
      }
      return;
    }
    spacesAreDead_ = isSpaced_ || isMisaligned_;
    if (isSpaced_ && !touches_ && !hasOddIndent_) {
      in_.fail(rows_.data(), "a space here could be a dead cell or just lie between cells; write "
                             "dead cells as \".\"");
    }
    if (spacesAreDead_) {
      pattern_.warnings.emplace_back("spaces are read as dead cells");
    }
  }

  /// Returns where the row ends.
  std::int64_t readRow(std::string_view line, Point at, RasterBuilder& cells) const {
    forEachMark(line, hasFields(line), [&](char32_t mark, const char* place) {
      if (mark == ' ' && !spacesAreDead_ && !touches_) {
        return true;
      }
      if (mark != 0 && !isMark(mark) && (mark != ' ' || !spacesAreDead_)) {
        in_.failUnexpected(place, "in a row, where " + legend());
      }
      cells.add(at, isLive(mark) ? 1 : 0, place);
      ++at.x;
      return true;
    });
    return at.x;
  }

  std::string legend() const {
    if (isPlaintext() || marks_.live == 0) {
      return R"("." is dead and "O" or "*" is alive)";
    }
    return (marks_.dead != 0 ? quoted(marks_.dead) + " is dead and " : "") + quoted(marks_.live) +
           " is alive";
  }

  Source& in_;
  Marks marks_;
  Pattern pattern_;
  std::string_view rows_;
  /// The least of any row.
  std::ptrdiff_t indent_ = 0;
  std::int64_t lastCount_ = 0;
  bool isRagged_ = false;
  bool isMisaligned_ = false;
  bool hasOddIndent_ = false;
  bool isSpaced_ = false;
  bool touches_ = false;
  bool spacesAreDead_ = false;
  /// The first empty line between rows.
  const char* gap_ = nullptr;
};

} // namespace

Marks findMarks(std::string_view text) {
  const Ballot votes = votesIn(text);
  Marks best;
  for (const Marks& marks : candidatesIn(votes)) {
    const Votes all = votesFor(marks, votes);
    // A short word has few letters too, so marks that are not usual need more lines.
    const bool isUsual = (marks.live == 0 || liveliness(marks.live) > 0) &&
                         (marks.dead == 0 || liveliness(marks.dead) < 0);
    if (all.weight > best.weight && (isUsual || all.lines > 1)) {
      best = {marks.live, marks.dead, all.weight};
    }
  }
  return best;
}

Pattern readMarks(Source& in, const Marks& marks) { return MarkReader(in, marks).read(); }

bool couldBeRow(std::string_view line) {
  const Kinds kinds(line, isDelimited(line));
  const auto isUsual = [](char32_t mark) { return liveliness(mark) != 0; };
  if (kinds.marks.size() == 1) {
    const bool isRuler = std::u32string_view(U"=~#").find(kinds.marks[0]) != std::u32string::npos;
    return liveliness(kinds.marks[0]) > 0 ? !isRuler
                                          : kinds.count > 1 && !isRuler && !isUsual(kinds.marks[0]);
  }
  return !kinds.marks.empty() &&
         (kinds.isPlaintext() ||
          (kinds.marks.size() <= 3 &&
           (kinds.count > 4 || std::all_of(kinds.marks.begin(), kinds.marks.end(), isUsual))));
}

bool resemblesRow(std::string_view line) {
  const auto isMark = [](char c) { return c == '.' || isPlaintextLive(c); };
  const auto marks = static_cast<std::size_t>(std::count_if(line.begin(), line.end(), isMark));
  return !line.empty() &&
         (isMark(line[0]) || line[0] == 'X' || line[0] == 'x' || marks * 4 >= line.size() * 3) &&
         marks * 2 >= line.size() && !isProse(line);
}

} // namespace petri
