// Chooses the live and dead marks of a grid, by a vote of its lines.

#include "formats/marks.h"

#include <map>

#include "formats/formats.h"
#include "formats/mark_row.h"

namespace petri {
namespace {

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
    const std::string_view line = takeLine(text);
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
