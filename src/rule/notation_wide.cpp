// Larger than Life, `R5,C0,M1,S34..58,B34..45,NM`, and HROT, `R5,C2,S33-57,B34-45`. Programs that
// read one may not read the other, so a rule keeps the form that it came in.

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "rule/notation.h"
#include "rule/wide.h"

namespace petri {
namespace {

using Counts = WideRule::Counts;

constexpr std::size_t longestList = 200;

bool recognises(std::string_view text, int /*dimensions*/) {
  text.remove_prefix(text.starts_with("3d") ? 2 : 0);
  return text.size() > 1 && text[0] == 'r' && isDigit(text[1]) && text.find(',') != text.npos;
}

/// In order, and joined where they meet.
std::vector<Counts> readList(Scanner& in, std::int64_t max) {
  std::vector<Counts> list;
  while (isDigit(in.peek())) {
    const std::int64_t min = in.number("a count", 0, max);
    const bool isRange = in.accept("..") || in.accept("-");
    list.push_back({min, isRange ? in.number("a range's end", min, max) : min});
    if (list.size() > longestList) {
      in.fail(fmt::format("the limit is {} ranges in a list", longestList));
    }
    if (in.rest().size() < 2 || !isDigit(in.rest()[1]) || !in.accept(",")) {
      break;
    }
  }
  std::sort(list.begin(), list.end(), [](Counts a, Counts b) { return a.min < b.min; });
  std::vector<Counts> joined;
  for (const Counts counts : list) {
    if (joined.empty() || counts.min > joined.back().max + 1) {
      joined.push_back(counts);
    }
    joined.back().max = std::max(joined.back().max, counts.max);
  }
  return joined;
}

std::string listText(const std::vector<Counts>& list, bool isEvans) {
  std::vector<std::string> items;
  items.reserve(list.size());
  for (const auto [min, max] : list) {
    items.push_back(min == max && !isEvans ? std::to_string(min)
                                           : fmt::format("{}{}{}", min, isEvans ? ".." : "-", max));
  }
  return join(items, ",");
}

/// The shape comes last, but the counts before it are checked against its size.
Neighbourhood shapeAhead(Scanner in, int dimensions) {
  while (!in.atEnd() && !in.accept(",n")) {
    in.take();
  }
  if (in.atEnd() || in.accept("m")) {
    return Neighbourhood::Moore;
  }
  if (dimensions == 3 || (in.peek() != 'n' && in.peek() != 'c')) {
    in.failExpecting(dimensions == 3 ? "M, the cube" : "M (a square), N (a diamond) or C (a disc)");
  }
  return in.peek() == 'n' ? Neighbourhood::VonNeumann : Neighbourhood::Disc;
}

Rule read(Scanner& in) {
  WideRule rule;
  rule.dimensions = in.accept("3d") ? 3 : 2;
  in.expect("r");
  rule.range = static_cast<int>(in.number("the range", 1, WideRule::maxRange));
  in.expect(",c");
  const auto states = static_cast<int>(in.number("the number of states", 0, Rule::maxStates));
  rule.states = std::max(states, 2);
  const bool isEvans = in.accept(",m");
  const std::int64_t middle = isEvans ? in.number("M", 0, 1) : 0;
  rule.shape = shapeAhead(in, rule.dimensions);
  in.expect(",s");
  rule.survival = readList(in, rule.size() - 1 + middle);
  in.expect(",b");
  rule.birth = readList(in, rule.size() - 1 + middle);
  if (in.accept(",n") && !in.accept("m") && !in.accept("n")) {
    in.expect("c");
  }
  const char letter = rule.shape == Neighbourhood::Moore  ? 'M'
                      : rule.shape == Neighbourhood::Disc ? 'C'
                                                          : 'N';
  rule.text = fmt::format("{}R{},C{}{},S{},B{}{}", rule.dimensions == 3 ? "3D" : "", rule.range,
                          isEvans && states < 3 ? 0 : rule.states,
                          isEvans ? fmt::format(",M{}", middle) : "",
                          listText(rule.survival, isEvans), listText(rule.birth, isEvans),
                          isEvans || letter != 'M' ? fmt::format(",N{}", letter) : "");
  for (Counts& counts : rule.survival) {
    counts = {counts.min + 1 - middle, counts.max + 1 - middle};
  }
  return RuleParts::of(std::move(rule));
}

bool recognisesFiveNumbers(std::string_view text, int dimensions) {
  return dimensions == 2 && std::count(text.begin(), text.end(), ',') == 4 &&
         text.find_first_not_of("0123456789,") == text.npos;
}

/// Evans' own spelling: the range, birth from and to, and survival from and to.
Rule readFiveNumbers(Scanner& in) {
  const std::int64_t range = in.number("the range", 1, WideRule::maxRange);
  const auto readRange = [&] {
    const std::int64_t cells = (2 * range + 1) * (2 * range + 1);
    in.expect(",");
    const std::int64_t min = in.number("a count", 0, cells);
    in.expect(",");
    return fmt::format("{}..{}", min, in.number("a range's end", min, cells));
  };
  const std::string birth = readRange();
  return Rule::parse(fmt::format("R{},C0,M1,S{},B{},NM", range, readRange(), birth));
}

} // namespace

int WideRule::halfWidth(int dy) const {
  if (shape == Neighbourhood::Disc) {
    return static_cast<int>(std::sqrt(range * range + range - dy * dy));
  }
  return shape == Neighbourhood::VonNeumann ? range - std::abs(dy) : range;
}

std::int64_t WideRule::size() const {
  std::int64_t layer = 0;
  for (int dy = -range; dy <= range; ++dy) {
    layer += 2 * halfWidth(dy) + 1;
  }
  return layer * (dimensions == 3 ? 2 * range + 1 : 1);
}

const Notation wideNotation{recognises, read, nullptr};
const Notation evansNotation{recognisesFiveNumbers, readFiveNumbers, nullptr};

} // namespace petri
