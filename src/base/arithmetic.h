#pragma once

#include <algorithm>
#include <cstdint>

#include "petri/bigint.h"

namespace petri {

/// Division that rounds towards minus infinity. The divisor is positive.
constexpr std::int64_t floorDiv(std::int64_t value, std::int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

constexpr std::int64_t floorMod(std::int64_t value, std::int64_t divisor) {
  return value - floorDiv(value, divisor) * divisor;
}

constexpr std::int64_t ceilDiv(std::int64_t value, std::int64_t divisor) {
  return floorDiv(value + divisor - 1, divisor);
}

constexpr std::int64_t roundUp(std::int64_t value, std::int64_t unit) {
  return ceilDiv(value, unit) * unit;
}

/// Long division, for a value that is not negative and a quotient below 2^31.
inline std::int64_t smallQuotient(const BigInt& value, const BigInt& divisor) {
  std::int64_t quotient = 0;
  for (int bit = std::min(value.bitWidth() - divisor.bitWidth(), 30); bit >= 0; --bit) {
    const std::int64_t next = quotient + (std::int64_t{1} << bit);
    quotient = divisor * next <= value ? next : quotient;
  }
  return quotient;
}

} // namespace petri
