// Steps a slab, one column of vectors at a time. kernel.h describes the two layouts.

#if defined(PETRI_KERNEL_SLABS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_KERNEL_SLABS_INL_H
#undef PETRI_KERNEL_SLABS_INL_H
#else
#define PETRI_KERNEL_SLABS_INL_H
#endif

#include <algorithm>

#include "base/arithmetic.h"
#include "kernel/interpreter-inl.h"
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

template <class Stencil, class Read>
HWY_INLINE void stepSolidColumn(const Program& program, const Slab& slab, std::ptrdiff_t column,
                                Stencil& stencil, Read read) {
  Interpreter interpreter;
  std::ptrdiff_t place = 0;
  walkColumn(stencil, slab.slices, read, [&](const auto& counted) HWY_ATTR {
    interpreter.give(place++, counted.alive, counted.count);
  });
  interpreter.run(program.formula, slab.to + column, slab.sliceBytes, slab.slices);
}

template <Neighbourhood shape>
HWY_FLATTEN void stepListedSlab(const Program& program, const Slab& slab) noexcept {
  SolidListedStencil<shape> stencil{slab.rowBytes, slab.sliceBytes};
  for (std::ptrdiff_t column = 0; column < slab.steppedBytes; column += vectorBytes) {
    const std::uint8_t* at = slab.from + column - 2 * stencil.zBytes;
    stepSolidColumn(program, slab, column, stencil, [&] { return at += stencil.zBytes; });
  }
}

/// The sums along x of a piece of a 3D slab. Each is needed by three rows, so they are worked out
/// first, in a piece that is small enough for the first-level cache.
class RowSums {
public:
  static constexpr std::ptrdiff_t capacity = 12 << 10;

  /// Sums `bytes` of cells, to `place` onwards.
  HWY_INLINE void fill(std::ptrdiff_t place, const std::uint8_t* cells, std::ptrdiff_t bytes) {
    HWY_UNROLL(2)
    for (std::ptrdiff_t at = 0; at < bytes; at += vectorBytes) {
      Number<2> sum = SummedRows::read(cells + at).sum;
      store(sum[0], &bits_[place + at]);
      store(sum[1], &bits_[twos + place + at]);
    }
  }

  HWY_INLINE Number<2> operator[](std::ptrdiff_t place) const {
    return {loadOnce(&bits_[place]), loadOnce(&bits_[twos + place])};
  }

private:
  static constexpr std::ptrdiff_t twos = capacity + 64;
  alignas(64) std::array<std::uint8_t, twos + capacity> bits_;
};

template <bool saturates>
HWY_FLATTEN void stepCubeSlab(const Program& program, const Slab& slab) noexcept {
  using Stencil = CubeStencil<saturates>;
  Stencil stencil;
  RowSums sums;
  const std::ptrdiff_t rowBytes = slab.rowBytes;
  const std::ptrdiff_t stride = slab.sliceBytes;
  const std::ptrdiff_t slices = slab.slices;
  const std::ptrdiff_t margin = roundUp(rowBytes, vectorBytes);
  // Whole slices lie end to end, and so are each other's margins.
  const bool isWhole = (slices + 2) * stride + 2 * margin <= RowSums::capacity;
  const std::ptrdiff_t sumStride =
      isWhole ? stride : RowSums::capacity / (slices + 2) / vectorBytes * vectorBytes;
  const std::ptrdiff_t pieceBytes = isWhole ? stride : sumStride - 2 * margin;
  for (std::ptrdiff_t piece = 0; piece < slab.steppedBytes; piece += pieceBytes) {
    const std::uint8_t* const from = slab.from + piece - stride;
    const std::ptrdiff_t bytes = std::min(pieceBytes, slab.steppedBytes - piece);
    for (std::ptrdiff_t slice = 0; slice < (isWhole ? 1 : slices + 2); ++slice) {
      sums.fill(slice * sumStride, from + slice * stride - margin,
                (isWhole ? (slices + 1) * stride : 0) + bytes + 2 * margin);
    }
    for (std::ptrdiff_t column = 0; column < bytes; column += vectorBytes) {
      const std::uint8_t* at = from + column - stride;
      std::ptrdiff_t place = margin + column - sumStride;
      auto read = [&]() HWY_ATTR {
        at += stride;
        place += sumStride;
        return typename Stencil::Square{
            at, add(sums[place - rowBytes], sums[place], sums[place + rowBytes])};
      };
      stepSolidColumn(program, slab, piece + column, stencil, read);
    }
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
