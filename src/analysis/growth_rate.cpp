#include "analysis/growth_rate.h"

#include <cmath>
#include <numeric>

namespace petri {
namespace {

/// Fewer matches than this could be chance.
constexpr std::int64_t minMatches = 8;
/// How far an estimate may be from 2. None counts as linear, since so much else starts that way.
constexpr double quadraticTolerance = 0.25;

/// The backward difference of that order.
std::int64_t differenceAt(std::span<const std::int64_t> series, std::int64_t index, int order,
                          std::int64_t lag) {
  return order == 0 ? series[index]
                    : differenceAt(series, index, order - 1, lag) -
                          differenceAt(series, index - lag, order - 1, lag);
}

} // namespace

std::optional<std::int64_t> lagOfGrowth(std::span<const std::int64_t> series, int degree) {
  const std::int64_t count = std::ssize(series);
  for (std::int64_t lag = 1;; ++lag) {
    const std::int64_t first = count / 2 + (degree + 1) * lag;
    if (count - first < std::max(lag, minMatches)) {
      return std::nullopt;
    }
    std::int64_t index = count - 1;
    while (index >= first && differenceAt(series, index, degree + 1, lag) == 0 &&
           differenceAt(series, index, degree, lag) > 0) {
      --index;
    }
    if (index < first) {
      return lag;
    }
  }
}

double rateOfGrowth(std::span<const std::int64_t> series, int degree, std::int64_t lag,
                    std::int64_t interval) {
  std::int64_t sum = 0;
  for (std::int64_t index = std::ssize(series) - lag; index < std::ssize(series); ++index) {
    sum += differenceAt(series, index, degree, lag);
  }
  return static_cast<double>(sum) / static_cast<double>(lag) / degree /
         std::pow(static_cast<double>(lag * interval), degree);
}

bool speedsUp(std::span<const std::int64_t> series, std::int64_t lag) {
  const std::int64_t last = std::ssize(series) - 1;
  const std::int64_t span = std::max<std::int64_t>(last / 4 / lag, 1) * lag;
  // Under quadratic growth, the ratio would be 1.4.
  return 5 * differenceAt(series, last, 1, span) > 6 * differenceAt(series, last - span, 1, span);
}

void estimateGrowth(std::span<const double> series, double interval, Identity& identity) {
  // Means over the last three octaves of time smooth the series, and their differences leave out
  // the cells that it started with. Under growth as t^k, each is 2^k times the one before.
  const auto meanOf = [&](int octave) {
    const auto first = series.begin() + std::ssize(series) / (2 << octave);
    const auto end = series.begin() + std::ssize(series) / (1 << octave);
    return std::accumulate(first, end, 0.0) / static_cast<double>(end - first);
  };
  constexpr std::size_t minSamples = 16;
  constexpr double minRise = 0.01;
  if (series.size() < minSamples || meanOf(0) < meanOf(2) * (1 + minRise)) {
    return;
  }
  identity.growth = Growth::Other;
  const double gain = meanOf(0) - meanOf(1);
  const double earlierGain = meanOf(1) - meanOf(2);
  if (gain <= 0 || earlierGain <= 0) {
    return;
  }
  const double exponent = std::log2(gain / earlierGain);
  const double time = interval * static_cast<double>(series.size());
  identity.growthExponent = std::round(100 * exponent) / 100;
  if (std::abs(exponent - 2) <= quadraticTolerance) {
    // The mean of t² over the last octave is greater by 7/16 of its last value.
    identity.growth = Growth::Quadratic;
    identity.growthRate = gain / (time * time * 7 / 16);
  }
}

} // namespace petri
