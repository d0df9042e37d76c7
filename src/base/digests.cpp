#include "base/digests.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <fmt/format.h>

namespace petri {
namespace {

using Word32 = std::uint32_t;
using MessageBlock = std::array<Word32, 16>;

/// Merkle-Damgård padding: a 1 bit, zeros, and the length in bits.
template <class Compress>
void forEachBlock(std::string_view text, bool isBigEndian, Compress compress) {
  const std::size_t total = (text.size() + 8) / 64 * 64 + 64;
  const std::uint64_t bits = std::uint64_t{8} * text.size();
  for (std::size_t first = 0; first < total; first += 64) {
    MessageBlock block{};
    const auto put = [&](std::size_t at, std::uint8_t byte) {
      if (at >= first && at < first + 64) {
        block[at % 64 / 4] |= Word32{byte} << 8 * (isBigEndian ? 3 - at % 4 : at % 4);
      }
    };
    for (std::size_t at = first; at < std::min(first + 64, text.size()); ++at) {
      put(at, text[at]);
    }
    put(text.size(), 0x80);
    for (int byte = 0; byte < 8; ++byte) {
      put(total - 8 + (isBigEndian ? 7 - byte : byte), bits >> 8 * byte);
    }
    compress(block);
  }
}

/// The first 32 bits after the point.
Word32 fractionOf(double value) { return static_cast<Word32>(std::ldexp(std::fmod(value, 1), 32)); }

struct ShaConstants {
  ShaConstants() {
    std::size_t count = 0;
    for (int number = 2; count < rounds.size(); ++number) {
      int divisor = 2;
      while (number % divisor != 0) {
        ++divisor;
      }
      if (divisor == number && count < start.size()) {
        start[count] = fractionOf(std::sqrt(number));
      }
      if (divisor == number) {
        rounds[count++] = fractionOf(std::cbrt(number));
      }
    }
  }

  /// From the square roots and the cube roots of the first primes.
  std::array<Word32, 8> start{};
  std::array<Word32, 64> rounds{};
};

} // namespace

std::array<std::uint8_t, 32> sha256(std::string_view text) {
  using std::rotr;
  static const ShaConstants constants;
  std::array<Word32, 8> state = constants.start;
  forEachBlock(text, true, [&](const MessageBlock& block) {
    std::array<Word32, 64> schedule{};
    std::copy(block.begin(), block.end(), schedule.begin());
    for (std::size_t i = block.size(); i < schedule.size(); ++i) {
      const Word32 early = schedule[i - 15];
      const Word32 late = schedule[i - 2];
      schedule[i] = schedule[i - 16] + (rotr(early, 7) ^ rotr(early, 18) ^ early >> 3) +
                    schedule[i - 7] + (rotr(late, 17) ^ rotr(late, 19) ^ late >> 10);
    }
    std::array<Word32, 8> next = state;
    for (std::size_t i = 0; i < schedule.size(); ++i) {
      const auto [a, b, c, d, e, f, g, h] = next;
      const Word32 first = h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) ^ (~e & g)) +
                           constants.rounds[i] + schedule[i];
      const Word32 second =
          (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      next = {first + second, a, b, c, d + first, e, f, g};
    }
    std::transform(state.begin(), state.end(), next.begin(), state.begin(), std::plus());
  });
  std::array<std::uint8_t, 32> digest{};
  for (std::size_t i = 0; i < digest.size(); ++i) {
    digest[i] = state[i / 4] >> 8 * (3 - i % 4);
  }
  return digest;
}

std::string md5(std::string_view text) {
  constexpr std::array turns{7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21};
  std::array<Word32, 4> state{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
  forEachBlock(text, false, [&](const MessageBlock& block) {
    std::array<Word32, 4> next = state;
    for (int i = 0; i < 64; ++i) {
      const auto [a, b, c, d] = next;
      const int round = i / 16;
      const std::array mixes{(b & c) | (~b & d), (b & d) | (c & ~d), b ^ c ^ d, c ^ (b | ~d)};
      const std::array words{i, 5 * i + 1, 3 * i + 5, 7 * i};
      const Word32 sum =
          a + mixes[round] + block[words[round] % 16] + fractionOf(std::abs(std::sin(i + 1)));
      next = {d, b + std::rotl(sum, turns[4 * round + i % 4]), b, c};
    }
    std::transform(state.begin(), state.end(), next.begin(), state.begin(), std::plus());
  });
  std::string digest;
  for (int i = 0; i < 16; ++i) {
    digest += fmt::format("{:02x}", state[i / 4] >> 8 * (i % 4) & 0xff);
  }
  return digest;
}

} // namespace petri
