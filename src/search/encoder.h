#pragma once

// A rule as clauses, in either of two ways.
//
// *Implicants* serve any 2D rule, and need no further variables: they are a small cover of its
// table by prime implicants. *Sums* serve any totalistic rule. They count the cells along one axis
// after another, and pair each even row or layer with the next, so that cells side by side share
// most of their sums.

#include <functional>
#include <set>

#include "petri/rule.h"
#include "search/formula.h"

namespace petri::sat {

enum class Encoding { Implicants, Sums };

class Encoder {
public:
  using Cells = std::function<Literal(Point)>;

  Encoder(const Rule& rule, Encoding encoding, Formula& formula);

  /// That `lives` is what the rule makes of the cell at that place, were none of them dying.
  void requireOutcome(const Cells& cells, Point place, Literal lives);

private:
  /// The blocks whose bits under the mask are these, as in `Rule::Table`, all have this outcome.
  struct Implicant {
    unsigned mask;
    unsigned bits;
    bool lives;
  };

  static std::vector<Implicant> primesOf(const Rule::Table& table);
  static std::vector<Implicant> coverOf(const Rule::Table& table);
  Unary sumOf(const Cells& cells, std::span<const Point> places, int axis);
  void requireByCount(const Unary& count, Literal own, Literal lives);

  Formula& formula_;
  bool isTotalistic_;
  /// In reading order, with the cell itself.
  std::vector<Point> offsets_;
  std::vector<Implicant> cover_;
  /// For a dead cell and a live one, the outcome of each count of those, up to the last that
  /// matters.
  std::array<std::vector<bool>, 2> outcomes_;
  /// Under a symmetry, many cells ask for the same clauses.
  std::set<std::vector<Literal>> done_;
};

} // namespace petri::sat
