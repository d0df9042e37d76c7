#pragma once

#include "analysis/gain.h"

namespace petri {

/// What drives a gun or a puffer.
struct Drive {
  std::int64_t period;
  /// How far each of its sources moves in a period, the largest source first.
  std::vector<Point> steps;
  Gain gain;
  /// In how many generations a stream or a source may run into something, and change everything.
  std::optional<std::int64_t> collision;
};

/// For cells whose population has long grown steadily at that lag, in generations. The cells that
/// are not yet objects must each come back, with all around them, three times over, and each lap
/// must add the same objects. It gives up when the work that is left, as `SmallUniverse::step`
/// counts it, runs out.
std::optional<Drive> findDrive(const Shape& cells, std::int64_t lag, Classifier& classifier,
                               std::int64_t& workLeft, const std::atomic<bool>* stop = nullptr);

} // namespace petri
