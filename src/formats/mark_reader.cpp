#include <fmt/format.h>
#include <utf8/checked.h>

#include "formats/formats.h"
#include "formats/mark_row.h"
#include "formats/marks.h"
#include "formats/notes.h"
#include "formats/raster.h"

namespace petri {
namespace {

std::string quoted(char32_t mark) {
  std::string text;
  utf8::append(mark, std::back_inserter(text));
  return quote(text);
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

Pattern readMarks(Source& in, const Marks& marks) { return MarkReader(in, marks).read(); }

} // namespace petri
