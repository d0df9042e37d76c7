#include "formats/lists.h"

#include <fmt/format.h>
#include <utility>

#include "formats/fields.h"

namespace petri {
namespace {

constexpr std::string_view openers = "[({";
constexpr std::string_view brackets = "[({])}";

class Unfolder {
public:
  Unfolder(const Source& in, std::vector<std::string>& warnings)
      : in_(in), original_(in.text()), warnings_(warnings) {}

  std::optional<std::string> unfold() {
    for (std::size_t line = 0; line < original_.size();) {
      const std::size_t start = listStartIn(line);
      line = start != original_.npos ? unfoldList(start)
                                     : std::min(original_.find('\n', line), original_.size()) + 1;
    }
    return text_.empty() ? std::nullopt : std::optional(std::move(text_));
  }

private:
  /// A list starts its line, or follows such as `grid =` or `np.array(`.
  std::size_t listStartIn(std::size_t line) const {
    constexpr std::size_t longestLead = 200;
    const std::string_view start = splitOnce(original_.substr(line, longestLead), '\n').first;
    for (std::size_t at = start.find_first_of(openers); at != start.npos;
         at = start.find_first_of(openers, at + 1)) {
      const std::string_view lead = trim(start.substr(0, at));
      if (lead.starts_with('#') || lead.starts_with('!')) {
        break;
      }
      const std::size_t next = original_.find_first_not_of(" \n", line + at + 1);
      const bool hasItems =
          next != original_.npos &&
          std::string_view("[({\"'-0123456789TFtf").find(original_[next]) != original_.npos;
      if (hasItems && (lead.empty() || lead.ends_with('=') || lead.ends_with("array("))) {
        return line + at;
      }
    }
    return original_.npos;
  }

  /// Returns where the text goes on after it.
  std::size_t unfoldList(std::size_t start) {
    if (text_.empty()) {
      text_ = original_;
    }
    if (start > 0 && text_[start - 1] != '\n' && !trim(lineBefore(start)).empty()) {
      blank(start - lineBefore(start).size(), start);
    }
    std::size_t at = start;
    std::int64_t namedLists = 0;
    for (std::int64_t depth = 1; depth > 0;) {
      const std::size_t next = original_.find_first_of(brackets, at + 1);
      if (next == original_.npos) {
        in_.fail(&original_[start], "this list has no end, so the file may be cut off");
      }
      const bool follows = isOpener(next);
      if (isOpener(at) && !follows) {
        makeRow(at, next, depth);
      } else {
        namedLists += skipBetween(at, next, follows) ? 1 : 0;
        text_[next] = follows ? ' ' : layerEnd;
      }
      if (namedLists > 1) {
        in_.fail(&original_[next], "there is more than one list, so it is unclear which to open");
      }
      depth += follows ? 1 : -1;
      at = next;
    }
    text_[start] = ' ';
    // Rows may also stand one after another, with no list around them.
    const std::size_t end = std::min(original_.find_first_not_of(",; \n", at + 1), text_.size());
    if (text_[at] == layerEnd) {
      text_[at] = '\n';
    }
    blank(at + 1, end);
    return end;
  }

  bool isOpener(std::size_t at) const { return openers.find(original_[at]) != openers.npos; }

  std::string_view lineBefore(std::size_t at) const {
    const std::size_t line = text_.rfind('\n', at - 1) + 1;
    return std::string_view(text_).substr(line, at - line);
  }

  void blank(std::size_t first, std::size_t end) { std::fill(&text_[first], &text_[end], ' '); }

  void makeRow(std::size_t opener, std::size_t closer, std::int64_t depth) {
    const std::string_view items = trim(original_.substr(opener + 1, closer - opener - 1));
    // Rows may be strings, as in [".O.", "..O"].
    const std::string_view first = trim(splitOnce(items, ',').first);
    const std::string_view string = unquoted(first);
    const bool holdsRows = string.size() > 1 && string.size() < first.size() &&
                           items[items.find_last_not_of(", \n")] == first[0] &&
                           first.find(':') == first.npos && (depth == 1 || !isNumeral(string));
    for (std::size_t at = opener + 1; at < closer; ++at) {
      if (original_[at] == ';' || (holdsRows && original_[at] == ',')) {
        text_[at] = '\n';
      } else if (original_[at] == '\n') {
        text_[at] = ' ';
      }
    }
    text_[closer] = '\n';
  }

  /// Passes over what lies between lists, and says whether it names the next, as a key does.
  bool skipBetween(std::size_t bracket, std::size_t next, bool listFollows) {
    std::string_view between = trim(original_.substr(bracket + 1, next - bracket - 1));
    const bool isNamed = listFollows && between.ends_with(':');
    if (isNamed) {
      between = between.substr(0, between.rfind(',') + 1);
    }
    const std::size_t word = between.find_first_not_of(",; \n");
    if (word != between.npos && !std::exchange(hasWarned_, true)) {
      warnings_.push_back(fmt::format("{}, on line {}, was not read", quote(between.substr(word)),
                                      in_.placeOf(&between[word]).line));
    }
    blank(bracket + 1, next);
    return isNamed;
  }

  const Source& in_;
  std::string_view original_;
  std::vector<std::string>& warnings_;
  /// Empty until a list is found.
  std::string text_;
  bool hasWarned_ = false;
};

} // namespace

std::optional<std::string> unfoldLists(const Source& in, std::vector<std::string>& warnings) {
  return Unfolder(in, warnings).unfold();
}

} // namespace petri
