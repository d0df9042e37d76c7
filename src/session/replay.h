#pragma once

#include "session/timeline.h"

namespace petri::session {

/// Fills the holes in a time line's chart, by running the past again in a universe of its own. It
/// takes a sample for each bin, and then counts every generation if there are few enough.
class Replay {
public:
  /// The generation to count next, up to `last`. Nothing if it is done, or has given up.
  std::optional<BigInt> nextHole(const Timeline& timeline, const BigInt& last) const;
  void work(Timeline& timeline, const BigInt& last, double seconds, std::uint64_t memory);

private:
  std::optional<Universe> universe_;
  /// The processor's time that it may still take.
  double secondsLeft_ = 3;
};

} // namespace petri::session
