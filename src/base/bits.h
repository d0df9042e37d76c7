#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "base/split_mix.h"

namespace petri {

// Strings of bits, numbered from the lowest bit of the first byte.
static_assert(std::endian::native == std::endian::little);

inline std::uint64_t loadWord(const std::uint8_t* at) {
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}

inline void storeWord(std::uint64_t word, std::uint8_t* at) { std::memcpy(at, &word, sizeof word); }

/// `count` is below 64.
constexpr std::uint64_t lowBits(std::int64_t count) { return (std::uint64_t{1} << count) - 1; }

inline bool bitAt(const std::uint8_t* bits, std::int64_t index) {
  return (bits[index >> 3] >> (index & 7) & 1) != 0;
}

/// At least 57 bits from `index` on.
inline std::uint64_t bitsFrom(const std::uint8_t* bits, std::int64_t index) {
  return loadWord(bits + (index >> 3)) >> (index & 7);
}

/// Puts the low bits of `value` at `index`, up to the end of that byte, and returns how many.
inline std::int64_t putInByte(std::uint8_t* bits, std::int64_t index, std::uint64_t value,
                              std::int64_t max) {
  const std::int64_t count = std::min(max, 8 - (index & 7));
  const std::uint64_t mask = lowBits(count) << (index & 7);
  bits[index >> 3] ^= (bits[index >> 3] ^ value << (index & 7)) & mask;
  return count;
}

inline void fillBits(std::uint8_t* bits, std::int64_t first, std::int64_t count, bool value) {
  const int byte = value ? 0xff : 0;
  const std::int64_t end = first + count;
  first += count > 0 ? putInByte(bits, first, byte, count) : 0;
  if (end - first >= 8) {
    std::memset(bits + (first >> 3), byte, (end - first) >> 3);
    first = end & ~std::int64_t{7};
  }
  if (first < end) {
    putInByte(bits, first, byte, end - first);
  }
}

/// Touches no other byte of `to`, but reads up to 16 bytes past the last bit of `from`.
inline void copyBits(std::uint8_t* to, std::int64_t toBit, const std::uint8_t* from,
                     std::int64_t fromBit, std::int64_t count) {
  std::int64_t done = (toBit & 7) != 0 ? putInByte(to, toBit, bitsFrom(from, fromBit), count) : 0;
  std::uint8_t* target = to + ((toBit + done) >> 3);
  const std::uint8_t* source = from + ((fromBit + done) >> 3);
  const std::int64_t shift = (fromBit + done) & 7;
  const std::int64_t bytes = (count - done) >> 3;
  if (shift == 0) {
    std::memcpy(target, source, bytes);
  } else {
    std::int64_t at = 0;
    for (; at + 8 <= bytes; at += 8) {
      storeWord(loadWord(source + at) >> shift | loadWord(source + at + 1) << (8 - shift),
                target + at);
    }
    for (; at < bytes; ++at) {
      target[at] = static_cast<std::uint8_t>(loadWord(source + at) >> shift);
    }
  }
  done += bytes * 8;
  if (done < count) {
    putInByte(to, toBit + done, bitsFrom(from, fromBit + done), count - done);
  }
}

/// For short rows, a call of memcpy would cost more than the copying.
inline void copyRow(std::uint8_t* to, const std::uint8_t* from, std::int64_t bytes) {
  if (bytes < 16 || bytes > 128) {
    std::memcpy(to, from, bytes);
    return;
  }
  for (std::int64_t at = 0; at < bytes; at += 16) {
    std::memcpy(to + std::min(at, bytes - 16), from + std::min(at, bytes - 16), 16);
  }
}

/// Takes a word into a running hash.
constexpr std::uint64_t hashedWith(std::uint64_t hash, std::uint64_t word) {
  return (std::rotl(hash, 29) ^ word) * goldenGamma;
}

} // namespace petri
