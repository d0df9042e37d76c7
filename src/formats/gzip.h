#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace petri {

inline bool isGzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

/// Throws if that many bytes are more than a file may inflate to under the memory limit.
void requireInflatable(std::uint64_t size, std::uint64_t memory, const std::string& source);
/// Throws if the data is damaged or inflates too far.
std::string gunzip(std::string_view bytes, std::uint64_t memory, const std::string& source);

/// Compresses what `write` writes.
void writeGzipped(std::ostream& out, const std::function<void(std::ostream&)>& write);

} // namespace petri
