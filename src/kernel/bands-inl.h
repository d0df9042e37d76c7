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

template <class Stencil>
HWY_INLINE Bits nextOf(Stencil& stencil, Bits above, Bits here, Bits below) {
  const auto west = [](Bits bits, Bits /*same*/) HWY_ATTR { return hn::Add(bits, bits); };
  const auto east = [](Bits bits, Bits /*same*/) HWY_ATTR { return hn::ShiftRight<1>(bits); };
  if constexpr (requires { Stencil::sumsEitherWay; }) {
    // Adding down the columns first leaves shifts, which are cheaper than moving rows.
    auto column = Stencil::take(above, here, below);
    return stencil.next(Stencil::zip(west, column, column), column,
                        Stencil::zip(east, column, column));
  } else {
    const auto take = [&](Bits row)
                          HWY_ATTR { return Stencil::take(west(row, row), row, east(row, row)); };
    return stencil.next(take(above), take(here), take(below));
  }
}

/// A bit for each row of the vector that has a cell in those columns.
HWY_INLINE std::uint64_t rowsWithin(Bits cells, std::uint64_t columns) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(Words(), (cells & splat(columns)) == splat(0), bits.data());
  return bits[0] ^ ((1U << vectorWords) - 1);
}

template <class Stencil> class BandStepper {
public:
  HWY_INLINE BandStepper(const Program& program, const Band& band, Menus& menus)
      : stencil_(program, menus), band_(band), first_(band.first / vectorWords * vectorWords),
        end_((band.end + vectorWords - 1) / vectorWords * vectorWords) {}

  HWY_INLINE BandChanges step() {
    stepRows();
    Bits any = splat(0);
    HWY_UNROLL(12)
    for (int y = 0; y < side; y += vectorWords) {
      any = any | hn::Load(Words(), band_.rows + y);
    }
    return {changed_, !hn::AllTrue(Words(), any == splat(0))};
  }

private:
  using Shape = TileShape<2>;
  static constexpr int side = Shape::size.y;

  HWY_INLINE Bits gather(int y) const {
    const int part = static_cast<int>(y >= side) - static_cast<int>(y < 0);
    const std::uint64_t* const* tiles = band_.around + 3 + 3 * part;
    const std::ptrdiff_t row = band_.offset + y - part * side;
    return hn::ShiftRight<side>(hn::Load(Words(), tiles[0] + row)) |
           hn::Load(Words(), tiles[1] + row) |
           hn::ShiftLeft<side>(hn::Load(Words(), tiles[2] + row));
  }

  HWY_INLINE void settle(int y, Bits cells) {
    const std::uint64_t edge = (1U << band_.generations) - 1;
    const Bits now = cells & splat(Shape::columns);
    const Bits changes = now ^ hn::Load(Words(), band_.rows + y);
    hn::Store(now, Words(), band_.rows + y);
    changed_[0] |= rowsWithin(changes, edge << Shape::firstBit) << y;
    changed_[1] |= rowsWithin(changes, ~std::uint64_t{0}) << y;
    changed_[2] |= rowsWithin(changes, edge << (Shape::firstBit + side - band_.generations)) << y;
  }

  HWY_INLINE void stepRows() {
    const int generations = band_.generations;
    const int reach = (generations + vectorWords - 1) / vectorWords * vectorWords;
    HWY_ALIGN std::array<std::uint64_t, Shape::blockRows + 2 * vectorWords> block;
    for (int y = first_ - reach; y < end_ + reach; y += vectorWords) {
      hn::Store(gather(y), Words(), &block[y - first_ + reach]);
    }
    hn::Store(splat(0), Words(), &block[end_ - first_ + 2 * reach]);
    hn::Store(splat(0), Words(), &block[end_ - first_ + 2 * reach + vectorWords]);
    std::uint64_t* const rows = &block[reach - generations];
    for (int left = generations - 1; left >= 0; --left) {
      Bits cells = hn::LoadU(Words(), rows);
      for (std::uint64_t *at = rows, *end = rows + end_ - first_ + 2 * left; at < end;
           at += vectorWords) {
        const Bits after = hn::LoadU(Words(), at + vectorWords);
        const Bits below = vectorWords > 1 ? wordsFrom<std::min(vectorWords, 2)>(cells, after)
                                           : hn::LoadU(Words(), at + 2);
        hn::StoreU(nextOf(stencil_, cells, wordsFrom<1>(cells, after), below), Words(), at);
        cells = after;
      }
    }
    for (int y = first_; y < end_; y += vectorWords) {
      settle(y, hn::LoadU(Words(), rows + y - first_));
    }
  }

  Stencil stencil_;
  const Band band_;
  int first_;
  int end_;
  std::array<std::uint64_t, 3> changed_{};
};

template <class Stencil>
HWY_FLATTEN BandChanges stepBand(const Program& program, const Band& band) noexcept {
  Menus menus;
  return BandStepper<Stencil>(program, band, menus).step();
}

} // namespace petri::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
