#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace petri {

/// Appends numbers of `width` bytes each, lowest byte first.
inline void appendLittle(std::string& bytes, int width,
                         std::initializer_list<std::int64_t> numbers) {
  for (const std::int64_t number : numbers) {
    for (int byte = 0; byte < width; ++byte) {
      bytes += static_cast<char>(number >> 8 * byte);
    }
  }
}

/// The number that up to eight bytes spell, lowest byte first.
inline std::uint64_t readLittle(std::string_view bytes) {
  std::uint64_t number = 0;
  for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte) {
    number = number << 8 | static_cast<std::uint8_t>(*byte);
  }
  return number;
}

/// In IEEE 754's single precision.
inline void appendFloat(std::string& bytes, double number) {
  const auto single = static_cast<float>(number);
  std::uint32_t bits = 0;
  std::memcpy(&bits, &single, sizeof bits);
  appendLittle(bytes, 4, {bits});
}

} // namespace petri
