// The routines that look at no neighbours: decay, masking, counting and random cells.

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

} // namespace petri::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
