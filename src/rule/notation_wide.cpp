// Larger than Life, `R5,C0,M1,S34..58,B34..45,NM`, and HROT, `R5,C2,S33-57,B34-45`. Programs that
// read one may not read the other, so a rule keeps the form that it came in.

#include <algorithm>
#include <fmt/format.h>

#include "rule/neighbourhood.h"
#include "rule/notation.h"
#include "rule/wide_shapes.h"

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
WideShape shapeAhead(Scanner in, WideRule& rule) {
  while (!in.atEnd()) {
    if (in.accept(",n")) {
      const WideShape shape = readShape(in, rule);
      in.expectEnd();
      return shape;
    }
    in.take();
  }
  return {"M"};
}

/// The lists may go on beyond the greatest sum. None of them has a sum below 0.
void fitToSums(std::vector<Counts>& list, Counts all) {
  std::erase_if(list, [&](Counts counts) { return counts.min > all.max; });
  for (Counts& counts : list) {
    counts.max = std::min(counts.max, all.max);
  }
}

Rule read(Scanner& in) {
  WideRule rule;
  rule.dimensions = in.accept("3d") ? 3 : 2;
  in.expect("r");
  const int range = rule.range = static_cast<int>(in.number("the range", 1, WideRule::maxRange));
  in.expect(",c");
  rule.states = readStatesOrZero(in);
  const bool isEvans = in.accept(",m");
  const std::int64_t middle = isEvans ? in.number("M", 0, 1) : 0;
  const WideShape shape = shapeAhead(in, rule);
  const Counts all = rule.possibleCounts();
  // Where the middle has a Gaussian weight, M1 counts it once more.
  const std::int64_t uncounted = shape.text == "G" ? -middle : shape.weighsMiddle ? 0 : 1 - middle;
  const std::int64_t max =
      shape.weighsMiddle ? std::numeric_limits<std::int32_t>::max() : all.max - uncounted;
  in.expect(",s");
  rule.survival = readList(in, max);
  in.expect(",b");
  rule.birth = readList(in, max);
  if (in.accept(",n")) {
    takeRest(in);
  }
  const std::string text = fmt::format(
      "{}R{},C{}{},S{},B{}{}", rule.dimensions == 3 ? "3D" : "", range,
      isEvans && rule.states < 3 ? 0 : rule.states, isEvans ? fmt::format(",M{}", middle) : "",
      listText(rule.survival, isEvans), listText(rule.birth, isEvans),
      isEvans || shape.text != "M" ? ",N" + shape.text : "");
  for (Counts& counts : rule.survival) {
    counts = {counts.min + uncounted, counts.max + uncounted};
  }
  fitToSums(rule.survival, all);
  fitToSums(rule.birth, all);
  return RuleParts::spelt(simplest(std::move(rule)), text);
}

bool recognisesLifelib(std::string_view text, int dimensions) {
  const std::size_t range = text.starts_with('g') ? text.find_first_not_of("0123456789", 1) : 0;
  const std::size_t birth =
      range < text.size() ? text.find_first_not_of("0123456789", range + 1) : range;
  return dimensions == 2 && birth < text.size() && text[range] == 'r' && birth > range + 1 &&
         text[birth] == 'b' && text.find(',') == text.npos;
}

/// A bit for each count from 1, with the last digit's lowest bit first.
std::vector<Counts> readCountBits(Scanner& in, std::int64_t digitCount) {
  const std::string digits = hexDigitsOf(in, digitCount);
  if (std::ssize(digits) < digitCount) {
    in.failExpecting(fmt::format("{} hexadecimal digits in all", digitCount));
  }
  std::vector<Counts> list;
  for (std::int64_t count = 1; count <= 4 * digitCount; ++count) {
    if ((hexValueOf(digits[digitCount - 1 - (count - 1) / 4]) >> (count - 1) % 4 & 1) == 0) {
      continue;
    }
    if (list.empty() || list.back().max + 1 < count) {
      list.push_back({count, count});
    }
    list.back().max = count;
  }
  return list;
}

/// Two counts in a square of that range, as Evans' notation has them.
std::string readCountRange(Scanner& in, std::int64_t range, std::string_view separator) {
  const std::int64_t cells = (2 * range + 1) * (2 * range + 1);
  const std::int64_t min = in.number("a count", 0, cells);
  in.expect(separator);
  return fmt::format("{}..{}", min, in.number("a range's end", min, cells));
}

/// Those of lifelib and Catagolue: `r5b34t45s34t58` and `r2b000008s03ff00`, perhaps after `g4`.
Rule readLifelib(Scanner& in) {
  const int states = in.accept("g") ? readStates(in) : 2;
  in.expect("r");
  const std::int64_t range = in.number("the range", 1, WideRule::maxRange);
  in.expect("b");
  if (lower(in.rest()).find('t') != std::string::npos) {
    const std::string birth = readCountRange(in, range, "t");
    in.expect("s");
    return Rule::parse(
        fmt::format("R{},C{},M1,S{},B{},NM", range, states, readCountRange(in, range, "t"), birth));
  }
  const std::vector<Counts> birth = readCountBits(in, range * (range + 1));
  in.expect("s");
  std::vector<Counts> survival = readCountBits(in, range * (range + 1));
  if (in.accept("z")) {
    survival.push_back({0, 0});
  }
  return Rule::parse(fmt::format("R{},C{},S{},B{}", range, states, listText(survival, false),
                                 listText(birth, false)));
}

bool recognisesFiveNumbers(std::string_view text, int dimensions) {
  return dimensions == 2 && std::count(text.begin(), text.end(), ',') == 4 &&
         text.find_first_not_of("0123456789,") == text.npos;
}

/// Evans' own spelling: the range, birth from and to, and survival from and to.
Rule readFiveNumbers(Scanner& in) {
  const std::int64_t range = in.number("the range", 1, WideRule::maxRange);
  in.expect(",");
  const std::string birth = readCountRange(in, range, ",");
  in.expect(",");
  return Rule::parse(
      fmt::format("R{},C0,M1,S{},B{},NM", range, readCountRange(in, range, ","), birth));
}

} // namespace

Rule simplest(WideRule rule) {
  const bool isOnTriangles = rule.shape == Neighbourhood::Triangular;
  if (rule.dimensions == 3 || !rule.stateWeights.empty() ||
      rule.range > (isOnTriangles ? TriangleRule::range : 1)) {
    return RuleParts::of(std::move(rule));
  }
  if (!isOnTriangles) {
    Rule::Table table;
    for (unsigned index = 0; index < table.size(); ++index) {
      std::int64_t sum = 0;
      rule.forEachOffset(
          [&](Point offset, int weight) { sum += (index & tableBit(offset)) != 0 ? weight : 0; });
      table[index] = rule.lives((index & centreBit) != 0, sum);
    }
    return rule.shape == Neighbourhood::Hexagonal ? RuleParts::onHexagons(table, rule.states)
                                                  : Rule::fromTable(table, rule.states);
  }
  TriangleRule triangles{TriangleRule::All};
  const std::vector<Point> offsets = triangles.offsets();
  const auto countsOnce = [&](Point offset) { return rule.weightAt(offset) == 1; };
  if (rule.range < TriangleRule::range ||
      rule.possibleCounts() != Counts{0, std::ssize(offsets) + 1} || !countsOnce({}) ||
      !std::all_of(offsets.begin(), offsets.end(), countsOnce)) {
    return RuleParts::of(std::move(rule));
  }
  for (int count = 0; count <= std::ssize(offsets); ++count) {
    if (rule.lives(false, count)) {
      triangles.birth.push_back(count);
    }
    if (rule.lives(true, count + 1)) {
      triangles.survival.push_back(count);
    }
  }
  return RuleParts::of(triangles, rule.states);
}

const Notation lifelibNotation{recognisesLifelib, readLifelib, nullptr};
const Notation wideNotation{recognises, read, nullptr};
const Notation evansNotation{recognisesFiveNumbers, readFiveNumbers, nullptr};

} // namespace petri
