// MAP and a rule's whole table in base64, for rules with no symmetry.

#include <fmt/format.h>

#include "base/arithmetic.h"
#include "rule/neighbourhood.h"
#include "rule/notation.h"

namespace petri {
namespace {

constexpr std::string_view base64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::size_t digitsFor(Neighbourhood shape) {
  return static_cast<std::size_t>(ceilDiv(std::int64_t{2} << Offsets(shape, 2).count, 6));
}

/// The entry of the MAP string that holds the outcome for a table index.
unsigned entryOf(unsigned index, Neighbourhood shape, int states) {
  if (shape == Neighbourhood::Hexagonal && states == 2) {
    // Golly reads two-state hexagonal maps with the bottom row's cells first.
    return (index & 0b011) << 5 | (index >> 3 & 0b111) << 2 | index >> 7;
  }
  const unsigned mask = tableMask(shape) | centreBit;
  unsigned entry = 0;
  for (int bit = 8; bit >= 0; --bit) {
    entry = (mask >> bit & 1) != 0 ? entry << 1 | (index >> bit & 1) : entry;
  }
  return entry;
}

/// A slash is also a base64 digit, so only the length tells where the table ends.
Neighbourhood shapeByLength(const Scanner& in) {
  const std::string_view rest = in.rest();
  for (const auto shape :
       {Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann}) {
    const std::size_t digits = digitsFor(shape);
    const std::size_t longestTail = std::string_view("==/G256").size();
    if (rest.size() == digits || (rest.size() > digits && rest.size() <= digits + longestTail &&
                                  (rest[digits] == '=' || rest[digits] == '/'))) {
      return shape;
    }
  }
  in.fail(fmt::format("a MAP rule has 86, 22 or 6 base64 characters, not {}", rest.size()));
}

bool recognises(std::string_view text, int /*dimensions*/) { return text.starts_with("map"); }

Rule read(Scanner& in) {
  in.expect("map");
  const Neighbourhood shape = shapeByLength(in);
  std::vector<std::size_t> digits(digitsFor(shape));
  for (std::size_t& digit : digits) {
    digit = base64.find(in.rest()[0]);
    if (digit == std::string_view::npos) {
      in.failExpecting("a base64 character");
    }
    in.take();
  }
  in.accept("==");
  const int states = in.accept("/g") || in.accept("/c") || in.accept("/") ? readStates(in) : 2;
  Rule::Table table;
  for (unsigned index = 0; index < table.size(); ++index) {
    const unsigned entry = entryOf(index, shape, states);
    table[index] = (digits[entry / 6] >> (5 - entry % 6) & 1) != 0;
  }
  return Rule::fromTable(table, states);
}

std::optional<std::string> write(const Rule& rule) {
  if (rule.dimensions() != 2) {
    return std::nullopt;
  }
  std::vector<std::size_t> digits(digitsFor(rule.neighbourhood()));
  for (unsigned index = 0; index < rule.table().size(); ++index) {
    const unsigned entry = entryOf(index, rule.neighbourhood(), rule.states());
    digits[entry / 6] |= rule.table()[index] ? 32U >> entry % 6 : 0;
  }
  std::string text = "MAP";
  for (const std::size_t digit : digits) {
    text += base64[digit];
  }
  return rule.states() == 2 ? text : fmt::format("{}/{}", text, rule.states());
}

} // namespace

const Notation mapNotation{recognises, read, write};

} // namespace petri
