#pragma once

#include <cstdint>

namespace petri {

/// While one lives, the nth allocation of any thread fails, and if it `persists` so do all after.
class FailingAllocation {
public:
  FailingAllocation(std::int64_t n, bool persists);
  FailingAllocation(const FailingAllocation&) = delete;
  FailingAllocation& operator=(const FailingAllocation&) = delete;
  ~FailingAllocation();

  /// Whether the last one came to its nth.
  static bool hasFailed();
};

} // namespace petri
