#pragma once

// What Catagolue counts in a soup, beyond the objects of one that has settled.

#include "analysis/stabiliser.h"

namespace petri {

/// A `yl` code for each thing that grows, and the codes of the other objects, but not of those that
/// the growing things have made. Nothing unless the soup's steady growth can be confirmed now.
std::optional<std::vector<std::string>> codesOfGrowingSoup(Stabiliser& stabiliser,
                                                           Classifier& classifier);

/// Entries such as `methuselah_25k` for a soup in Life whose run ended at that generation. Most
/// have none.
std::vector<std::string> codesOfNotableLife(std::int64_t generation, std::int64_t population,
                                            const std::function<std::int64_t()>& lifespan);

} // namespace petri
