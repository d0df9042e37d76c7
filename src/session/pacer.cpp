#include "session/pacer.h"

#include <algorithm>
#include <cmath>

namespace petri::session {
namespace {

constexpr double second = 1000;
/// Generations that fell due longer ago than this are given up, not raced through.
constexpr double maxDebt = 250;
/// A browser's clock may be this coarse.
constexpr double clockTick = 0.05;
constexpr double stepPerQuickest = 8;
constexpr double maxStep = 1000;
constexpr double rateInterval = 900;

} // namespace

void Pacer::setSpeed(const std::optional<Speed>& speed, double now) {
  step_ = speed ? static_cast<double>(std::max<std::int64_t>(speed->step, 1)) : 1;
  speed_ = speed ? speed->rate.value_or(HUGE_VAL) * step_ : 0;
  paidUntil_ = countedSince_ = now;
  rate_ = counted_ = 0;
}

std::int64_t Pacer::due(double now) {
  if (!isPlaying() || isFlatOut()) {
    return isPlaying() ? std::llround(affordable_) : 0;
  }
  paidUntil_ = std::max(paidUntil_, now - std::max(maxDebt, 1.5 * second * step_ / speed_));
  const double owed = std::floor((now - paidUntil_) * speed_ / second);
  if (step_ > 1) {
    return owed >= step_ ? std::llround(step_) : 0;
  }
  return std::llround(std::min(owed, affordable_));
}

void Pacer::record(std::int64_t generations, double start, double end) {
  const auto count = static_cast<double>(generations);
  paidUntil_ += count * second / speed_;
  // In HashLife one generation of a giant may take many slices, and thousands little longer. So
  // flat out, a step may take a few times what the quickest one did.
  quickest_ = std::min(quickest_, end - start);
  const double allowed =
      isFlatOut() ? std::clamp(stepPerQuickest * quickest_, slice, maxStep) : slice;
  // Slow start, as in TCP, since one cheap step says little about the next.
  const double fitting = count * allowed / std::max(end - start, clockTick);
  const double max = std::clamp(std::min(fitting, 4 * affordable_), 1.0, 0x1p40);
  // A power of two is one step for HashLife, and whole passes for the other engines.
  affordable_ = std::exp2(std::floor(std::log2(max)));
  counted_ += count;
  if (end - countedSince_ >= rateInterval) {
    rate_ = counted_ * second / (end - countedSince_);
    countedSince_ = end;
    counted_ = 0;
  }
}

double Pacer::wait(double now) const {
  constexpr double minWait = 2;
  const double wait = paidUntil_ + second * step_ / speed_ - now;
  return !isFlatOut() && wait > 0 ? std::clamp(wait, minWait, second) : 0;
}

} // namespace petri::session
