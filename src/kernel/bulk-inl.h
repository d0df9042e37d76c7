// The routines that look at no neighbours: decay, masking, counting, packing, random cells and
// noise.

#if defined(PETRI_KERNEL_BULK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_KERNEL_BULK_INL_H
#undef PETRI_KERNEL_BULK_INL_H
#else
#define PETRI_KERNEL_BULK_INL_H
#endif

#include <bit>

#include "kernel/gates-inl.h"
#include "kernel/kernel.h"

HWY_BEFORE_NAMESPACE();
namespace petri::kernel::HWY_NAMESPACE {

template <int planes> HWY_FLATTEN void decayPlanes(const Decay cells) noexcept {
  Number<planes> notInLast;
  for (int plane = 0; plane < planes; ++plane) {
    notInLast[plane] = splat((cells.lastState >> plane & 1) != 0 ? 0 : ~std::uint64_t{0});
  }
  const auto decayAt = [&](std::ptrdiff_t at) HWY_ATTR {
    Number<planes> state;
    HWY_UNROLL(8)
    for (int plane = 0; plane < planes; ++plane) {
      state[plane] = load(cells.states + plane * cells.planeBytes + at);
    }
    store(moveOn(state, load(cells.verdicts + at), notInLast), cells.verdicts + at);
    HWY_UNROLL(8)
    for (int plane = 0; plane < planes; ++plane) {
      store(state[plane], cells.states + plane * cells.planeBytes + at);
    }
  };
  for (std::ptrdiff_t slice = 0; slice < cells.slices; ++slice) {
    for (std::ptrdiff_t at = 0; at < cells.steppedBytes; at += vectorBytes) {
      decayAt(slice * cells.sliceBytes + at);
    }
  }
}

inline void decay(const Decay& cells) noexcept {
  constexpr std::array byPlanes{decayPlanes<2>, decayPlanes<3>, decayPlanes<4>, decayPlanes<5>,
                                decayPlanes<6>, decayPlanes<7>, decayPlanes<8>};
  byPlanes[std::bit_width(cells.lastState) - 2](cells);
}

inline void maskSlices(std::uint8_t* cells, const std::uint8_t* mask, std::ptrdiff_t sliceBytes,
                       std::ptrdiff_t slices, std::ptrdiff_t steppedBytes) noexcept {
  for (std::ptrdiff_t column = 0; column < steppedBytes; column += vectorBytes) {
    const Bits kept = load(mask + column);
    if (hn::AllTrue(Words(), kept == splat(~std::uint64_t{0}))) {
      continue;
    }
    for (std::ptrdiff_t slice = 0; slice < slices; ++slice) {
      std::uint8_t* at = cells + slice * sliceBytes + column;
      store(load(at) & kept, at);
    }
  }
}

inline std::uint64_t countCells(const std::uint8_t* cells, std::ptrdiff_t bytes,
                                std::ptrdiff_t planeBytes, int planes) noexcept {
  Bits counts = splat(0);
  for (std::ptrdiff_t at = 0; at < bytes; at += vectorBytes) {
    Bits any = load(cells + at);
    for (int plane = 1; plane < planes; ++plane) {
      any = any | load(cells + plane * planeBytes + at);
    }
    counts = counts + hn::PopulationCount(any);
  }
  return hn::GetLane(hn::SumOfLanes(Words(), counts));
}

/// Calls `visit` with offsets whose vectors cover that many bytes. The last may overlap another.
template <class Visit> HWY_INLINE void forEachVector(std::ptrdiff_t bytes, Visit visit) {
  for (std::ptrdiff_t at = 0; at < bytes; at += vectorBytes) {
    visit(std::min(at, bytes - vectorBytes));
  }
}

inline bool packGrids(const std::uint8_t* states, std::ptrdiff_t cells, int grids,
                      std::uint8_t* bytes) noexcept {
  Bits seen = splat(0);
  forEachVector(cells, [&](std::ptrdiff_t at) HWY_ATTR {
    Bits packed = splat(0);
    for (int grid = grids - 1; grid >= 0; --grid) {
      const Bits own = load(states + grid * cells + at);
      seen = seen | own;
      packed = hn::Add(packed, packed) | own;
    }
    store(packed, bytes + at);
  });
  return hn::AllTrue(Words(), without(seen, splat(0x0101010101010101)) == splat(0));
}

inline void unpackGrids(const std::uint8_t* bytes, std::ptrdiff_t cells, int grids,
                        std::uint8_t* states) noexcept {
  for (int grid = 0; grid < grids; ++grid, states += cells) {
    forEachVector(cells, [&](std::ptrdiff_t at) HWY_ATTR {
      store(hn::ShiftRightSame(load(bytes + at), grid) & splat(0x0101010101010101), states + at);
    });
  }
}

HWY_INLINE Bits mix(Bits words) {
  words = hn::Mul(words ^ hn::ShiftRight<30>(words), splat(mixFactors[0]));
  words = hn::Mul(words ^ hn::ShiftRight<27>(words), splat(mixFactors[1]));
  return words ^ hn::ShiftRight<31>(words);
}

/// Each cell draws a 16-bit number, highest bit first, and lives if it is below `chance`. The bits
/// come from xoroshiro128+, and drawing stops when the rest of `chance` is zero.
inline void randomise(std::span<std::uint64_t> counters, unsigned chance) noexcept {
  for (std::size_t i = 0; i < counters.size(); i += hn::Lanes(Words())) {
    const Bits counter = hn::LoadU(Words(), &counters[i]);
    Bits first = mix(counter);
    Bits second = mix(counter + splat(goldenGamma));
    Bits below = splat(0);
    Bits tied = hn::Not(below);
    for (unsigned rest = chance; rest != 0; rest = rest << 1 & 0xffff) {
      const Bits drawn = first + second;
      const Bits limit = splat((rest & 0x8000) != 0 ? ~std::uint64_t{0} : 0);
      below = below | (tied & hn::AndNot(drawn, limit));
      tied = hn::AndNot(drawn ^ limit, tied);
      second = second ^ first;
      first = hn::RotateRight<40>(first) ^ second ^ hn::ShiftLeft<16>(second);
      second = hn::RotateRight<27>(second);
    }
    hn::StoreU(below, Words(), &counters[i]);
  }
}

/// Each digit of the chance, from the lowest, takes a fair bit: a 1 joins it by "or", and a 0 by
/// "and". Fair bits are a keyed hash of their place, in 32-bit lanes, which every target can
/// multiply. Its constants are those of Chris Wellons's lowbias32.
inline void drawBits(std::span<std::uint8_t> bits, std::uint64_t key, unsigned numerator,
                     int digits) noexcept {
  const hn::ScalableTag<std::uint32_t> tag;
  constexpr std::uint32_t stride = 0x9e3779b9;
  const auto salt = hn::Set(tag, static_cast<std::uint32_t>(key >> 32));
  for (int digit = 0; digit < digits; ++digit) {
    auto counters = hn::Iota(tag, digit << 14) * hn::Set(tag, stride) +
                    hn::Set(tag, static_cast<std::uint32_t>(key));
    const auto drawAll = [&](auto join) HWY_ATTR {
      HWY_UNROLL(2)
      for (std::size_t at = 0; at < bits.size(); at += 4 * hn::Lanes(tag)) {
        auto fair = (counters ^ hn::ShiftRight<16>(counters)) * hn::Set(tag, 0x7feb352d);
        fair = (fair ^ hn::ShiftRight<15>(fair) ^ salt) * hn::Set(tag, 0x846ca68b);
        auto* const words = reinterpret_cast<std::uint32_t*>(&bits[at]);
        hn::StoreU(join(fair ^ hn::ShiftRight<16>(fair), hn::LoadU(tag, words)), tag, words);
        counters = counters + hn::Set(tag, stride * static_cast<std::uint32_t>(hn::Lanes(tag)));
      }
    };
    if (digit == 0) {
      drawAll([](auto fair, auto /*drawn*/) HWY_ATTR { return fair; });
    } else if ((numerator >> digit & 1) != 0) {
      drawAll([](auto fair, auto drawn) HWY_ATTR { return fair | drawn; });
    } else {
      drawAll([](auto fair, auto drawn) HWY_ATTR { return fair & drawn; });
    }
  }
}

/// Calls `change` with each vector's offsets in the cells and in a mask, and inverts the bits of
/// the row that it returns.
template <class Change> HWY_INLINE void invertIn(const Disturbance rows, Change change) {
  std::array<std::uint8_t, vectorBytes> tail{};
  const std::ptrdiff_t whole = rows.rowBytes / vectorBytes * vectorBytes;
  std::fill_n(tail.begin(), rows.rowBytes - whole, 0xff);
  const Bits inTail = load(tail.data());
  for (std::ptrdiff_t slice = 0; slice < rows.slices; ++slice) {
    const std::ptrdiff_t row = slice * rows.sliceBytes;
    const std::ptrdiff_t mask = slice * rows.rowBytes;
    HWY_UNROLL(4)
    for (std::ptrdiff_t at = 0; at < whole; at += vectorBytes) {
      store(load(rows.cells + row + at) ^ change(row + at, mask + at), rows.cells + row + at);
    }
    if (whole < rows.rowBytes) {
      std::uint8_t* const last = rows.cells + row + whole;
      store(load(last) ^ (change(row + whole, mask + whole) & inTail), last);
    }
  }
}

inline void disturb(const Disturbance& given) noexcept {
  const Disturbance rows = given;
  if (rows.waits != nullptr) {
    invertIn(rows, [&](std::ptrdiff_t cell, std::ptrdiff_t mask) HWY_ATTR {
      return (load(rows.cells + cell) ^ load(rows.before + cell)) & load(rows.waits + mask);
    });
  }
  if (rows.flips != nullptr) {
    invertIn(rows, [&](std::ptrdiff_t /*cell*/, std::ptrdiff_t mask)
                       HWY_ATTR { return load(rows.flips + mask); });
  }
}

} // namespace petri::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
