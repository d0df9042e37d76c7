#include "engine/dense/bit_grid.h"

#include <array>
#include <numeric>

#include "base/arithmetic.h"
#include "base/bits.h"
#include "pattern/blocks.h"
#include "pattern/run_list.h"

namespace petri {
namespace {

constexpr std::int64_t overread = 64;

/// Eight bits as eight bytes of 0 or 1.
std::uint64_t spread(std::uint64_t bits) {
  const std::uint64_t picked = (bits & 0xff) * 0x0101010101010101 & 0x8040201008040201;
  return (picked + 0x7f7f7f7f7f7f7f7f) >> 7 & 0x0101010101010101;
}

/// The index of the first byte from `at` on that is not zero, or `end`.
std::int64_t skipZeros(const std::uint8_t* bytes, std::int64_t at, std::int64_t end) {
  for (; at + 64 <= end; at += 64) {
    std::uint64_t any = 0;
    for (int word = 0; word < 64; word += 8) {
      any |= loadWord(bytes + at + word);
    }
    if (any != 0) {
      break;
    }
  }
  for (; at < end; at += 8) {
    if (const std::uint64_t word = loadWord(bytes + at); word != 0) {
      return std::min(end, at + std::countr_zero(word) / 8);
    }
  }
  return end;
}

/// The last set bit of a row, looking no further back than the byte of bit `known`, which is the
/// answer if there is none.
std::int64_t lastBit(const std::uint8_t* row, std::int64_t bytes, std::int64_t known) {
  std::int64_t end = bytes;
  while (end - 8 > known / 8 && loadWord(row + end - 8) == 0) {
    end -= 8;
  }
  while (end > known / 8 && row[end - 1] == 0) {
    --end;
  }
  return end > known / 8 ? (end - 1) * 8 + std::bit_width(row[end - 1]) - 1 : known;
}

} // namespace

double BitGrid::bytesFor(Point size, int states) {
  return static_cast<double>(ceilDiv(size.x, 8) * size.y) * static_cast<double>(size.z) *
         planesFor(states);
}

BitGrid::BitGrid(Point size, int states)
    : size_(size), planes_(planesFor(states)), rowBytes_(ceilDiv(size.x, 8)),
      planeBytes_(roundUp(rowBytes_ * size.y * size.z, 64)),
      bits_(planeBytes_ * planes_ + overread) {}

void BitGrid::copy(const BitGrid& from) {
  std::memcpy(bits_.data(), from.bits_.data(), planeBytes_ * planes_);
}

bool BitGrid::operator==(const BitGrid& other) const {
  return std::memcmp(bits_.data(), other.bits_.data(), planeBytes_ * planes_) == 0;
}

std::uint64_t BitGrid::countWith(const BitGrid& other, const kernel::Routines& routines) const {
  constexpr std::int64_t pieceBytes = 4096;
  std::uint64_t count = 0;
  for (std::int64_t first = 0; first < planeBytes_; first += pieceBytes) {
    const std::int64_t bytes = std::min(pieceBytes, planeBytes_ - first);
    std::array<std::uint8_t, pieceBytes> either{};
    for (int plane = 0; plane < planes_; ++plane) {
      const std::uint8_t* const mine = row(plane, 0, 0) + first;
      const std::uint8_t* const theirs = other.row(plane, 0, 0) + first;
      for (std::int64_t at = 0; at < bytes; ++at) {
        either[at] |= mine[at] | theirs[at];
      }
    }
    count += routines.countCells(either.data(), static_cast<std::ptrdiff_t>(bytes), 0, 1);
  }
  return count;
}

/// It keeps several hashes, so that their multiplications overlap.
std::uint64_t BitGrid::fingerprint() const {
  std::array<std::uint64_t, 8> hashes{};
  for (const std::uint8_t *at = bits_.data(), *end = at + planeBytes_ * planes_; at < end;) {
    for (std::uint64_t& hash : hashes) {
      hash = hashedWith(hash, loadWord(at));
      at += sizeof hash;
    }
  }
  return std::accumulate(hashes.begin(), hashes.end(), std::uint64_t{0}, hashedWith);
}

void BitGrid::write(const Run& run) {
  for (int plane = 0; plane < planes_; ++plane) {
    fillBits(row(plane, run.first.y, run.first.z), run.first.x, run.length,
             (run.state >> plane & 1) != 0);
  }
}

void BitGrid::readRow(Point first, std::span<State> states) const {
  const std::uint8_t* bits = row(0, first.y, first.z);
  const auto count = static_cast<std::int64_t>(states.size());
  for (std::int64_t x = 0; x < count; x += 8) {
    std::uint64_t eight = 0;
    for (int plane = 0; plane < planes_; ++plane) {
      eight |= spread(bitsFrom(bits + plane * planeBytes_, first.x + x)) << plane;
    }
    if (x + 8 <= count) {
      storeWord(eight, &states[x]);
    } else {
      std::memcpy(&states[x], &eight, count - x);
    }
  }
}

std::optional<Box> BitGrid::occupied() const {
  Point min = size_;
  Point max{0, 0, 0};
  const std::int64_t end = rowBytes_ * size_.y * size_.z;
  for (int plane = 0; plane < planes_; ++plane) {
    const std::uint8_t* bytes = row(plane, 0, 0);
    for (std::int64_t at = skipZeros(bytes, 0, end); at < end;) {
      const std::int64_t index = at / rowBytes_;
      const std::int64_t start = index * rowBytes_;
      const Point first{(at - start) * 8 + std::countr_zero(bytes[at]), index % size_.y,
                        index / size_.y};
      for (int axis = 0; axis < 3; ++axis) {
        min[axis] = std::min(min[axis], first[axis]);
        max[axis] = std::max(max[axis], first[axis]);
      }
      max.x = std::max(max.x, lastBit(bytes + start, rowBytes_, max.x));
      at = skipZeros(bytes, start + rowBytes_, end);
    }
  }
  if (min.x == size_.x) {
    return std::nullopt;
  }
  return Box{min, max - min + Point{1, 1, 1}};
}

void BitGrid::visitRuns(Point offset, const RunVisitor& visit) const {
  RunBatcher batcher(visit);
  for (std::int64_t index = 0; index < size_.y * size_.z; ++index) {
    const std::uint8_t* bits = row(0, index, 0);
    Run run{offset + Point{0, index % size_.y, index / size_.y}, 0, 0};
    const auto endRunAt = [&](std::int64_t x) {
      run.length = offset.x + x - run.first.x;
      if (run.state != 0) {
        batcher.add(run);
      }
      run.first.x = offset.x + x;
    };
    for (std::int64_t x = 0; x < size_.x; x += 64) {
      std::array<std::uint64_t, 8> words{};
      std::uint64_t changes = 0;
      for (int plane = 0; plane < planes_; ++plane) {
        words[plane] = loadWord(bits + plane * planeBytes_ + x / 8);
        changes |= words[plane] ^ (words[plane] << 1 | (run.state >> plane & 1));
      }
      changes &= size_.x - x < 64 ? lowBits(size_.x - x) : ~std::uint64_t{0};
      for (; changes != 0; changes &= changes - 1) {
        const int bit = std::countr_zero(changes);
        endRunAt(x + bit);
        run.state = 0;
        for (int plane = 0; plane < planes_; ++plane) {
          run.state |= (words[plane] >> bit & 1) << plane;
        }
      }
    }
    endRunAt(size_.x);
  }
  batcher.flush();
}

} // namespace petri
