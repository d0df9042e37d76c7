#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

namespace petri::session {

struct Speed {
  /// Steps a second. With none, as many as the engine can do.
  std::optional<double> rate;
  /// Generations to a step.
  std::int64_t step = 1;

  friend bool operator==(const Speed&, const Speed&) = default;
};

/// Decides how many generations to do and when, from the clock alone. Times are in milliseconds.
class Pacer {
public:
  /// The most work between two looks at the page's requests.
  static constexpr double slice = 20;

  /// With no speed, pauses.
  void setSpeed(const std::optional<Speed>& speed, double now);
  /// For when a generation may have become far dearer.
  void forgetCost() {
    affordable_ = 1;
    quickest_ = HUGE_VAL;
  }
  /// Drops the generations that have fallen due.
  void dropBacklog(double now) { paidUntil_ = now; }
  /// The generations to do now, and the note that they were done.
  std::int64_t due(double now);
  void record(std::int64_t generations, double start, double end);
  /// How long until the next generation is due.
  double wait(double now) const;

  bool isPlaying() const { return speed_ > 0; }
  bool isFlatOut() const { return std::isinf(speed_); }
  /// Whether a display could not show every generation.
  bool skips() const { return speed_ > 240; }
  /// The generations a second reached lately.
  double rate() const { return rate_; }

private:
  /// In generations a second.
  double speed_ = 0;
  double step_ = 1;
  /// The time up to which all that was due has been done.
  double paidUntil_ = 0;
  /// How many generations fit into a slice.
  double affordable_ = 1;
  /// The least time that any step has taken.
  double quickest_ = HUGE_VAL;
  double rate_ = 0;
  double countedSince_ = 0;
  double counted_ = 0;
};

} // namespace petri::session
