#pragma once

#include <atomic>
#include <chrono>

namespace petri {

/// Reasons for an engine to return before a step is done.
struct Stop {
  using Clock = std::chrono::steady_clock;

  const std::atomic<bool>& asked;
  /// Only an engine that loses no work by returning heeds this.
  Clock::time_point deadline = Clock::time_point::max();

  explicit operator bool() const { return asked.load(std::memory_order_relaxed); }
  bool isOverdue() const { return deadline != Clock::time_point::max() && Clock::now() > deadline; }
};

} // namespace petri
