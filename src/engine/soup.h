#pragma once

#include <functional>

#include "base/bits.h"
#include "kernel/kernel.h"
#include "petri/pattern.h"

namespace petri {

/// `length` random cells from `first` rightwards, as the bits from `firstBit` on.
struct SoupStretch {
  Point first;
  std::int64_t length;
  const std::uint8_t* bits;
  std::int64_t firstBit;

  bool isAlive(std::int64_t index) const { return bitAt(bits, firstBit + index); }
};

/// Makes the part of a soup that lies in a box, in reading order. `bits` may be read 16 bytes past
/// a stretch's end.
void pourSoup(const Soup& soup, const Box& box, const kernel::Routines& routines,
              const std::function<void(const SoupStretch&)>& receive);

} // namespace petri
