#pragma once

// Steele, Lea and Flood's SplitMix64. Stored soups depend on it, and hashes borrow its constants.

#include <array>
#include <cstdint>

namespace petri {

inline constexpr std::uint64_t goldenGamma = 0x9e3779b97f4a7c15;
inline constexpr std::array<std::uint64_t, 2> mixFactors{0xbf58476d1ce4e5b9, 0x94d049bb133111eb};

/// A new key from an old one and a value: the number that SplitMix64 gives after that many others.
constexpr std::uint64_t absorb(std::uint64_t key, std::uint64_t value) {
  std::uint64_t word = key + (value + 1) * goldenGamma;
  word = (word ^ word >> 30) * mixFactors[0];
  word = (word ^ word >> 27) * mixFactors[1];
  return word ^ word >> 31;
}

/// Its next number.
constexpr std::uint64_t splitMix(std::uint64_t& state) {
  const std::uint64_t number = absorb(state, 0);
  state += goldenGamma;
  return number;
}

} // namespace petri
