#pragma once

#include <map>
#include <span>
#include <utility>
#include <vector>

namespace petri::sat {

/// A variable's number, or minus that for its negation, as in DIMACS.
using Literal = int;
inline constexpr Literal yes = 1;
inline constexpr Literal no = -yes;

/// A count in unary: its literals say that it is at least 1, at least 2 and so on.
using Unary = std::vector<Literal>;

/// Of a count that was not capped below that.
inline Literal atLeast(const Unary& count, std::size_t least) {
  return least == 0 ? yes : least <= count.size() ? count[least - 1] : no;
}

/// Clauses, and gates that are made of them. Constants are folded, and `anyOf` and `sum` reuse a
/// gate that was made before.
class Formula {
public:
  Literal fresh() { return ++variables_; }
  int variables() const { return variables_; }

  /// That one of them is true.
  void require(std::vector<Literal> clause);
  /// Lexicographic order: the pairs' first literals, read as a word, are at least their second
  /// ones.
  void requireOrder(std::span<const std::pair<Literal, Literal>> pairs);
  Literal anyOf(std::vector<Literal> literals);
  /// A literal that can be true only if they differ.
  Literal differing(Literal a, Literal b);
  /// One node of Bailleux and Boufkhad's totalizer. Any count above `cap` is taken as that.
  Unary sum(const Unary& a, const Unary& b, std::size_t cap);
  Unary count(std::span<const Literal> literals, std::size_t cap);

  /// The clauses since the last call, each ended by 0.
  std::vector<Literal> takeClauses() { return std::exchange(clauses_, {}); }

private:
  int variables_ = yes;
  std::vector<Literal> clauses_{yes, 0};
  std::map<std::vector<Literal>, Literal> disjunctions_;
  std::map<std::tuple<Unary, Unary, std::size_t>, Unary> sums_;
};

} // namespace petri::sat
