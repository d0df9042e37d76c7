#pragma once

#include <functional>

#include "base/bits.h"
#include "kernel/kernel.h"
#include "petri/pattern.h"

namespace petri {

/// A new key from an old one and a value: the number that SplitMix64 gives after that many others.
constexpr std::uint64_t absorb(std::uint64_t key, std::uint64_t value) {
  std::uint64_t word = key + (value + 1) * kernel::goldenGamma;
  word = (word ^ word >> 30) * kernel::mixFactors[0];
  word = (word ^ word >> 27) * kernel::mixFactors[1];
  return word ^ word >> 31;
}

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
