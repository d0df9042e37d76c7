// HashLife's smallest step: four leaves of 16x16 to the one at their centre, 8 generations on.
//
// The 32x32 cells lie in four *planes* of 256 bits, with row y in the 32-bit lane y / 4 of plane
// y % 4. The rows above and below a vector are then whole vectors, except for the first plane and
// the last. Lanes need nothing between them, since error creeps in only where it would anyway.

#if defined(PETRI_KERNEL_QUADS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_KERNEL_QUADS_INL_H
#undef PETRI_KERNEL_QUADS_INL_H
#else
#define PETRI_KERNEL_QUADS_INL_H
#endif

#include "kernel/blocks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::kernel::HWY_NAMESPACE {

using Planes = std::array<Bits, 4>;

/// Transposes the 4x4 matrix of 16-bit parts that each lane has across the four vectors.
HWY_INLINE void transposeParts(Planes& planes) {
  deltaSwap<16>(planes[0], planes[1]);
  deltaSwap<16>(planes[2], planes[3]);
  deltaSwap<32>(planes[0], planes[2]);
  deltaSwap<32>(planes[1], planes[3]);
}

/// The vectors that one plane of a quad takes.
inline constexpr int quadVectors = std::max(1, Quads::wordsEach / vectorWords);

template <class Stencil>
HWY_INLINE void stepQuad(Stencil& stencil, std::array<Planes, quadVectors>& cells) {
  const auto take = [](Bits bits) HWY_ATTR {
    return Stencil::take(hn::Add(bits, bits), bits, hn::ShiftRight<1>(bits));
  };
  const auto above = [](Bits before, Bits here) HWY_ATTR {
    return hn::ShiftLeft<32>(here) | hn::ShiftRight<32>(wordsFrom<vectorWords - 1>(before, here));
  };
  const auto below = [](Bits here, Bits after) HWY_ATTR {
    return hn::ShiftRight<32>(here) | hn::ShiftLeft<32>(wordsFrom<1>(here, after));
  };
  Bits before = cells[0][3];
  HWY_UNROLL(4)
  for (int i = 0; i < quadVectors; ++i) {
    Planes old = cells[i];
    auto north = take(above(before, old[3]));
    auto first = take(old[0]);
    auto second = take(old[1]);
    auto upper = share<Stencil>(first, second);
    auto third = take(old[2]);
    cells[i][0] = finish<true>(stencil, upper, north, first, second);
    cells[i][1] = finish<false>(stencil, upper, first, second, third);
    auto fourth = take(old[3]);
    auto lower = share<Stencil>(third, fourth);
    cells[i][2] = finish<true>(stencil, lower, second, third, fourth);
    const Bits after = i + 1 < quadVectors ? cells[i + 1][0] : old[0];
    cells[i][3] = finish<false>(stencil, lower, third, fourth, take(below(old[0], after)));
    before = old[3];
  }
}

template <class Stencil> void stepQuads(const Program& program, Quads& quads) noexcept {
  Menus menus;
  Stencil stencil(program, menus);
  for (int word = 0; word < quads.count * Quads::wordsEach; word += quadVectors * vectorWords) {
    std::array<Planes, quadVectors> cells;
    for (int i = 0; i < quadVectors; ++i) {
      for (int plane = 0; plane < 4; ++plane) {
        cells[i][plane] = hn::LoadU(Words(), &quads.words[plane][word + i * vectorWords]);
      }
      transposeParts(cells[i]);
    }
    for (int generation = 0; generation < Quads::generations; ++generation) {
      stepQuad(stencil, cells);
    }
    for (int i = 0; i < quadVectors; ++i) {
      for (Bits& plane : cells[i]) {
        plane = hn::ShiftRight<8>(plane);
      }
      transposeParts(cells[i]);
      hn::StoreU(cells[i][0], Words(), &quads.words[0][word + i * vectorWords]);
      hn::StoreU(cells[i][2], Words(), &quads.words[2][word + i * vectorWords]);
    }
  }
}

} // namespace petri::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
