#include "search/formula.h"

#include <algorithm>
#include <set>

namespace petri::sat {
namespace {

/// Drops what is false or repeated, and says whether the disjunction is true whatever is chosen.
bool reducesToTrue(std::vector<Literal>& literals) {
  std::erase(literals, no);
  std::sort(literals.begin(), literals.end());
  literals.erase(std::unique(literals.begin(), literals.end()), literals.end());
  return std::any_of(literals.begin(), literals.end(), [&](Literal literal) {
    return literal == yes || std::binary_search(literals.begin(), literals.end(), -literal);
  });
}

} // namespace

void Formula::require(std::vector<Literal> clause) {
  if (!reducesToTrue(clause)) {
    clauses_.insert(clauses_.end(), clause.begin(), clause.end());
    clauses_.push_back(0);
  }
}

void Formula::requireOrder(std::span<const std::pair<Literal, Literal>> pairs) {
  std::set<std::pair<Literal, Literal>> compared;
  Literal areEqual = yes;
  for (const auto& [a, b] : pairs) {
    if (a != b && compared.insert(std::minmax(a, b)).second) {
      const Literal areStillEqual = fresh();
      require({-areEqual, a, -b});
      require({-areEqual, a, areStillEqual});
      require({-areEqual, -b, areStillEqual});
      areEqual = areStillEqual;
    }
  }
}

Literal Formula::anyOf(std::vector<Literal> literals) {
  if (reducesToTrue(literals)) {
    return yes;
  }
  if (literals.size() <= 1) {
    return literals.empty() ? no : literals[0];
  }
  Literal& any = disjunctions_[literals];
  if (any == 0) {
    any = fresh();
    for (const Literal literal : literals) {
      require({-literal, any});
    }
    literals.push_back(-any);
    require(std::move(literals));
  }
  return any;
}

Literal Formula::differing(Literal a, Literal b) {
  if (a == b) {
    return no;
  }
  const Literal differs = fresh();
  require({-differs, a, b});
  require({-differs, -a, -b});
  return differs;
}

Unary Formula::sum(const Unary& a, const Unary& b, std::size_t cap) {
  if (a.empty() || b.empty()) {
    return a.empty() ? b : a;
  }
  Unary& total = sums_[{std::min(a, b), std::max(a, b), cap}];
  if (!total.empty()) {
    return total;
  }
  total.resize(std::min(a.size() + b.size(), cap));
  std::generate(total.begin(), total.end(), [&] { return fresh(); });
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size() && i + j <= total.size(); ++j) {
      require({-atLeast(a, i), -atLeast(b, j), atLeast(total, i + j)});
      require({atLeast(a, i + 1), atLeast(b, j + 1), -atLeast(total, i + j + 1)});
    }
  }
  return total;
}

Unary Formula::count(std::span<const Literal> literals, std::size_t cap) {
  if (literals.size() <= 1) {
    return literals.empty() || literals[0] == no ? Unary{} : Unary{literals[0]};
  }
  const std::size_t half = literals.size() / 2;
  const Unary first = count(literals.first(half), cap);
  return sum(first, count(literals.subspan(half), cap), cap);
}

} // namespace petri::sat
