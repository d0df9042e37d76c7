#pragma once

#include <chrono>
#include <string>

#include "petri/petri.h"

namespace petri::cli {

using Clock = std::chrono::steady_clock;

inline double secondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// What a run has come to. `generations` and `seconds` are those spent stepping.
struct RunStats {
  BigInt generations;
  double seconds = 0;
  /// Whether a cycle has been looked for, and what was found.
  bool hasSoughtCycle = false;
  std::optional<Settling> settling;
};

/// `(-1, 0) to (1, 2)`.
std::string boundsText(const Bounds& bounds, int dimensions);

std::string jsonReport(const Universe& universe, const RunStats& stats);
/// One line, for `--every`.
std::string briefReport(const Universe& universe);
std::string fullReport(const Universe& universe, const RunStats& stats);

/// A line on stderr with the rate and the time left. Only a terminal sees it.
class Progress {
public:
  explicit Progress(BigInt total, const char* unit = "gen")
      : total_(std::move(total)), unit_(unit) {}

  void show(const BigInt& done);
  void erase();
  /// Erases it if stdout, which is about to be written to, is a terminal too.
  void makeWay();

private:
  BigInt total_;
  const char* unit_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_ = start_ + std::chrono::milliseconds(500);
  bool shown_ = false;
};

} // namespace petri::cli
