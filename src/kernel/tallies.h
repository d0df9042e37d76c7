#pragma once

// What steps rules of long range. Cells are bytes here, and sums are `Sum`s that may overflow,
// since only their differences matter. Rows of sums may be read and written 64 items past their
// ends.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace petri::kernel {

template <class Sum> struct SumRoutines {
  /// The counts from `min` to `min + span`.
  struct Counts {
    Sum min;
    Sum span;
  };

  struct Outcomes {
    std::span<const Counts> birth;
    std::span<const Counts> survival;
    std::uint8_t lastState;
  };

  /// A factor times the sum of four rows, of which every other one is taken away.
  struct Term {
    std::array<const Sum*, 4> rows;
    Sum factor = 1;
  };

  using Cells = const std::uint8_t*;

  /// Adds 1 to a sum where `gained` is in state 1, and takes 1 away where `lost` is.
  void (*slide)(Sum* sums, Cells gained, Cells lost, std::ptrdiff_t count) noexcept;
  /// Sets each sum to a byte, or if `ifAlive` to whether that is 1.
  void (*widen)(Cells bytes, bool ifAlive, Sum* sums, std::ptrdiff_t count) noexcept;
  /// Sets each sum to the total of the terms up to and including its own.
  void (*prefixSum)(const Sum* terms, Sum* sums, std::ptrdiff_t count) noexcept;
  /// Adds up the terms, of which there is at least one. The first one's first row may be `sums`.
  void (*gather)(std::span<const Term> terms, Sum* sums, std::ptrdiff_t count) noexcept;
  /// Steps a row whose counts are `upper` less `lower`.
  void (*decide)(const Sum* upper, const Sum* lower, const Outcomes& outcomes, Cells from,
                 std::uint8_t* to, std::ptrdiff_t count) noexcept;
};

} // namespace petri::kernel
