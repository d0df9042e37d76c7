#pragma once

#include <cstdint>
#include <string>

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

} // namespace petri
