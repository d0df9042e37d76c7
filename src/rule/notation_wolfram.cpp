// One-dimensional rules, drawn down the plane one row a generation: Wolfram's `W110`, his
// totalistic `C1599K3R1`, and MCell's `R2,W1D041AC8` and `1DR2,C0,M1,S1,S3,B2`.

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <numeric>

#include "rule/neighbourhood.h"
#include "rule/notation.h"

namespace petri {
namespace {

constexpr unsigned rowAboveShift = 6;
constexpr int maxCodeRange = 4;
constexpr int maxCodeValues = 4;
constexpr int maxCountingRange = 10;

/// From the values within range of a cell, left to right, to the value below it.
using Line = std::function<int(std::span<const int> above)>;

/// If empty space comes alive, each row has a background that cannot be stored. So a cell is in
/// state 0 if it has its row's background, and otherwise its state tells its value and that too.
class Diagram final : public RowTransitions {
public:
  Diagram(int reach, int values, Line line) : values_(values), line_(std::move(line)) {
    range = reach;
    for (int background = 0; std::count(backgrounds_.begin(), backgrounds_.end(), background) == 0;
         background = line_(std::vector<int>(2 * range + 1, background))) {
      backgrounds_.push_back(background);
    }
    states = static_cast<int>(backgrounds_.size()) * (values - 1) + 1;
    tabulate();
  }

  void stepRow(const Window& window, State* to) const override {
    if (!outcomes_.empty()) {
      stepByTable(window, to);
      return;
    }
    std::copy_n(window.cells, window.length, to);
    const State* const above = window.at({-range, -1});
    const int width = 2 * range + 1;
    int occupied = width - 1 - static_cast<int>(std::count(above, above + width - 1, 0));
    for (int x = 0; x < window.length; ++x) {
      occupied += above[x + width - 1] != 0 ? 1 : 0;
      if (to[x] == 0 && occupied > 0) {
        to[x] = stateBelow({above + x, static_cast<std::size_t>(width)});
      }
      occupied -= above[x] != 0 ? 1 : 0;
    }
  }

  std::vector<Point> farNeighbours() const override {
    std::vector<Point> offsets;
    for (int x = -range; x <= range; ++x) {
      offsets.push_back({x, -1});
    }
    return offsets;
  }

private:
  /// Where the states above a cell fit in a byte, as the digits of one number.
  void tabulate() {
    const double count = std::pow(states, 2 * range + 1);
    std::vector<State> above(2 * range + 1);
    for (int index = 0; count <= Rule::maxStates && index < count; ++index) {
      for (int x = 2 * range, rest = index; x >= 0; --x, rest /= states) {
        above[x] = rest % states;
      }
      outcomes_.push_back(index == 0 ? 0 : stateBelow(above));
    }
  }

  void stepByTable(const Window& window, State* to) const {
    const int length = window.length;
    const auto base = static_cast<State>(states);
    std::array<State, maxLength> indices{};
    for (int side = -range; side <= range; ++side) {
      const State* const above = window.at({side, -1});
      for (int x = 0; x < length; ++x) {
        indices[x] = indices[x] * base + above[x];
      }
    }
    window.lookUp(outcomes_, indices.data(), indices.data(), length);
    const State* const own = window.cells;
    for (int x = 0; x < length; ++x) {
      to[x] = own[x] | (indices[x] & (own[x] == 0 ? 0xff : 0));
    }
  }

  /// Some of the cells are not 0. If they disagree about their background, nothing comes of them.
  State stateBelow(std::span<const State> above) const {
    const int kinds = values_ - 1;
    const int index = (*std::max_element(above.begin(), above.end()) - 1) / kinds;
    const int background = backgrounds_[index];
    std::array<int, 2 * maxCountingRange + 1> values{};
    const std::span<int> row(values.data(), above.size());
    std::fill(row.begin(), row.end(), background);
    const int nextBackground = line_(row);
    for (std::size_t x = 0; x < above.size(); ++x) {
      if (above[x] != 0 && (above[x] - 1) / kinds != index) {
        return 0;
      }
      const int rank = (above[x] - 1) % kinds;
      row[x] = above[x] == 0 ? background : rank + (rank >= background ? 1 : 0);
    }
    const int value = line_(row);
    const auto nextIndex =
        std::find(backgrounds_.begin(), backgrounds_.end(), nextBackground) - backgrounds_.begin();
    return value == nextBackground ? 0
                                   : nextIndex * kinds + value + (value < nextBackground ? 1 : 0);
  }

  int values_;
  Line line_;
  /// Those that rows can have, from 0 onwards.
  std::vector<int> backgrounds_;
  std::vector<State> outcomes_;
};

Rule diagramOf(const Scanner& in, const std::string& name, int range, int values, Line line) {
  const auto rule = std::make_shared<Diagram>(range, values, std::move(line));
  if (rule->states > Rule::maxStates) {
    in.failAt(0, "its values and backgrounds together would take more than 256 states");
  }
  rule->name = name;
  return RuleParts::of(rule);
}

/// The outcome for each row of bits, whose leftmost is its highest.
Line binaryLine(std::vector<bool> outcomes) {
  return [outcomes = std::move(outcomes)](std::span<const int> above) {
    const auto append = [](int bits, int bit) { return 2 * bits + bit; };
    return outcomes[std::accumulate(above.begin(), above.end(), 0, append)] ? 1 : 0;
  };
}

Rule::Table tableOf(unsigned number) {
  Rule::Table table;
  for (unsigned index = 0; index < table.size(); ++index) {
    table[index] = (index & centreBit) != 0 || (number >> (index >> rowAboveShift) & 1) != 0;
  }
  return table;
}

Rule elementary(const Scanner& in, unsigned number) {
  if (number % 2 == 0) {
    return Rule::fromTable(tableOf(number));
  }
  std::vector<bool> outcomes(8);
  for (unsigned above = 0; above < outcomes.size(); ++above) {
    outcomes[above] = (number >> above & 1) != 0;
  }
  return diagramOf(in, fmt::format("W{}", number), 1, 2, binaryLine(outcomes));
}

Rule readTotalistic(Scanner& in) {
  const std::int64_t code = in.number("the code", 0, std::numeric_limits<std::int64_t>::max());
  in.expect("k");
  const auto values = static_cast<int>(in.number("the number of states", 2, maxCodeValues));
  in.expect("r");
  const auto range = static_cast<int>(in.number("the range", 1, maxCodeRange));
  std::vector<int> outcomes((2 * range + 1) * (values - 1) + 1);
  std::int64_t rest = code;
  for (int& outcome : outcomes) {
    outcome = static_cast<int>(rest % values);
    rest /= values;
  }
  if (rest != 0) {
    in.failAt(1, fmt::format("the code must be below {}^{}", values, outcomes.size()));
  }
  return diagramOf(in, fmt::format("C{}K{}R{}", code, values, range), range, values,
                   [outcomes](std::span<const int> above) {
                     return outcomes[std::accumulate(above.begin(), above.end(), 0)];
                   });
}

Rule readHexadecimal(Scanner& in) {
  const auto range = static_cast<int>(in.number("the range", 1, maxCodeRange));
  in.expect(",w");
  const std::size_t start = in.position();
  const std::string digits = hexDigitsOf(in);
  std::vector<bool> outcomes(std::size_t{2} << 2 * range);
  if (digits.empty() || 4 * digits.size() > outcomes.size()) {
    in.failAt(start,
              fmt::format("the code has from 1 to {} hexadecimal digits", outcomes.size() / 4));
  }
  unsigned number = 0;
  for (std::size_t bit = 0; bit < 4 * digits.size(); ++bit) {
    outcomes[bit] = (hexValueOf(digits[digits.size() - 1 - bit / 4]) >> bit % 4 & 1) != 0;
    number |= bit < 8 && outcomes[bit] ? 1U << bit : 0;
  }
  return range == 1
             ? elementary(in, number)
             : diagramOf(in, fmt::format("R{},W{}", range, digits), range, 2, binaryLine(outcomes));
}

/// Generations in one dimension.
Rule readCounting(Scanner& in) {
  const auto range = static_cast<int>(in.number("the range", 1, maxCountingRange));
  in.expect(",c");
  const int values = readStatesOrZero(in);
  in.expect(",m");
  const bool countsItself = in.number("M", 0, 1) != 0;
  std::string name = fmt::format("1DR{},C{},M{}", range, values, countsItself ? 1 : 0);
  std::array<std::bitset<2 * maxCountingRange + 2>, 2> living;
  while (in.accept(",")) {
    const bool survives = in.accept("s");
    if (!survives) {
      in.expect("b");
    }
    const std::int64_t count = in.number("a count", 0, 2 * maxCountingRange + 1);
    living[survives ? 1 : 0].set(count);
    name += fmt::format(",{}{}", survives ? 'S' : 'B', count);
  }
  return diagramOf(in, name, range, values, [=](std::span<const int> above) {
    const int own = above[range];
    const auto count =
        std::count(above.begin(), above.end(), 1) - (own == 1 && !countsItself ? 1 : 0);
    if (own <= 1 && living[own][count]) {
      return 1;
    }
    return own > 0 ? (own + 1) % values : 0;
  });
}

bool recognises(std::string_view text, int /*dimensions*/) {
  const bool isNumbered = text.size() > 1 && isDigit(text[1]);
  const std::string_view rest =
      text.substr(std::min(text.find_first_not_of("0123456789", 1), text.size()));
  return text.starts_with("1dr") ||
         (isNumbered && (text[0] == 'w' || (text[0] == 'c' && rest.starts_with('k')) ||
                         (text[0] == 'r' && rest.starts_with(",w"))));
}

Rule read(Scanner& in) {
  if (in.accept("1dr")) {
    return readCounting(in);
  }
  if (in.accept("c")) {
    return readTotalistic(in);
  }
  if (in.accept("r")) {
    return readHexadecimal(in);
  }
  in.expect("w");
  return elementary(in, static_cast<unsigned>(in.number("a Wolfram number", 0, 255)));
}

std::optional<std::string> write(const Rule& rule) {
  unsigned number = 0;
  for (unsigned above = 1; above < 8; ++above) {
    number |= rule.table()[above << rowAboveShift] ? 1U << above : 0;
  }
  if (rule.states() != 2 || rule.table() != tableOf(number)) {
    return std::nullopt;
  }
  return "W" + std::to_string(number);
}

} // namespace

const Notation wolframNotation{recognises, read, write};

} // namespace petri
