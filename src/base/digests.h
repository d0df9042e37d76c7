#pragma once

// Catagolue's soups and codes are defined by these two hashes. They guard no secret here. They are
// written out because the engine for browsers needs them too, and can link only headers.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace petri {

/// FIPS 180-4.
std::array<std::uint8_t, 32> sha256(std::string_view text);
/// RFC 1321, in hexadecimal.
std::string md5(std::string_view text);

} // namespace petri
