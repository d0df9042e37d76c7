// Logic minimisation by recursive decomposition, with don't-cares.
//
// An input that the function does not need is dropped, and one that it meets only in a last gate is
// peeled off. Otherwise the function is split on an input, by Shannon's expansion and by Davio's in
// both polarities, and the shortest result is kept. Negation is free, since it is only noted until
// a gate can take it in.

#include "kernel/formula.h"

#include <bit>
#include <optional>

namespace petri::kernel {
namespace {

using Cases = Formula::Cases;
using Gate = Formula::Gate;

/// The cases in which each input is true.
constexpr std::array<Cases, Formula::maxInputs> inputCases{0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc,
                                                           0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00,
                                                           0xffff0000ffff0000, 0xffffffff00000000};
/// With more inputs than this, trying every one for a split would take milliseconds.
constexpr int maxInputsTriedInFull = 4;

/// The same cases with one input the other way.
Cases flipped(Cases cases, int input) {
  const int distance = 1 << input;
  return (cases & inputCases[input]) >> distance | (cases & ~inputCases[input]) << distance;
}

/// A function, and a formula for it or for its negation. That of a constant is empty.
struct Term {
  Cases truth = 0;
  Formula formula;
  bool isNegated = false;

  static Term of(int input) {
    Term term{inputCases[input]};
    term.formula.add(Gate::Load, input);
    return term;
  }

  Term operator~() const { return {~truth, formula, !isNegated}; }
};

/// The first's formula and then a gate on the second's value, which may wait in a temporary.
Formula combined(const Formula& first, Gate gate, const Formula& second, int temporary) {
  if (second.size() == 1) {
    Formula formula = first;
    formula.add(gate, second.instructions()[0].operand);
    return formula;
  }
  Formula formula = second;
  formula.add(Gate::Store, temporary);
  for (const auto [step, operand] : first.instructions()) {
    formula.add(step, operand);
  }
  formula.add(gate, temporary);
  return formula;
}

Term both(const Term& a, const Term& b, int temporary) {
  if (a.formula.size() < b.formula.size()) {
    return both(b, a, temporary);
  }
  if (b.formula.size() == 0) {
    return b.truth != 0 ? a : b;
  }
  const Gate withPlain = a.isNegated ? Gate::NotAnd : Gate::And;
  const Gate withNegated = a.isNegated ? Gate::Or : Gate::AndNot;
  return {a.truth & b.truth,
          combined(a.formula, b.isNegated ? withNegated : withPlain, b.formula, temporary),
          a.isNegated && b.isNegated};
}

Term either(const Term& a, const Term& b, int temporary) { return ~both(~a, ~b, temporary); }

Term onlyOne(const Term& a, const Term& b, int temporary) {
  if (a.formula.size() < b.formula.size()) {
    return onlyOne(b, a, temporary);
  }
  if (b.formula.size() == 0) {
    return b.truth != 0 ? ~a : a;
  }
  return {a.truth ^ b.truth, combined(a.formula, Gate::Xor, b.formula, temporary),
          a.isNegated != b.isNegated};
}

/// What is asked of a function of some of the inputs, which have a bit each in `inputs`.
class Goal {
public:
  Goal(Cases on, Cases off, unsigned inputs) : on_(on), off_(off), inputs_(inputs) {}

  Term solved() const {
    if (on_ == 0 || off_ == 0) {
      return on_ == 0 ? Term() : ~Term();
    }
    for (int input = highest(); input >= 0; --input) {
      if (has(input) && (on_ & flipped(off_, input)) == 0) {
        return solvedWithout(input, on_, off_);
      }
    }
    for (int input = highest(); input >= 0; --input) {
      if (const std::optional<Term> term = has(input) ? peeled(input) : std::nullopt) {
        return *term;
      }
    }
    Term best = split(highest());
    for (int input = 0; input < highest(); ++input) {
      if (has(input) && (input == 0 || std::popcount(inputs_) <= maxInputsTriedInFull)) {
        keepShorter(best, split(input));
      }
    }
    return best;
  }

private:
  int highest() const { return static_cast<int>(std::bit_width(inputs_)) - 1; }
  bool has(int input) const { return (inputs_ >> input & 1) != 0; }
  /// Goals within this one have fewer inputs, and so other temporaries.
  int temporary() const { return Formula::maxInputs + std::popcount(inputs_) - 1; }

  static void keepShorter(Term& best, const Term& other) {
    best = other.formula.size() < best.formula.size() ? other : best;
  }

  Term solvedWithout(int input, Cases on, Cases off) const {
    return Goal(on | flipped(on, input), off | flipped(off, input), inputs_ & ~(1U << input))
        .solved();
  }

  /// True in the cases of `on` and false in those of `off` where the literal is true, and false
  /// wherever it is not.
  Term within(const Term& literal, int input, Cases on, Cases off) const {
    return both(solvedWithout(input, on & literal.truth, off & literal.truth), literal,
                temporary());
  }

  std::optional<Term> peeled(int input) const {
    const Term plain = Term::of(input);
    for (const Term& literal : {plain, ~plain}) {
      if ((on_ & ~literal.truth) == 0) {
        return within(literal, input, on_, off_);
      }
      if ((off_ & ~literal.truth) == 0) {
        return ~within(literal, input, off_, on_);
      }
    }
    const Cases swapped = (on_ | off_) & plain.truth;
    if (((on_ ^ swapped) & flipped(off_ ^ swapped, input)) == 0) {
      return onlyOne(solvedWithout(input, on_ ^ swapped, off_ ^ swapped), plain, temporary());
    }
    return std::nullopt;
  }

  /// Mends a term that is right wherever the literal is false.
  Term mended(const Term& term, const Term& literal, int input) const {
    const Cases missing = on_ & ~term.truth;
    const Cases extra = off_ & term.truth;
    if (extra == 0) {
      return either(term, within(literal, input, missing, off_), temporary());
    }
    if (missing == 0) {
      return both(term, ~within(literal, input, extra, on_), temporary());
    }
    const Cases wrong = missing | extra;
    return onlyOne(term, within(literal, input, wrong, (on_ | off_) & ~wrong), temporary());
  }

  Term split(int input) const {
    const Term literal = Term::of(input);
    const Term ifSet = solvedWithout(input, on_ & literal.truth, off_ & literal.truth);
    const Term ifClear = solvedWithout(input, on_ & ~literal.truth, off_ & ~literal.truth);
    Term best = mended(ifClear, literal, input);
    keepShorter(best, mended(ifSet, ~literal, input));
    if (ifSet.formula.size() + ifClear.formula.size() < best.formula.size()) {
      keepShorter(best, either(both(ifSet, literal, temporary()),
                               both(ifClear, ~literal, temporary()), temporary()));
    }
    return best;
  }

  Cases on_;
  Cases off_;
  unsigned inputs_;
};

} // namespace

Formula Formula::minimised(Cases on, Cases off) {
  Term term = Goal(on, off, (1U << maxInputs) - 1).solved();
  if (term.formula.size() == 0) {
    term.formula.add(Gate::Load, 0);
    term.formula.add(Gate::Xor, 0);
  }
  if (term.isNegated) {
    term.formula.add(Gate::Not, 0);
  }
  return term.formula;
}

} // namespace petri::kernel
