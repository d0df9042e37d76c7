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
  void beBold(std::size_t nodes) {
    constexpr double minPatience = 0.02;
    constexpr double patiencePerNode = 50e-6;
    patience_ = std::min(minPatience + patiencePerNode * static_cast<double>(nodes), quickStep);
    boldExponent_ = std::numeric_limits<int>::max();
  }

  int exponentFor(const BigInt& maxGenerations) const {
    return std::min(std::max(maxExponent_, boldExponent_), maxGenerations.bitWidth() - 1);
  }

  /// How long the step in hand may still take before it is given up.
  double secondsLeft() const {
    return isBold() ? patience_ - taken_ : std::numeric_limits<double>::infinity();
  }

  void record(int exponent, Outcome outcome, double seconds, int collections) {
    taken_ += seconds;
    if (outcome == Outcome::Stopped && (!isBold() || taken_ < patience_)) {
      return;
    }
    const double taken = std::exchange(taken_, 0);
    if (isBold() && exponent > maxExponent_) {
      boldExponent_ = outcome == Outcome::Done ? 0 : exponent / 2;
      maxExponent_ = outcome == Outcome::Done ? exponent : maxExponent_;
      isAligned_ = outcome != Outcome::Done;
      patience_ /= 2;
    } else if (outcome == Outcome::OutOfRoom) {
      boldExponent_ = 0;
      maxExponent_ = exponent - 1;
      stepsBeforeGrowth_ = 4;
    } else {
      boldExponent_ = 0;
      if (outcome == Outcome::Done && exponent == maxExponent_) {
        adapt(taken, collections);
      }
    }
  }

private:
  static constexpr double quickStep = 30;
  static constexpr double slowStep = 120;

  bool isBold() const { return boldExponent_ > maxExponent_; }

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
  int boldExponent_ = 0;
  /// In seconds.
  double patience_ = 0;
  /// By the step in hand, which may be stopped and taken up again many times.
  double taken_ = 0;
};

} // namespace petri::hashlife
