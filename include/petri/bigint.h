#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace petri {

/// An exact integer of any size, for generations, populations and bounds.
class BigInt {
public:
  BigInt() = default;

  template <std::integral T> BigInt(T value) : small_(static_cast<std::int64_t>(value)) {
    if constexpr (std::unsigned_integral<T>) {
      if (small_ < 0) {
        *this = fromUnsigned(value);
      }
    }
  }

  /// Reads `5206`, `-7`, `1e12`, `2.5e3` or `2^64`. Gives nothing for any other text, for a
  /// fraction, or for a number of more than `maxDigits` digits.
  static std::optional<BigInt> parse(std::string_view text);
  static constexpr std::size_t maxDigits = 10'000;

  static BigInt powerOfTwo(int exponent);

  /// These two are for values that are not negative.
  int bitWidth() const;
  int remainder(int divisor) const;

  std::string toString() const;
  std::optional<std::int64_t> toInt64() const noexcept;
  double toDouble() const;

  friend BigInt operator+(const BigInt& a, const BigInt& b);
  friend BigInt operator-(const BigInt& a, const BigInt& b);
  friend BigInt operator*(const BigInt& a, const BigInt& b);
  /// Rounds towards zero. The divisor is not 0.
  friend BigInt operator/(const BigInt& a, const BigInt& b);
  friend std::strong_ordering operator<=>(const BigInt& a, const BigInt& b);
  friend bool operator==(const BigInt& a, const BigInt& b) { return (a <=> b) == 0; }
  friend std::ostream& operator<<(std::ostream& out, const BigInt& value);
  BigInt& operator+=(const BigInt& other) { return *this = *this + other; }
  BigInt& operator-=(const BigInt& other) { return *this = *this - other; }

private:
  struct Large;
  explicit BigInt(Large value);
  static BigInt fromUnsigned(std::uint64_t value);
  Large widened() const;

  std::int64_t small_ = 0;
  std::shared_ptr<const Large> large_; // Set only when the value does not fit in small_.
};

} // namespace petri
