#pragma once

#include <cstdint>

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

} // namespace petri
