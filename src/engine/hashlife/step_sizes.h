#pragma once

#include "engine/hashlife/round.h"
#include "petri/bigint.h"

namespace petri::hashlife {

/// Chooses the power of two generations that each step takes.
///
/// Steps start small and double while they stay quick, so that a run that is stopped has lost
/// little. But every step goes through all the upper levels of the tree, and for a large machine
/// that can be most of the work. So a tree from a file first tries the whole run at once. If that
/// takes long it is given up for a smaller step, which finds the lower levels already done.
class StepSizes {
public:
  explicit StepSizes(int firstExponent) : maxExponent_(firstExponent) {}

  /// For a tree of that many nodes.
  void tryWholeRunFirst(std::size_t nodes) {
    constexpr double minTimeLimit = 0.02;
    constexpr double secondsPerNode = 50e-6;
    timeLimit_ = std::min(minTimeLimit + secondsPerNode * static_cast<double>(nodes), quickStep);
    trialExponent_ = std::numeric_limits<int>::max();
  }

  int exponentFor(const BigInt& maxGenerations) const {
    return std::min(std::max(maxExponent_, trialExponent_), maxGenerations.bitWidth() - 1);
  }

  /// How long the step in hand may still take before it is given up.
  double secondsLeft() const {
    return isOnTrial() ? timeLimit_ - taken_ : std::numeric_limits<double>::infinity();
  }

  void record(int exponent, Outcome outcome, double seconds, int collections) {
    taken_ += seconds;
    if (outcome == Outcome::Stopped && (!isOnTrial() || taken_ < timeLimit_)) {
      return;
    }
    const double taken = std::exchange(taken_, 0);
    if (isOnTrial() && exponent > maxExponent_) {
      trialExponent_ = outcome == Outcome::Done ? 0 : exponent / 2;
      maxExponent_ = outcome == Outcome::Done ? exponent : maxExponent_;
      isAligned_ = outcome != Outcome::Done;
      timeLimit_ /= 2;
    } else if (outcome == Outcome::OutOfRoom) {
      trialExponent_ = 0;
      maxExponent_ = exponent - 1;
      stepsBeforeGrowth_ = 4;
    } else {
      trialExponent_ = 0;
      if (outcome == Outcome::Done && exponent == maxExponent_) {
        adapt(taken, collections);
      }
    }
  }

private:
  static constexpr double quickStep = 30;
  static constexpr double slowStep = 120;

  bool isOnTrial() const { return trialExponent_ > maxExponent_; }

  /// Steps grow only after an even number of them, so each starts at a multiple of its own size.
  /// A run of a power of two generations then ends with its longest step.
  void adapt(double taken, int collections) {
    isAligned_ = !isAligned_;
    stepsBeforeGrowth_ = std::max(stepsBeforeGrowth_ - 1, 0);
    if (taken > slowStep && maxExponent_ > 0) {
      --maxExponent_;
      isAligned_ = true;
    } else if (isAligned_ && stepsBeforeGrowth_ == 0 && taken < quickStep && collections < 2) {
      ++maxExponent_;
      isAligned_ = false;
    }
  }

  int maxExponent_;
  bool isAligned_ = true;
  /// The steps to take before trying larger ones again.
  int stepsBeforeGrowth_ = 0;
  int trialExponent_ = 0;
  /// In seconds.
  double timeLimit_ = 0;
  /// By the step in hand, which may be stopped and taken up again many times.
  double taken_ = 0;
};

} // namespace petri::hashlife
