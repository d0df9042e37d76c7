// `B13/S012345678|B/S15`: two rules that take turns.

#include "rule/notation.h"

namespace petri {
namespace {

bool recognises(std::string_view text, int /*dimensions*/) { return text.find('|') != text.npos; }

/// Rules that the same engines run, and on the same cells.
auto kindOf(const Rule& rule) {
  const Rule::Family family = rule.family();
  return std::tuple(family == Rule::Family::Parity ? Rule::Family::Near : family, latticeOf(rule),
                    rule.dimensions(), rule.states(), phasesOf(rule).size() <= 2);
}

Rule read(Scanner& in) {
  const auto [first, second] = splitOnce(takeRest(in), '|');
  if (const std::size_t bar = second.find('|'); bar != second.npos) {
    in.failAt(first.size() + 1 + bar, "only two rules can take turns");
  }
  const Rule left = Rule::parse(first);
  const Rule right = Rule::parse(second);
  if (kindOf(left) != kindOf(right) || phasesOf(left).size() > 2) {
    in.failAt(first.size(), "rules that take turns must be of one family, and have as many states");
  }
  // LifeViewer, whose notation this is, begins with the second if they are spelt with a range.
  const bool isSwapped = left.text().starts_with('R') && isDigit(left.text()[1]);
  const Alternation turns{
      {phaseOf(isSwapped ? right : left, 0), phaseOf(isSwapped ? left : right, 1)}};
  return RuleParts::spelt(RuleParts::of(turns), left.text() + "|" + right.text());
}

} // namespace

const Notation alternatingNotation{recognises, read, nullptr};

} // namespace petri
