#pragma once

#include "base/budget.h"
#include "petri/universe.h"

namespace petri {

/// For the layers above, whose own memory must fit a universe's limit too.
struct UniverseParts {
  static const std::vector<std::string>& comments(const Universe& universe);
  static const std::shared_ptr<MemoryBudget>& budget(const Universe& universe);
  /// Whether its engine remembers its steps, as HashLife does, and so gains by even, long ones.
  static bool memoises(const Universe& universe);
  static bool hasPastesToCome(const Universe& universe);
  /// As `clone`, but the two share one budget.
  static Universe cloneWithinBudget(const Universe& universe);
  /// From the next start on, the cells leave that many bytes of the limit for something else.
  static void setAside(Universe& universe, std::uint64_t bytes);
};

/// Throws if the monitor has asked for a stop.
inline void requireNotStopped(const Monitor& monitor) {
  if (monitor.isStopped()) {
    throw Error(Subject::Other, "interrupted");
  }
}

/// Throws if it is stopped short.
inline void advanceFully(Universe& universe, const BigInt& generations, const Monitor& monitor) {
  universe.advance(generations, {.stop = monitor.stop});
  requireNotStopped(monitor);
}

} // namespace petri
