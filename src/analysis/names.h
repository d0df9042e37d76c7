#pragma once

#include <map>

#include "analysis/classifier.h"
#include "petri/analysis.h"

namespace petri {

/// The usual name of an object or of a class of soups, or nothing.
std::string commonName(std::string_view apgcode, const Rule& rule);

/// Names the objects that have those codes and counts, the commonest first.
std::vector<Find> findsOf(const std::map<std::string, std::uint64_t>& counts, const Rule& rule);

/// The name of cells that have no apgcode. They may be any of a known pattern's first so many
/// generations, in any orientation.
std::string commonName(ShapeView cells, std::int64_t generations, Classifier& classifier);

inline void sortCommonestFirst(std::vector<Find>& finds) {
  std::stable_sort(finds.begin(), finds.end(),
                   [](const Find& a, const Find& b) { return a.count > b.count; });
}

} // namespace petri
