// Steps only some rows of a 2D tile, for a two-state rule: gathering, stepping and settling in one.
//
// Each generation is written one row higher than it was read, and so is two rows shorter. A vector
// then needs only itself and the next, and the margin that is spoilt is never computed.

#if defined(PETRI_KERNEL_BANDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_KERNEL_BANDS_INL_H
#undef PETRI_KERNEL_BANDS_INL_H
#else
#define PETRI_KERNEL_BANDS_INL_H
#endif

#include "kernel/blocks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::kernel::HWY_NAMESPACE {

template <class Stencil> HWY_INLINE Bits nextOf(Stencil& stencil, Bits above, Bits here, Bits below) {
  const auto west = [](Bits bits, Bits /*same*/) HWY_ATTR { return hn::Add(bits, bits); };
  const auto east = [](Bits bits, Bits /*same*/) HWY_ATTR { return hn::ShiftRight<1>(bits); };
  if constexpr (requires { Stencil::sumsEitherWay; }) {
    // Adding down the columns first leaves shifts, which are cheaper than moving rows.
    const auto column = Stencil::take(above, here, below);
    return stencil.next(Stencil::zip(west, column, column), column, Stencil::zip(east, column, column));
  } else {
    const auto take = [&](Bits row) HWY_ATTR { return Stencil::take(west(row, row), row, east(row, row)); };
    return stencil.next(take(above), take(here), take(below));
  }
}

/// A bit for each row of the vector that has a cell in those columns.
HWY_INLINE std::uint64_t rowsWithin(Bits cells, std::uint64_t columns) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(Words(), (cells & splat(columns)) == splat(0), bits.data());
  return bits[0] ^ ((1U << vectorWords) - 1);
}

template <class Stencil> BandChanges stepBand(const Program& program, const Band& band) noexcept {
  using Shape = TileShape<2>;
  constexpr int margin = Shape::margin;
  constexpr int side = Shape::size.y;
  const int first = band.first / vectorWords * vectorWords;
  const int count = (band.end - first + vectorWords - 1) / vectorWords * vectorWords;
  HWY_ALIGN std::array<std::uint64_t, Shape::blockRows + 3 * vectorWords> block;
  for (int part = 0; part < 3; ++part) {
    const std::uint64_t* const* tiles = band.around + 3 * part;
    const int top = (part - 1) * side;
    for (int y = std::max(first - margin, top); y < std::min(first + count + margin, top + side); y += vectorWords) {
      const auto row = [&](int tile) HWY_ATTR { return hn::Load(Words(), tiles[tile] + band.offset + y - top); };
      hn::Store(hn::ShiftRight<side>(row(0)) | row(1) | hn::ShiftLeft<side>(row(2)), Words(), &block[y - first + margin]);
    }
  }
  hn::Store(splat(0), Words(), &block[count + 2 * margin]);
  hn::Store(splat(0), Words(), &block[count + 2 * margin + vectorWords]);

  Stencil stencil(program, {});
  std::uint64_t* const rows = &block[margin - band.generations];
  for (int left = band.generations; left-- > 0;) {
    Bits cells = hn::LoadU(Words(), rows);
    for (std::uint64_t *at = rows, *end = rows + count + 2 * left; at < end; at += vectorWords) {
      const Bits after = hn::LoadU(Words(), at + vectorWords);
      const Bits below = vectorWords > 1 ? wordsFrom<std::min(vectorWords, 2)>(cells, after) : hn::LoadU(Words(), at + 2);
      hn::StoreU(nextOf(stencil, cells, wordsFrom<1>(cells, after), below), Words(), at);
      cells = after;
    }
  }

  constexpr std::uint64_t edge = (1U << margin) - 1;
  BandChanges changes{};
  for (int y = first; y < first + count; y += vectorWords) {
    const Bits now = hn::LoadU(Words(), rows + y - first) & splat(Shape::columns);
    const Bits changed = now ^ hn::Load(Words(), band.rows + y);
    hn::Store(now, Words(), band.rows + y);
    changes.rows[0] |= rowsWithin(changed, edge << Shape::firstBit) << y;
    changes.rows[1] |= rowsWithin(changed, ~std::uint64_t{0}) << y;
    changes.rows[2] |= rowsWithin(changed, edge << (Shape::firstBit + side - margin)) << y;
  }
  Bits any = splat(0);
  HWY_UNROLL(12)
  for (int y = 0; y < side; y += vectorWords) {
    any = any | hn::Load(Words(), band.rows + y);
  }
  changes.isOccupied = !hn::AllTrue(Words(), any == splat(0));
  return changes;
}

} // namespace petri::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
