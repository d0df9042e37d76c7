// W110: a one-dimensional rule, drawn down the plane one row a generation.

#include "rule/neighbourhood.h"
#include "rule/notation.h"

namespace petri {
namespace {

constexpr unsigned rowAboveShift = 6;

Rule::Table tableOf(unsigned number) {
  Rule::Table table;
  for (unsigned index = 0; index < table.size(); ++index) {
    table[index] = (index & centreBit) != 0 || (number >> (index >> rowAboveShift) & 1) != 0;
  }
  return table;
}

bool recognises(std::string_view text, int /*dimensions*/) {
  return text.size() > 1 && text[0] == 'w' && isDigit(text[1]);
}

Rule read(Scanner& in) {
  in.expect("w");
  const auto number = static_cast<unsigned>(in.number("a Wolfram number", 0, 254));
  if (number % 2 != 0) {
    in.failAt(1, "a Wolfram number must be even: an odd one would fill every row at once");
  }
  return Rule::fromTable(tableOf(number));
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
