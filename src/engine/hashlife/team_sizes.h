#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace petri::hashlife {

/// Chooses how many threads share a step, by hill climbing on the results found in a second.
///
/// A machine with one busy spot has work for few threads, and more of them only pass cache lines to
/// and fro. So a team starts with one, and now and then tries twice or half as many for a moment.
/// Trials that fail become rarer.
class TeamSizes {
public:
  /// The size for the next round.
  int choose(int max) {
    max_ = max;
    size_ = std::min(size_, max);
    trialSize_ = std::min(trialSize_, max);
    return phase_ == Phase::Trial ? trialSize_ : size_;
  }

  /// How long that round may last.
  double secondsLeft() const {
    return max_ > 1 ? duration() - seconds_ : std::numeric_limits<double>::infinity();
  }

  void record(std::uint64_t results, double seconds) {
    results_ += static_cast<double>(results);
    seconds_ += seconds;
    if (seconds_ < duration()) {
      return;
    }
    const double rate = results_ / seconds_;
    results_ = seconds_ = 0;
    if (phase_ == Phase::Rest) {
      phase_ = Phase::Control;
    } else if (phase_ == Phase::Control) {
      controlRate_ = rate;
      isGrowing_ = size_ == 1 || (isGrowing_ && size_ < max_);
      trialSize_ = isGrowing_ ? 2 * size_ : (size_ + 1) / 2;
      phase_ = Phase::Trial;
    } else {
      judge(rate);
    }
  }

private:
  /// The usual size is timed just before each trial, since the pattern's own pace changes.
  enum class Phase { Rest, Control, Trial };

  static constexpr double trialSeconds = 0.008;
  static constexpr double longestRest = 0.25;
  /// A trial must be this much faster, since timings vary.
  static constexpr double worthwhile = 1.05;

  double duration() const { return phase_ == Phase::Rest ? rest_ : trialSeconds; }

  void judge(double rate) {
    if (rate > controlRate_ * worthwhile) {
      size_ = trialSize_;
      rest_ = trialSeconds;
      phase_ = Phase::Control;
    } else {
      isGrowing_ = !isGrowing_;
      rest_ = std::min(2 * rest_, longestRest);
      phase_ = Phase::Rest;
    }
  }

  int max_ = 1;
  int size_ = 1;
  int trialSize_ = 1;
  bool isGrowing_ = true;
  Phase phase_ = Phase::Control;
  double rest_ = trialSeconds;
  double controlRate_ = 0;
  double results_ = 0;
  double seconds_ = 0;
};

} // namespace petri::hashlife
