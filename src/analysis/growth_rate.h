#pragma once

// What a series of populations says about growth.

#include "petri/analysis.h"

namespace petri {

/// The least lag at which the second half of a series is a polynomial of that degree, with a
/// positive leading coefficient. Each phase of the lag may have a polynomial of its own.
std::optional<std::int64_t> lagOfGrowth(std::span<const std::int64_t> series, int degree);
/// The mean of those polynomials' leading coefficients, for samples that many generations apart.
double rateOfGrowth(std::span<const std::int64_t> series, int degree, std::int64_t lag,
                    std::int64_t interval);

/// Whether the last quarter of a series gains clearly more than the one before, in whole lags.
bool speedsUp(std::span<const std::int64_t> series, std::int64_t lag);

/// Fills in the growth that best fits the populations after each interval, if they rise.
void estimateGrowth(std::span<const double> series, double interval, Identity& identity);

} // namespace petri
