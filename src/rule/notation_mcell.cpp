// The families of Mirek Wójtowicz's MCell, in its own spellings. Those that are rules of another
// notation here are given as that.

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "rule/neighbourhood.h"
#include "rule/notation.h"

namespace petri {
namespace {

constexpr int maxWeight = 999;
constexpr int maxCyclicRange = 10;
constexpr int countsPerState = 10;

bool isRulesTable(std::string_view text) {
  constexpr int commasOfEvans = 4;
  return (text.starts_with("1,") || text.starts_with("2,")) &&
         text.find_first_not_of("0123456789,") == text.npos &&
         std::count(text.begin(), text.end(), ',') > commasOfEvans;
}

bool isNeumannBinary(std::string_view text) {
  constexpr std::size_t minLength = 1 + 32;
  return text.size() >= minLength && text[0] >= '2' && text.find_first_not_of("01234") == text.npos;
}

bool isGeneralBinary(std::string_view text) {
  return text.size() > 1 && text[0] == 'c' && isDigit(text[1]) && text.find(",n") != text.npos;
}

bool isCyclic(std::string_view text) {
  return text.size() > 1 && text[0] == 'r' && isDigit(text[1]) && text.find("/t") != text.npos;
}

/// `NW1,NN2,...,HI0,RS2,RB3`. A sum below 0 counts as 0.
Rule readWeightedLife(Scanner& in) {
  WideRule rule;
  for (const char* place : {"nw", ",nn", ",ne", ",ww", ",me", ",ee", ",sw", ",ss", ",se"}) {
    in.expect(place);
    const int sign = in.accept("-") ? -1 : 1;
    rule.weights.push_back(static_cast<std::int16_t>(sign * in.number("a weight", 0, maxWeight)));
  }
  rule.states = in.accept(",hi") ? readStatesOrZero(in) : 2;
  while (in.accept(",r")) {
    const bool survives = in.accept("s");
    if (!survives) {
      in.expect("b");
    }
    const std::int64_t sum = in.number("a sum", 0, std::int64_t{9} * maxWeight);
    (survives ? rule.survival : rule.birth)
        .push_back({sum == 0 ? rule.possibleCounts().min : sum, sum});
  }
  return simplest(std::move(rule));
}

std::vector<std::int64_t> readNumbers(Scanner& in, std::string_view what, std::int64_t max) {
  std::vector<std::int64_t> numbers;
  while (isDigit(in.peek())) {
    numbers.push_back(in.number(what, 0, max));
    in.accept(";");
  }
  return numbers;
}

/// `WeightedGen,C4,SW0;2;0;1,PW1;1;1;1;1;1;1;1,RS6;7,RB4`
Rule readWeightedGenerations(Scanner& in) {
  const int states = readStatesOrZero(in);
  in.expect(",sw");
  std::vector<std::int64_t> byState = readNumbers(in, "a state's weight", 15);
  byState.resize(states);
  in.expect(",pw");
  std::vector<std::int64_t> byPlace = readNumbers(in, "a place's weight", 127);
  if (byPlace.size() != 8) {
    in.fail("there must be a weight for each of the 8 neighbours");
  }
  byPlace.insert(byPlace.begin() + Transitions::middle, 0);
  const auto spell = [](const std::vector<std::int64_t>& numbers, const char* form,
                        const char* between) {
    std::vector<std::string> items;
    items.reserve(numbers.size());
    for (const std::int64_t number : numbers) {
      items.push_back(fmt::format(fmt::runtime(form), number));
    }
    return join(items, between);
  };
  const auto readSums = [&](const char* label) {
    in.expect(label);
    return spell(readNumbers(in, "a sum", 1 << 16), "{}", ",");
  };
  const std::string survival = readSums(",rs");
  const bool isLight = *std::max_element(byPlace.begin(), byPlace.end()) < 8;
  return Rule::parse(fmt::format("R1,C{},S{},B{},NW{},{}", states, survival, readSums(",rb"),
                                 spell(byPlace, isLight ? "{:x}" : "{:02x}", ""),
                                 spell(byState, "{:x}", "")));
}

std::bitset<256> readRunsOfOutcomes(Scanner& in, std::size_t count) {
  std::bitset<256> outcomes;
  for (std::size_t done = 0; !in.atEnd() && in.peek() != ',';) {
    const std::int64_t length = isDigit(in.peek()) ? in.number("a run's length", 1, 256) : 1;
    const bool lives = in.accept("b");
    if (!lives) {
      in.expect("a");
    }
    if (done + length > count) {
      in.fail("there are more outcomes than arrangements of neighbours");
    }
    for (const std::size_t end = done + length; done < end; ++done) {
      outcomes[done] = lives;
    }
  }
  return outcomes;
}

/// `C0,NN,S3ba...,B7ab...`: runs of outcomes, by the neighbours as bits from the north clockwise.
Rule readGeneralBinary(Scanner& in) {
  in.expect("c");
  const int states = readStatesOrZero(in);
  const bool isSquare = in.accept(",nm");
  if (!isSquare) {
    in.expect(",nn");
  }
  constexpr std::array<Point, 8> ring{
      {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
  const int step = isSquare ? 1 : 2;
  Rule::Table table;
  for (const unsigned centre : {centreBit, 0U}) {
    in.expect(centre != 0 ? ",s" : ",b");
    const std::bitset<256> outcomes = readRunsOfOutcomes(in, std::size_t{1} << ring.size() / step);
    for (unsigned index = 0; index < table.size(); ++index) {
      unsigned arrangement = 0;
      for (unsigned place = 0; place < ring.size(); place += step) {
        arrangement |= (index & tableBit(ring[place])) != 0 ? 1U << place / step : 0;
      }
      table[index] = (index & centreBit) == centre ? outcomes[arrangement] : table[index];
    }
  }
  return Rule::fromTable(table, states);
}

/// A next state for each state and each count of neighbours that fire.
struct RulesTable final : RowTransitions {
  void stepRow(const Window& window, State* to) const override {
    const int length = window.length;
    std::array<std::uint8_t, maxLength> counts{};
    for (const Point offset : counted) {
      const State* const cells = window.at(offset);
      for (int x = 0; x < length; ++x) {
        counts[x] += static_cast<State>(cells[x] & firingBits) == 1 ? 1 : 0;
      }
    }
    if (table.size() > Rule::maxStates) {
      for (int x = 0; x < length; ++x) {
        to[x] = table[window.cells[x] * countsPerState + counts[x]];
      }
      return;
    }
    const State* const own = window.cells;
    for (int x = 0; x < length; ++x) {
      counts[x] += own[x] * countsPerState;
    }
    window.lookUp(table, counts.data(), to, length);
  }

  std::vector<Point> counted;
  /// A cell fires if these bits of its state are 1.
  State firingBits = 0;
  std::vector<State> table;
};

/// The shape, whether a cell counts itself, whether all odd states fire, and then the table.
Rule readRulesTable(Scanner& in) {
  const auto rule = std::make_shared<RulesTable>();
  rule->name = in.rest();
  rule->shape =
      in.number("the shape", 1, 2) == 1 ? Neighbourhood::Moore : Neighbourhood::VonNeumann;
  rule->counted = Rule::fromCounts({}, {}, 2, rule->shape).neighbours();
  in.expect(",");
  if (in.number("whether a cell counts itself", 0, 1) != 0) {
    rule->counted.emplace_back();
  }
  in.expect(",");
  rule->firingBits = in.number("whether odd states fire", 0, 1) != 0 ? 1 : 0xff;
  while (rule->table.size() < std::size_t{Rule::maxStates} * countsPerState && in.accept(",")) {
    rule->table.push_back(static_cast<State>(in.number("a state", 0, Rule::maxStates - 1)));
  }
  const int rows = static_cast<int>(rule->table.size() + countsPerState - 1) / countsPerState;
  rule->states = std::max({2, rows, *std::max_element(rule->table.begin(), rule->table.end()) + 1});
  rule->table.resize(std::size_t{countsPerState} * rule->states);
  return RuleParts::of(rule);
}

struct NeumannBinary final : Transitions {
  State next(const Block& block) const override {
    std::size_t index = 0;
    for (const Point offset : {Point{}, Point{0, -1}, Point{1}, Point{0, 1}, Point{-1}}) {
      index = index * states + block[indexInBlock(offset)];
    }
    return name[1 + index] - '0';
  }
};

/// The states, and a digit for each state of the cell and of those north, east, south and west.
Rule readNeumannBinary(Scanner& in) {
  const auto rule = std::make_shared<NeumannBinary>();
  rule->name = takeRest(in);
  rule->states = rule->name[0] - '0';
  rule->shape = Neighbourhood::VonNeumann;
  const std::size_t squared = std::size_t{1} * rule->states * rule->states;
  if (const std::size_t needed = squared * squared * rule->states;
      rule->name.size() != 1 + needed) {
    in.failAt(0, fmt::format("a Neumann binary rule of {} states has {} more digits, not {}",
                             rule->states, needed, rule->name.size() - 1));
  }
  const auto high = std::find_if(rule->name.begin() + 1, rule->name.end(),
                                 [&](char digit) { return digit >= rule->name[0]; });
  if (high != rule->name.end()) {
    in.failAt(high - rule->name.begin(), fmt::format("the rule has only {} states", rule->states));
  }
  return RuleParts::of(rule);
}

/// David Griffeath's. A cell goes on to the next state if enough neighbours are in that one.
struct Cyclic final : RowTransitions {
  void stepRow(const Window& window, State* to) const override {
    const int length = window.length;
    const State* const own = window.cells;
    const auto last = static_cast<State>(states - 1);
    std::array<State, maxLength> later;
    std::array<std::int16_t, maxLength> totals;
    for (int x = 0; x < length; ++x) {
      later[x] = own[x] == last ? 0 : own[x] + 1;
      totals[x] = 0;
    }
    // Bytes are twice as quick to count in, for as long as they cannot overflow.
    constexpr std::size_t maxInByte = 255;
    for (std::size_t first = 0; first < offsets.size(); first += maxInByte) {
      std::array<std::uint8_t, maxLength> counts{};
      for (std::size_t at = first; at < std::min(offsets.size(), first + maxInByte); ++at) {
        const State* const cells = window.at(offsets[at]);
        for (int x = 0; x < length; ++x) {
          counts[x] += cells[x] == later[x] ? 1 : 0;
        }
      }
      for (int x = 0; x < length; ++x) {
        totals[x] = static_cast<std::int16_t>(totals[x] + counts[x]);
      }
    }
    const std::int16_t enough = threshold;
    for (int x = 0; x < length; ++x) {
      const State same = own[x];
      const State moved = later[x];
      to[x] = totals[x] >= enough ? moved : same;
    }
  }

  std::vector<Point> farNeighbours() const override { return offsets; }

  std::vector<Point> offsets;
  std::int16_t threshold = 1;
};

/// Evenly round the colour wheel.
std::uint32_t hueOf(int state, int states) {
  std::uint32_t colour = 0;
  for (const int start : {5, 3, 1}) {
    const double sixth = std::fmod(start + 6.0 * state / states, 6);
    colour =
        colour << 8 | std::lround(235 - 175 * std::clamp(std::min(sixth, 4 - sixth), 0.0, 1.0));
  }
  return colour;
}

/// `R1/T3/C3/NM`. With `/GH` it is Greenberg and Hastings' rule, in which only state 0 waits.
Rule readCyclic(Scanner& in) {
  const auto rule = std::make_shared<Cyclic>();
  in.expect("r");
  const int range = rule->range = static_cast<int>(in.number("the range", 1, maxCyclicRange));
  in.expect("/t");
  const std::size_t thresholdPlace = in.position();
  rule->threshold = static_cast<std::int16_t>(in.number("the threshold", 1, maxWeight));
  in.expect("/c");
  rule->states = readStates(in);
  const bool isDiamond = in.accept("/nn");
  if (!isDiamond) {
    in.expect("/nm");
  }
  for (int y = -range; y <= range; ++y) {
    for (int half = isDiamond ? range - std::abs(y) : range, x = -half; x <= half; ++x) {
      rule->offsets.push_back({x, y});
    }
  }
  std::erase(rule->offsets, Point{});
  if (rule->threshold > std::ssize(rule->offsets)) {
    in.failAt(thresholdPlace, fmt::format("a cell has only {} neighbours", rule->offsets.size()));
  }
  const char letter = isDiamond ? 'N' : 'M';
  if (in.accept("/gh")) {
    return Rule::parse(fmt::format("R{},C{},S,B{}-{},N{}", range, rule->states, rule->threshold,
                                   rule->offsets.size(), letter));
  }
  rule->name = fmt::format("R{}/T{}/C{}/N{}", range, rule->threshold, rule->states, letter);
  rule->shape = isDiamond ? Neighbourhood::VonNeumann : Neighbourhood::Moore;
  for (int state = 0; state < rule->states; ++state) {
    rule->colours.emplace_back(hueOf(state, rule->states));
  }
  return RuleParts::of(rule);
}

bool recognises(std::string_view text, int dimensions) {
  const bool isWeightedLife = text.starts_with("nw") && text.find(",nn") != text.npos;
  return dimensions == 2 &&
         (isWeightedLife || text.starts_with("weightedgen,") || isGeneralBinary(text) ||
          isRulesTable(text) || isNeumannBinary(text) || isCyclic(text));
}

Rule read(Scanner& in) {
  if (in.accept("weightedgen,c")) {
    return readWeightedGenerations(in);
  }
  if (isDigit(in.peek())) {
    return isRulesTable(in.rest()) ? readRulesTable(in) : readNeumannBinary(in);
  }
  if (in.peek() == 'r') {
    return readCyclic(in);
  }
  return in.peek() == 'c' ? readGeneralBinary(in) : readWeightedLife(in);
}

} // namespace

const Notation mcellNotation{recognises, read, nullptr};

} // namespace petri
