#pragma once

// What steps rules of long range. Cells are bytes here, and sums are `Sum`s that may overflow,
// since only their differences matter. Every row may be read and written 64 items past its end.

#include <cstddef>
#include <cstdint>
#include <span>

namespace petri::kernel {

template <class Sum> struct Tallies {
  /// The counts from `least` to `least + span`.
  struct Counts {
    Sum least;
    Sum span;
  };

  struct Outcomes {
    std::span<const Counts> birth;
    std::span<const Counts> survival;
    std::uint8_t lastState;
  };

  /// Sets each sum to the one above, which may be itself, plus the number of cells in state 1 up to
  /// and including its own.
  void (*runAlong)(const std::uint8_t* cells, const Sum* above, Sum* sums,
                   std::ptrdiff_t count) noexcept;
  /// `to` may be either of the others.
  void (*add)(const Sum* a, const Sum* b, Sum* to, std::ptrdiff_t count) noexcept;
  /// Steps a row. A cell's count is the sum of the rows of `taps`, with every other one taken away.
  /// They come in fours. `scratch` is another row.
  void (*decide)(std::span<const Sum* const> taps, const Outcomes& outcomes, Sum* scratch,
                 const std::uint8_t* from, std::uint8_t* to, std::ptrdiff_t count) noexcept;
};

} // namespace petri::kernel
