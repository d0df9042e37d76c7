// Steps a slab, one column of vectors at a time. kernel.h describes the two layouts.

#if defined(PETRI_KERNEL_SLABS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_KERNEL_SLABS_INL_H
#undef PETRI_KERNEL_SLABS_INL_H
#else
#define PETRI_KERNEL_SLABS_INL_H
#endif

#include "base/arithmetic.h"
#include "kernel/stencils-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::kernel::HWY_NAMESPACE {

/// Each call of `read` takes in the column's next slice, from the one before the first, and `put`
/// is given what the stencil makes of each.
template <class Stencil, class Read, class Put>
HWY_INLINE void walkColumn(Stencil& stencil, std::ptrdiff_t slices, Read read, Put put) {
  auto first = read();
  auto second = read();
  if (slices % 2 != 0) {
    auto third = read();
    put(stencil.next(first, second, third));
    first = second;
    second = third;
  }
  // Two pairs a turn, so that the sums change roles without changing registers.
  for (std::ptrdiff_t pairs = slices / 2; pairs > 0; pairs -= 2) {
    auto third = read();
    auto upper = share<Stencil>(second, third);
    put(finish<true>(stencil, upper, first, second, third));
    auto fourth = read();
    put(finish<false>(stencil, upper, second, third, fourth));
    if (pairs == 1) {
      break;
    }
    first = read();
    auto lower = share<Stencil>(fourth, first);
    put(finish<true>(stencil, lower, third, fourth, first));
    second = read();
    put(finish<false>(stencil, lower, fourth, first, second));
  }
}

template <class Stencil, bool isInterleaved>
HWY_FLATTEN void stepFlatSlab(const Program& program, const Slab& slab) noexcept {
  Menus menus;
  Stencil stencil(program, menus);
  const std::ptrdiff_t part = slab.rowBytes / interleaving;
  const std::ptrdiff_t stride = slab.sliceBytes;
  for (std::ptrdiff_t column = 0; column < slab.steppedBytes; column += vectorBytes) {
    const std::uint8_t* at = slab.from + column - 2 * stride;
    std::uint8_t* to = slab.to + column;
    if constexpr (requires { stencil.startColumn(slab.isOdd); }) {
      stencil.startColumn(slab.isOdd);
    }
    auto read = [&]() HWY_ATTR {
      at += stride;
      if constexpr (isInterleaved) {
        return Stencil::take(loadOnce(at - part), loadOnce(at), loadOnce(at + part));
      } else {
        return Stencil::read(at);
      }
    };
    walkColumn(stencil, slab.slices, read, [&](Bits cells) HWY_ATTR {
      store(cells, to);
      to += stride;
    });
  }
}

/// Swaps bit `b` of part `p` with bit `p` of part `b`, in every byte. It is its own inverse.
inline void interleave(const std::uint8_t* from, std::uint8_t* to,
                       std::ptrdiff_t rowBytes) noexcept {
  const std::ptrdiff_t part = rowBytes / interleaving;
  // Backwards, so that what a part's last vector spills into the next part is written again.
  for (std::ptrdiff_t at = roundUp(part, vectorBytes) - vectorBytes; at >= 0; at -= vectorBytes) {
    std::array<Bits, interleaving> parts;
    HWY_UNROLL(8)
    for (int index = 0; index < interleaving; ++index) {
      parts[index] = load(from + index * part + at);
    }
    HWY_UNROLL(4)
    for (int index = 0; index < interleaving / 2; ++index) {
      deltaSwap<4>(parts[index], parts[index + 4]);
    }
    HWY_UNROLL(4)
    for (int index = 0; index < interleaving / 2; ++index) {
      deltaSwap<2>(parts[index + (index & 2)], parts[index + (index & 2) + 2]);
    }
    HWY_UNROLL(4)
    for (int index = 0; index < interleaving; index += 2) {
      deltaSwap<1>(parts[index], parts[index + 1]);
    }
    HWY_UNROLL(8)
    for (int index = 0; index < interleaving; ++index) {
      store(parts[index], to + index * part + at);
    }
  }
}

/// The part before the first is the last moved along by a byte, and its first byte is the last
/// one's moved along by a bit. The part after the last mirrors that.
inline void flank(const Flanks& rows) noexcept {
  const auto [first, rowBytes, stride, slices, wraps] = rows;
  const std::ptrdiff_t part = rowBytes / interleaving;
  const unsigned kept = wraps ? 0xff : 0;
  for (std::ptrdiff_t at = 0; at < part; at += vectorBytes) {
    std::uint8_t* row = first;
    HWY_UNROLL(2)
    for (std::ptrdiff_t slice = 0; slice < slices; ++slice, row += stride) {
      store(load(row + rowBytes - 1 - vectorBytes - at), row - vectorBytes - at);
      store(load(row + 1 + at), row + rowBytes + at);
    }
  }
  std::uint8_t* row = first;
  for (std::ptrdiff_t slice = 0; slice < slices; ++slice, row += stride) {
    const std::uint8_t west = std::rotl(row[rowBytes - 1], 1) & (kept | 0xfe);
    const std::uint8_t east = std::rotr(row[0], 1) & (kept | 0x7f);
    row[-part] = west;
    row[rowBytes + part - 1] = east;
  }
}

} // namespace petri::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
