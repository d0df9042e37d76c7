#include "engine/dense/gatherer.h"

#include "base/boxes.h"

#include <array>

#include "base/arithmetic.h"
#include "base/bits.h"

namespace petri {
namespace {

constexpr std::int64_t chunkBytes = 32;
constexpr std::array<std::uint8_t, chunkBytes> nothing{};

/// As copyBits, but quicker because it may spoil what follows. Rows are written left to right.
inline void appendBits(std::uint8_t* to, std::int64_t toBit, const std::uint8_t* from,
                       std::int64_t fromBit, std::int64_t count) {
  std::uint8_t* target = to + (toBit >> 3);
  if (count <= 56) {
    storeWord((*target & lowBits(toBit & 7)) | bitsFrom(from, fromBit) << (toBit & 7), target);
  } else {
    copyBits(to, toBit, from, fromBit, count);
  }
}

} // namespace

Gatherer::Gatherer(const Grid& grid, const BitGrid& cells, const Frame& frame)
    : grid_(grid), cells_(cells), frame_(frame), parallel_(hasPlainSides(grid)) {
  trace(0);
  const auto startsOnBytes = [](const Segment& segment) {
    return (segment.firstBit | segment.source.x) % 8 == 0;
  };
  if (frame.rowBytes <= 8 * chunkBytes &&
      std::all_of(segments_.begin(), segments_.end(), startsOnBytes)) {
    for (const Segment& segment : segments_) {
      for (std::int64_t byte = 0; byte * 8 < segment.length; byte += chunkBytes) {
        chunks_.push_back(
            {segment.firstBit / 8 + byte, segment.dead ? -1 : segment.source.x / 8 + byte});
      }
    }
  }
}

void Gatherer::trace(std::int64_t y) {
  const Point origin = grid_.box().first;
  const Point size = cells_.size();
  segments_.clear();
  for (std::int64_t bit = 0; bit < frame_.box.size.x; bit += segments_.back().length) {
    const Point position{frame_.box.first.x + bit, y};
    const std::int64_t toEdge = size.x - floorMod(position.x, size.x);
    Segment segment{bit, std::min(toEdge, frame_.box.size.x - bit), true, {}, {1}};
    if (const auto source = grid_.resolve(origin + position)) {
      segment.dead = false;
      segment.source = *source - origin;
      if (segment.length > 1) {
        segment.step = grid_.resolve(origin + position + Point{1}).value_or(*source) - *source;
        // On a shifted edge, the source's row may end first.
        if (std::abs(segment.step.x) > 1) {
          segment.length = 1;
        } else if (segment.step.x != 0) {
          segment.length = std::min(segment.length, segment.step.x > 0 ? size.x - segment.source.x
                                                                       : segment.source.x + 1);
        }
      }
    }
    segments_.push_back(segment);
  }
}

std::int64_t Gatherer::across(std::int64_t position, std::int64_t size) const {
  if (position >= 0 && position < size) {
    return position;
  }
  return grid_.edges() == Edges::Dead ? -1 : floorMod(position, size);
}

void Gatherer::copySlice(int plane, std::int64_t slice, std::uint8_t* to) {
  if (parallel_) {
    copyParallelRows(plane, slice, to);
  } else {
    copyTracedRow(plane, slice, to);
  }
}

void Gatherer::copyParallelRows(int plane, std::int64_t slice, std::uint8_t* to) const {
  const Point size = sliced(cells_.size(), grid_.dimensions());
  const std::int64_t z = across(frame_.box.first.z + slice, size.z);
  if (z < 0) {
    std::memset(to, 0, frame_.steppedBytes);
    return;
  }
  const std::uint8_t* rows = cells_.row(plane, z * size.y, 0);
  const std::int64_t sourceBytes = cells_.rowBytes();
  const std::int64_t rowBytes = frame_.rowBytes;
  const std::span<const Segment> segments = segments_;
  const std::span<const Chunk> chunks = chunks_;
  const std::int64_t end = frame_.box.first.y + frame_.box.size.y;
  for (std::int64_t position = frame_.box.first.y; position < end; ++position, to += rowBytes) {
    const std::int64_t y = across(position, size.y);
    if (y < 0) {
      std::memset(to, 0, rowBytes);
      continue;
    }
    const std::uint8_t* row = rows + y * sourceBytes;
    if (!chunks.empty()) {
      for (const auto [target, source] : chunks) {
        std::memcpy(to + target, source < 0 ? nothing.data() : row + source, chunkBytes);
      }
      continue;
    }
    for (const Segment& segment : segments) {
      if (segment.dead) {
        fillBits(to, segment.firstBit, segment.length, false);
      } else {
        appendBits(to, segment.firstBit, row, segment.source.x, segment.length);
      }
    }
  }
}

void Gatherer::copyTracedRow(int plane, std::int64_t slice, std::uint8_t* to) {
  trace(frame_.box.first.z + slice);
  for (const Segment& segment : segments_) {
    const std::uint8_t* row = cells_.row(plane, segment.source.y, 0);
    if (segment.step == Point{1}) {
      appendBits(to, segment.firstBit, row, segment.source.x, segment.length);
      continue;
    }
    const std::int64_t step = segment.step.x + segment.step.y * cells_.rowBytes() * 8;
    std::int64_t source = segment.source.x;
    for (std::int64_t done = 0; done < segment.length;) {
      const std::int64_t count = std::min<std::int64_t>(56, segment.length - done);
      std::array<std::uint8_t, 64> chunk{};
      std::uint64_t word = 0;
      for (std::int64_t i = 0; i < count; ++i, source += step) {
        word |= std::uint64_t{bitAt(row, source)} << i;
      }
      storeWord(word, chunk.data());
      appendBits(to, segment.firstBit + done, chunk.data(), 0, count);
      done += count;
    }
  }
}

} // namespace petri
