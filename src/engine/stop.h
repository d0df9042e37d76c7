#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>

namespace petri {

/// Reasons for an engine to return before a step is done.
struct Stop {
  using Clock = std::chrono::steady_clock;

  const std::atomic<bool>& asked;
  /// Only an engine that loses no work by returning heeds this.
  Clock::time_point deadline = Clock::time_point::max();

  explicit operator bool() const { return asked.load(std::memory_order_relaxed); }
  /// The same, but with a deadline no more than that many seconds away.
  Stop within(double seconds) const {
    constexpr double never = 1e9;
    if (seconds >= never) {
      return *this;
    }
    const std::chrono::microseconds left(std::llround(seconds * 1e6));
    return {asked, std::min<Clock::time_point>(deadline, Clock::now() + left)};
  }
  bool isOverdue() const { return deadline != Clock::time_point::max() && Clock::now() > deadline; }
};

} // namespace petri
