// In a soup, whether a count comes next is a coin toss that no branch predictor can call. So both
// directions handle the common items without branches, and leave the rest to plain code.

#include "formats/rle_items.h"

#include <fmt/format.h>
#include <ostream>

#include "pattern/run_list.h"

namespace petri {
namespace {

constexpr int lettersPerPrefix = 24;

class ItemReader {
public:
  ItemReader(Source& in, Pattern& pattern, Dialect dialect)
      : in_(in), isMcell_(dialect == Dialect::Mcell), pattern_(pattern), next_(in.rest().data()),
        end_(next_ + in.rest().size()),
        states_(pattern.rule ? pattern.rule->states() : Rule::maxStates), at_(in.items.cell) {
    meanings_.fill(rare);
    // A 0 is left to the plain code, which knows where it may stand.
    for (int digit = 1; digit <= 9; ++digit) {
      meanings_['0' + digit] = static_cast<std::uint8_t>(digitFlag | digit);
    }
    meanings_['.'] = 0;
    meanings_['b'] = isMcell_ ? rare : 0;
    meanings_['o'] = 1;
    std::fill_n(&strides_[1], lettersPerPrefix, sizeof(Run));
    for (int state = 1; state < std::min(states_, lettersPerPrefix + 1); ++state) {
      meanings_['A' + state - 1] = static_cast<std::uint8_t>(state);
    }
  }

  void read() {
    bool ended = false;
    while (!ended && next_ < end_) {
      readCommonItems();
      in_.requireRoom(cells_.bytes(), next_);
      ended = next_ < end_ && !readAnyItem();
    }
    in_.items.cell = at_;
    in_.items.haveEnded = ended;
    if (!ended && !isMcell_ && !in_.items.continues) {
      pattern_.warnings.emplace_back(
          "there is no \"!\" at the end, so the pattern may be cut short");
      pattern_.mayBeCutOff = true;
    }
    in_.skipTo(next_);
    pattern_.cells = std::make_shared<RunList>(std::move(cells_));
  }

private:
  static constexpr std::uint8_t digitFlag = 0x40;
  static constexpr std::uint8_t rare = 0x80;

  /// Takes whole items of one letter with a small count, as far as they go.
  void readCommonItems() {
    if (at_.x > maxCoordinate / 2) {
      return;
    }
    const char* next = next_;
    const char* end = next + std::min<std::ptrdiff_t>(end_ - next, batch_.size() - 1);
    std::int64_t x = at_.x;
    std::int64_t count = 0;
    Run* run = batch_.data();
    for (; next < end; ++next) {
      const std::uint8_t meaning = meanings_[static_cast<std::uint8_t>(*next)];
      if (meaning == rare || count > 99'999) {
        break;
      }
      const std::int64_t digitMask = -static_cast<std::int64_t>(meaning >> 6);
      const std::int64_t length = (count + (count == 0 ? 1 : 0)) & ~digitMask;
      run->first.x = x;
      run->length = length;
      run->state = meaning;
      run = reinterpret_cast<Run*>(reinterpret_cast<char*>(run) + strides_[meaning]);
      x += length;
      count = (count * 10 + (meaning & 15)) & digitMask;
    }
    while (next > next_ && isDigit(next[-1])) {
      --next;
    }
    const auto runs = static_cast<std::size_t>(run - batch_.data());
    for (std::size_t i = 0; i < runs; ++i) {
      batch_[i].first.y = at_.y;
      batch_[i].first.z = at_.z;
    }
    cells_.append({batch_.data(), runs});
    at_.x = x;
    next_ = next;
  }

  /// The next character that is not space or part of a comment line, or 0 at the end.
  char peek() {
    for (bool lineStarts = isMcell_; next_ < end_; ++next_) {
      if (isMcell_ && *next_ == '#' && next_ + 1 < end_ && lower(next_[1]) == 'l') {
        ++next_;
      } else if (lineStarts && *next_ == '#') {
        next_ = std::find(next_, end_, '\n') - 1;
      } else if (!isSpace(*next_)) {
        return *next_;
      }
      lineStarts = lineStarts || *next_ == '\n';
    }
    return '\0';
  }

  std::int64_t readCount(const char* item) {
    if (!isDigit(peek())) {
      return 1;
    }
    std::uint64_t count = 0;
    for (; isDigit(peek()); ++next_) {
      count = count * 10 + (*next_ - '0');
      if (count > maxCoordinate) {
        in_.fail(item, "this count is beyond the limit of 2^60");
      }
    }
    if (count == 0) {
      in_.fail(item, "a count cannot be 0");
    }
    return static_cast<std::int64_t>(count);
  }

  int readState(char tag) {
    const char* letter = next_ - 1;
    int state = 0;
    const int prefix = tag - (isMcell_ ? 'a' : 'p') + 1;
    if (prefix >= 1 && prefix <= 10 && peek() >= 'A' && peek() <= 'X') {
      state = prefix * lettersPerPrefix + *next_++ - 'A' + 1;
    } else if (tag >= 'A' && tag <= 'X') {
      state = tag - 'A' + 1;
    } else if (tag >= 'o' && tag <= 'z') {
      state = 1;
    } else if (tag != 'b' && tag != '.') {
      in_.failUnexpected(letter, "among the cells");
    }
    if (state >= states_) {
      in_.fail(letter, fmt::format("state {} is too high: the rule has {} states", state, states_));
    }
    return state;
  }

  /// False at the end mark.
  bool readAnyItem() {
    peek();
    const char* item = next_;
    const std::int64_t count = readCount(item);
    if (next_ == end_) {
      if (item != end_) {
        in_.fail(item, "the text ends after this count");
      }
      return true;
    }
    const char tag = *next_++;
    if (tag == '$') {
      at_ = {0, at_.y + count, at_.z};
    } else if (tag == '/' && pattern_.dimensions == 3) {
      at_ = {0, 0, at_.z + count};
    } else if (tag != '!') {
      if (const int state = readState(tag); state != 0) {
        cells_.append({at_, count, static_cast<State>(state)});
      }
      at_.x += count;
    }
    if (std::max({at_.x - 1, at_.y, at_.z}) >= maxCoordinate) {
      in_.fail(item, "the pattern is beyond the limit of 2^60 cells across");
    }
    return tag != '!';
  }

  Source& in_;
  bool isMcell_;
  Pattern& pattern_;
  const char* next_;
  const char* end_;
  int states_;
  std::array<std::uint8_t, 256> meanings_{};
  /// How far each meaning moves on in the batch: one run for a live state, and otherwise not at
  /// all.
  std::array<std::uint8_t, rare> strides_{};
  std::array<Run, 128> batch_;
  Point at_;
  RunList cells_;
};

class ItemWriter {
public:
  ItemWriter(std::ostream& out, Point origin, bool twoStates)
      : out_(out), origin_(origin), at_(origin), dead_(twoStates ? 'b' : '.'),
        firstLetter_(twoStates ? 'o' : 'A') {}

  void write(std::span<const Run> runs) {
    Cursor cursor = cursor_; // A local copy stays in registers while characters are stored.
    std::int64_t x = at_.x;
    for (const Run& run : runs) {
      if (run.first.y != at_.y || run.first.z != at_.z) {
        if (run.first.z != at_.z) {
          cursor = put(cursor, run.first.z - at_.z, '/');
          at_.y = origin_.y;
        }
        cursor = put(cursor, run.first.y - at_.y, '$');
        at_ = run.first;
        x = origin_.x;
      }
      cursor = put(cursor, run.first.x - x, dead_);
      const int index = run.state - 1;
      cursor = index < lettersPerPrefix
                   ? put(cursor, run.length, static_cast<char>(firstLetter_ + index))
                   : putAny(cursor, run.length, static_cast<char>('o' + index / lettersPerPrefix),
                            static_cast<char>('A' + index % lettersPerPrefix));
      x = run.first.x + run.length;
    }
    at_.x = x;
    cursor_ = cursor;
  }

  void finish() {
    const Cursor cursor = put(cursor_, 1, '!');
    out_.write(buffer_.data(), cursor.next - buffer_.data()) << '\n';
  }

private:
  static constexpr std::ptrdiff_t lineLength = 70;
  static constexpr std::ptrdiff_t flushAfter = 1 << 16;

  struct Cursor {
    char* next;
    char* lineEnd;
  };

  /// A count of 0 writes nothing.
  Cursor put(Cursor cursor, std::int64_t count, char tag) {
    if (count > 9 || cursor.lineEnd - cursor.next < 2) {
      return count == 0 ? cursor : putAny(cursor, count, '\0', tag);
    }
    // From a table, since the compiler would turn comparisons back into branches.
    static constexpr std::array<std::uint8_t, 10> widths{0, 1, 2, 2, 2, 2, 2, 2, 2, 2};
    cursor.next[0] = static_cast<char>('0' + count);
    cursor.next[widths[count] >> 1] = tag;
    cursor.next += widths[count];
    return cursor;
  }

  Cursor putAny(Cursor cursor, std::int64_t count, char prefix, char tag) {
    std::array<char, 24> item{};
    char* end = count > 1 ? std::to_chars(item.data(), &item[20], count).ptr : item.data();
    if (prefix != '\0') {
      *end++ = prefix;
    }
    *end++ = tag;
    if (end - item.data() > cursor.lineEnd - cursor.next) {
      *cursor.next++ = '\n';
      if (cursor.next - buffer_.data() > flushAfter) {
        out_.write(buffer_.data(), cursor.next - buffer_.data());
        cursor.next = buffer_.data();
      }
      cursor.lineEnd = cursor.next + lineLength;
    }
    std::copy(item.begin(), item.end(), cursor.next);
    return {cursor.next + (end - item.data()), cursor.lineEnd};
  }

  std::ostream& out_;
  Point origin_;
  Point at_;
  char dead_;
  char firstLetter_;
  std::vector<char> buffer_ = std::vector<char>(flushAfter + 4 * lineLength);
  Cursor cursor_{buffer_.data(), buffer_.data() + lineLength};
};

} // namespace

void readItems(Source& in, Pattern& pattern, Dialect dialect) {
  ItemReader(in, pattern, dialect).read();
}

void writeItems(std::ostream& out, const Cells& cells, Point origin, bool twoStates) {
  ItemWriter writer(out, origin, twoStates);
  cells.visitRuns([&](std::span<const Run> runs) { writer.write(runs); });
  writer.finish();
}

} // namespace petri
