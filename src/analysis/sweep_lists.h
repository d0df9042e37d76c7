#pragma once

// The lists of values that a sweep takes. Each text may have several items, with commas.

#include "rule/notation.h"

namespace petri {

inline constexpr std::uint64_t maxRuns = 1 << 22;
/// The pairs of a rule and a size.
inline constexpr std::size_t maxSpaces = 100'000;
[[noreturn]] void refuseManyRuns();

std::vector<std::string_view> itemsIn(const std::vector<std::string>& lists);
/// An item may be a range, `FIRST:LAST:STEP`. `what` names it in an error.
std::vector<double> chancesIn(const std::vector<std::string>& lists, const char* what);
/// Such as `Life,3D4,5/5`.
std::vector<std::string> listedRules(const std::vector<std::string>& texts,
                                     const RuleFinder& findRule = {});

} // namespace petri
