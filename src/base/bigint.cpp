#include "petri/bigint.h"

#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <limits>
#include <ostream>

#include "base/text.h"

namespace petri {

using Wide = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                           boost::multiprecision::et_off>;

struct BigInt::Large {
  Wide value;
};

namespace {

std::optional<Wide> parseDigits(std::string_view digits) {
  if (digits.empty() || digits.size() > BigInt::maxDigits) {
    return std::nullopt;
  }
  Wide value = 0;
  for (const char digit : digits) {
    if (!isDigit(digit)) {
      return std::nullopt;
    }
    value = value * 10 + (digit - '0');
  }
  return value;
}

std::optional<Wide> parsePower(std::string_view baseText, std::string_view exponentText) {
  const auto base = parseInteger<std::uint64_t>(baseText);
  const auto exponent = parseInteger<unsigned>(exponentText);
  if (!base || !exponent ||
      std::log10(static_cast<double>(*base)) * *exponent >= BigInt::maxDigits) {
    return std::nullopt;
  }
  return pow(Wide(*base), *exponent);
}

std::optional<Wide> parseScientific(std::string_view mantissa, std::string_view exponentText) {
  const auto exponent = parseInteger<unsigned>(exponentText);
  const auto [whole, fraction] = splitOnce(mantissa, '.');
  if (!exponent || *exponent > BigInt::maxDigits || whole.empty() || fraction.size() > *exponent) {
    return std::nullopt;
  }
  return parseDigits(std::string(whole).append(fraction).append(*exponent - fraction.size(), '0'));
}

std::optional<Wide> parseMagnitude(std::string_view text) {
  const std::size_t mark = text.find_first_of("^eE");
  if (mark == std::string_view::npos) {
    return parseDigits(text);
  }
  const auto parser = text[mark] == '^' ? parsePower : parseScientific;
  return parser(text.substr(0, mark), text.substr(mark + 1));
}

} // namespace

BigInt::BigInt(Large value) {
  using Limits = std::numeric_limits<std::int64_t>;
  if (value.value >= Limits::min() && value.value <= Limits::max()) {
    small_ = static_cast<std::int64_t>(value.value);
  } else {
    large_ = std::make_shared<const Large>(std::move(value));
  }
}

BigInt BigInt::fromUnsigned(std::uint64_t value) { return BigInt(Large{value}); }

BigInt::Large BigInt::widened() const { return large_ ? *large_ : Large{small_}; }

std::optional<BigInt> BigInt::parse(std::string_view text) {
  const bool negative = text.starts_with('-');
  const auto magnitude = parseMagnitude(text.substr(negative ? 1 : 0));
  if (!magnitude) {
    return std::nullopt;
  }
  return BigInt(Large{negative ? -*magnitude : *magnitude});
}

BigInt BigInt::powerOfTwo(int exponent) { return BigInt(Large{pow(Wide(2), exponent)}); }

int BigInt::bitWidth() const { return *this == 0 ? 0 : static_cast<int>(msb(widened().value)) + 1; }

int BigInt::remainder(int divisor) const {
  return large_ ? static_cast<int>(large_->value % divisor) : static_cast<int>(small_ % divisor);
}

std::string BigInt::toString() const {
  return large_ ? large_->value.str() : std::to_string(small_);
}

std::optional<std::int64_t> BigInt::toInt64() const noexcept {
  return large_ ? std::nullopt : std::optional(small_);
}

double BigInt::toDouble() const {
  return large_ ? static_cast<double>(large_->value) : static_cast<double>(small_);
}

BigInt operator+(const BigInt& a, const BigInt& b) {
  std::int64_t sum = 0;
  if (!a.large_ && !b.large_ && !__builtin_add_overflow(a.small_, b.small_, &sum)) {
    return sum;
  }
  return BigInt(BigInt::Large{a.widened().value + b.widened().value});
}

BigInt operator-(const BigInt& a, const BigInt& b) {
  std::int64_t difference = 0;
  if (!a.large_ && !b.large_ && !__builtin_sub_overflow(a.small_, b.small_, &difference)) {
    return difference;
  }
  return BigInt(BigInt::Large{a.widened().value - b.widened().value});
}

BigInt operator*(const BigInt& a, const BigInt& b) {
  return BigInt(BigInt::Large{a.widened().value * b.widened().value});
}

BigInt operator/(const BigInt& a, const BigInt& b) {
  return BigInt(BigInt::Large{a.widened().value / b.widened().value});
}

std::strong_ordering operator<=>(const BigInt& a, const BigInt& b) {
  if (!a.large_ && !b.large_) {
    return a.small_ <=> b.small_;
  }
  return a.widened().value.compare(b.widened().value) <=> 0;
}

std::ostream& operator<<(std::ostream& out, const BigInt& value) { return out << value.toString(); }

} // namespace petri
