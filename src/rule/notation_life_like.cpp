// B3/S23 and its relatives: 23/3, Generations, the letters for arrangements on squares and on
// hexagons, and the suffixes for other neighbourhoods.

#include <algorithm>
#include <array>
#include <bit>
#include <fmt/format.h>

#include "rule/notation.h"
#include "rule/symmetry.h"

namespace petri {
namespace {

/// The arrangements of live neighbours that give life, as table indices with no centre.
using Arrangements = Rule::Table;

// NOLINTNEXTLINE(*-naming): compass points.
constexpr unsigned NW = 256, N = 128, NE = 64, W = 32, E = 8, SW = 4, S = 2, SE = 1;

constexpr Symmetry sixthTurn{{1, 1}, {-1, 0}};

struct Suffix {
  std::string_view text;
  Neighbourhood shape;
  /// As bits of a table's index, or on triangles as a `TriangleRule`'s parts.
  unsigned cells;

  int neighbours() const {
    return shape == Neighbourhood::Triangular
               ? static_cast<int>(TriangleRule{cells}.offsets().size())
               : std::popcount(cells);
  }
  bool hasLetters() const { return text.empty() || text == "H"; }
};

using Parts = TriangleRule;
/// A text has the first that it ends with.
constexpr auto suffixes = std::to_array<Suffix>({
    {"L", Neighbourhood::Triangular, Parts::All},
    {"LE", Neighbourhood::Triangular, Parts::Flat0 | Parts::Own1},
    {"LV", Neighbourhood::Triangular, Parts::All & ~(Parts::Flat0 | Parts::Own1)},
    {"LI", Neighbourhood::Triangular, Parts::Flat0 | Parts::Flat2 | Parts::Own1 | Parts::Point0},
    {"LO", Neighbourhood::Triangular, Parts::Flat1 | Parts::Own2 | Parts::Point1},
    {"LB", Neighbourhood::Triangular, Parts::All & ~(Parts::Flat2 | Parts::Point0)},
    {"LR", Neighbourhood::Triangular, Parts::Flat2 | Parts::Point0},
    {"HT", Neighbourhood::Hexagonal, N | W | SE},
    {"H", Neighbourhood::Hexagonal, tableMask(Neighbourhood::Hexagonal)},
    {"V", Neighbourhood::VonNeumann, tableMask(Neighbourhood::VonNeumann)},
    {"", Neighbourhood::Moore, tableMask(Neighbourhood::Moore)},
});

const Suffix& suffixOf(std::string_view text) {
  const std::string lowered = lower(text);
  return *std::find_if(suffixes.begin(), suffixes.end(),
                       [&](const Suffix& suffix) { return lowered.ends_with(lower(suffix.text)); });
}

struct Letter {
  char name;
  unsigned example;
};

/// The classes of `count` neighbours, in the order that they are written. Those on squares are
/// Hensel's, and those on hexagons Callahan's ortho, meta and para.
std::vector<Letter> lettersOf(int count, const Suffix& suffix) {
  // clang-format off
  constexpr std::array<Letter, 31> onSquares{{
      {'c', NW}, {'e', N},
      {'a', NW|N}, {'c', NW|NE}, {'e', N|W}, {'i', W|E}, {'k', NW|E}, {'n', NE|SW},
      {'a', NW|N|W}, {'c', NW|NE|SW}, {'e', N|W|E}, {'i', NW|N|NE}, {'j', N|NE|W},
      {'k', N|E|SW}, {'n', NW|NE|W}, {'q', N|NE|SW}, {'r', NW|W|E}, {'y', NW|E|SW},
      {'a', NW|N|NE|W}, {'c', NW|NE|SW|SE}, {'e', N|W|E|S}, {'i', NW|NE|W|E}, {'j', N|W|E|SW},
      {'k', NW|N|E|SW}, {'n', NW|N|NE|SW}, {'q', N|NE|E|SW}, {'r', NW|N|W|E}, {'t', NW|W|E|SW},
      {'w', N|NE|W|SW}, {'y', NW|NE|E|SW}, {'z', NE|W|E|SW},
  }};
  constexpr std::array<Letter, 6> onHexagons{{
      {'o', N|E}, {'m', N|SE}, {'p', N|S}, {'o', N|E|SE}, {'m', N|E|S}, {'p', N|SE|W},
  }};
  // clang-format on
  const int all = suffix.neighbours();
  std::vector<Letter> letters;
  for (const Letter& letter :
       suffix.text.empty() ? std::span<const Letter>(onSquares) : std::span(onHexagons)) {
    if (std::popcount(letter.example) == std::min(count, all - count)) {
      letters.push_back(
          {letter.name, 2 * count > all ? letter.example ^ suffix.cells : letter.example});
    }
  }
  return letters;
}

Arrangements withSymmetries(unsigned example, const Suffix& suffix) {
  const Symmetry& turn = suffix.text.empty() ? quarterTurn : sixthTurn;
  Arrangements all;
  for (; !all[example]; example = turn.ofBlock(example, suffix.shape)) {
    all.set(example);
  }
  for (unsigned index = 0; index < all.size(); ++index) {
    if (all[index]) {
      all.set(flipDiagonal.ofBlock(index));
    }
  }
  return all;
}

Arrangements withCount(int count, const Suffix& suffix) {
  Arrangements all;
  for (unsigned index = 0; index < all.size(); ++index) {
    all[index] = (index & ~suffix.cells) == 0 && std::popcount(index) == count;
  }
  return all;
}

/// One list of the rule: birth or survival.
struct Conditions {
  /// In rising order.
  std::vector<int> counts;
  Arrangements arrangements;
  bool hasLetters = false;
};

/// The counts from 10 on triangles.
constexpr std::string_view highCounts = "xyz";

bool atLetter(const Scanner& in, const Suffix& suffix) {
  return in.rest().size() > suffix.text.size() &&
         std::string_view("aceijknqrtwyzomp").find(in.peek()) != std::string_view::npos;
}

Arrangements readLetters(Scanner& in, int count, const Suffix& suffix) {
  if (!suffix.hasLetters()) {
    in.fail(fmt::format("letters cannot be used with the {} neighbourhood", suffix.text));
  }
  const std::vector<Letter> letters = lettersOf(count, suffix);
  const bool excluded = in.accept("-");
  if (!atLetter(in, suffix)) {
    in.failExpecting("the letters to exclude");
  }
  Arrangements chosen;
  for (; atLetter(in, suffix); in.take()) {
    const auto found = std::find_if(letters.begin(), letters.end(),
                                    [&](const Letter& letter) { return letter.name == in.peek(); });
    if (found == letters.end()) {
      std::string names;
      for (const Letter& letter : letters) {
        names += letter.name;
      }
      in.fail(fmt::format("the count {} has no arrangement \"{}\"; it has {}", count, in.peek(),
                          names.empty() ? "no letters" : "the letters " + names));
    }
    chosen |= withSymmetries(found->example, suffix);
  }
  return excluded ? withCount(count, suffix) & ~chosen : chosen;
}

Conditions readConditions(Scanner& in, const Suffix& suffix) {
  const bool isOnTriangles = suffix.shape == Neighbourhood::Triangular;
  const auto atCount = [&] {
    return isDigit(in.peek()) || (isOnTriangles && highCounts.find(in.peek()) != highCounts.npos);
  };
  Conditions list;
  while (atCount()) {
    const int count =
        isDigit(in.peek()) ? in.peek() - '0' : 10 + static_cast<int>(highCounts.find(in.peek()));
    if (count > suffix.neighbours()) {
      in.fail(fmt::format("a cell has only {} neighbours", suffix.neighbours()));
    }
    in.take();
    list.counts.push_back(count);
    if (!atCount() && (atLetter(in, suffix) || in.peek() == '-')) {
      list.hasLetters = true;
      list.arrangements |= readLetters(in, count, suffix);
    } else {
      list.arrangements |= withCount(count, suffix);
    }
  }
  if (in.peek() == ',') {
    in.fail("2D counts are single digits with no commas; a 3D rule needs a 3D size, or a "
            "spelling such as 3D4,5/5");
  }
  std::sort(list.counts.begin(), list.counts.end());
  list.counts.erase(std::unique(list.counts.begin(), list.counts.end()), list.counts.end());
  return list;
}

struct Fields {
  Conditions birth;
  Conditions survival;
  int states = 2;
};

/// Survival/birth, and perhaps /states.
Fields readUnlabelled(Scanner& in, const Suffix& suffix) {
  Fields fields;
  fields.survival = readConditions(in, suffix);
  in.expect("/");
  fields.birth = readConditions(in, suffix);
  fields.states = in.accept("/") ? readStates(in) : 2;
  return fields;
}

/// B, S and G or C fields in any order, with or without slashes.
Fields readLabelled(Scanner& in, const Suffix& suffix) {
  Fields fields;
  std::string seen;
  const auto once = [&](char label, std::size_t position) {
    if (seen.find(label) != std::string::npos) {
      in.failAt(position, "this part of the rule is given twice");
    }
    seen += label;
  };
  while (true) {
    const bool separated = !seen.empty() && (in.accept("/") || in.accept("_"));
    const std::size_t position = in.position();
    if (in.accept("b")) {
      once('b', position);
      fields.birth = readConditions(in, suffix);
    } else if (in.accept("s")) {
      once('s', position);
      fields.survival = readConditions(in, suffix);
    } else if (in.accept("g") || in.accept("c") || (seen.size() == 2 && isDigit(in.peek()))) {
      once('g', position);
      fields.states = readStates(in);
    } else if (separated && (!in.atEnd() || seen.size() != 1)) {
      in.failExpecting(seen.size() == 1 ? "B or S" : "the number of states");
    } else {
      return fields;
    }
  }
}

bool recognises(std::string_view text, int /*dimensions*/) {
  const bool startsHigh =
      highCounts.find(text[0]) != highCounts.npos && text.find('/') != text.npos;
  if (isDigit(text[0]) || text[0] == '/' || startsHigh) {
    return true;
  }
  // Names start with these letters too, but go on with more letters.
  const bool labelled = text[0] == 'b' || text[0] == 's' || text[0] == 'g';
  return labelled && (text.size() == 1 || !isLetter(text[1]) || text.starts_with("bs") ||
                      text.starts_with("sb") || text.find('/') != std::string_view::npos);
}

std::string writeLetters(const Rule::Table& table, unsigned centre, const Suffix& suffix) {
  std::string text;
  for (int count = 0; count <= suffix.neighbours(); ++count) {
    std::string included;
    std::string excluded;
    for (const Letter& letter : lettersOf(count, suffix)) {
      (table[letter.example | centre] ? included : excluded) += letter.name;
    }
    const bool hasAny = ((withCount(count, suffix) << centre) & table).any();
    if (hasAny && excluded.empty()) {
      text += std::to_string(count);
    } else if (hasAny) {
      text += std::to_string(count) +
              (included.size() <= excluded.size() + 1 ? included : "-" + excluded);
    }
  }
  return text;
}

std::string writeCounts(const std::vector<int>& counts) {
  std::string text;
  for (const int count : counts) {
    text += "0123456789XYZ"[count];
  }
  return text;
}

std::string writeLists(const std::string& birth, const std::string& survival, int states,
                       const Suffix& suffix) {
  return states == 2 ? fmt::format("B{}/S{}{}", birth, survival, suffix.text)
                     : fmt::format("{}/{}/{}{}", survival, birth, states, suffix.text);
}

std::string writeWithLetters(const Rule& rule, const Suffix& suffix) {
  return writeLists(writeLetters(rule.table(), 0, suffix),
                    writeLetters(rule.table(), centreBit, suffix), rule.states(), suffix);
}

Rule read(Scanner& in) {
  const Suffix& suffix = suffixOf(in.rest());
  const bool isLabelled = isLetter(in.peek()) && highCounts.find(in.peek()) == highCounts.npos;
  const auto [birth, survival, states] =
      isLabelled ? readLabelled(in, suffix) : readUnlabelled(in, suffix);
  in.accept(lower(suffix.text));
  const std::string text =
      writeLists(writeCounts(birth.counts), writeCounts(survival.counts), states, suffix);
  if (suffix.shape == Neighbourhood::Triangular) {
    const TriangleRule triangles{suffix.cells, birth.counts, survival.counts};
    return RuleParts::spelt(RuleParts::of(triangles, states), text);
  }
  if (!birth.hasLetters && !survival.hasLetters && suffix.cells == tableMask(suffix.shape)) {
    return Rule::fromCounts(birth.counts, survival.counts, 2, suffix.shape, states);
  }
  const Arrangements living = birth.arrangements | survival.arrangements << centreBit;
  Rule::Table table;
  for (unsigned index = 0; index < table.size(); ++index) {
    table[index] = living[index & (suffix.cells | centreBit)];
  }
  if (suffix.shape == Neighbourhood::Moore) {
    return Rule::fromTable(table, states);
  }
  const Rule rule = RuleParts::onHexagons(table, states);
  return RuleParts::spelt(rule, suffix.hasLetters() ? writeWithLetters(rule, suffix) : text);
}

std::optional<std::string> write(const Rule& rule) {
  if (rule.dimensions() != 2 || !(rule.isTotalistic() || isIsotropic(rule.table()))) {
    return std::nullopt;
  }
  if (!rule.isTotalistic()) {
    return writeWithLetters(rule, suffixes.back());
  }
  const Suffix& suffix = *std::find_if(suffixes.rbegin(), suffixes.rend(), [&](const Suffix& each) {
    return each.shape == rule.neighbourhood();
  });
  return writeLists(writeCounts(rule.birth()), writeCounts(rule.survival()), rule.states(), suffix);
}

} // namespace

const Notation lifeLikeNotation{recognises, read, write};

} // namespace petri
