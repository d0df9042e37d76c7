#pragma once

#include "petri/pattern.h"

namespace petri {

/// A tree's RLE may be far larger than memory, or than any disk. So the size is estimated first,
/// from that of the first cells. Throws if it is too large.
void requireModestTree(const Pattern& pattern, const Box& box);

} // namespace petri
