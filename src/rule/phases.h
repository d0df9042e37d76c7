#pragma once

// Rules that depend on time. Such a rule is a cycle of *phases*, each of which does not, and takes
// a generation in its turn. Margolus rules, alternating rules and B0 are all made so.

#include "petri/bigint.h"
#include "petri/grid.h"
#include "petri/rule.h"

namespace petri {

struct Alternation {
  /// The first takes generation 0 to 1.
  std::vector<Rule> phases;
};

/// Every rule's number of phases divides this.
inline constexpr int maxPhases = 6;

/// Just the rule itself, if it does not depend on time.
std::span<const Rule> phasesOf(const Rule& rule);
std::span<const Rule> phasesOf(Rule&& rule) = delete;
/// The phase that takes a generation to the next.
const Rule& phaseOf(const Rule& rule, std::int64_t generation);
/// The least generation, from 0, at which every rule is in the same phase as at this one.
int phaseAt(const BigInt& generation);

/// The rule as it acts on the cells that are stored. On an endless grid B0 would fill all space, so
/// there it follows Golly: a generation with a live background is stored inverted. Throws if that
/// does not serve.
Rule storedRule(const Rule& rule, const Grid& grid);
/// Only generations that are a multiple of this apart can be compared.
int strideOf(const Rule& rule, const Grid& grid);

/// The rule that takes generation -g to 1 - g as this one takes g back to g - 1, if there is one.
std::optional<Rule> reversed(const Rule& rule);

} // namespace petri
