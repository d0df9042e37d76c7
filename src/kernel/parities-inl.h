// The stencils of rules that depend on the parity of place. They are those of stencils-inl.h, but
// keep count of the rows, since each row has masks of its own.

#if defined(PETRI_KERNEL_PARITIES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_KERNEL_PARITIES_INL_H
#undef PETRI_KERNEL_PARITIES_INL_H
#else
#define PETRI_KERNEL_PARITIES_INL_H
#endif

#include "kernel/stencils-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::kernel::HWY_NAMESPACE {

/// A vector is part of one row of a slab, or else several rows of a square.
enum class Layout { Slab, Square };

template <Layout layout> class RowMasks {
public:
  HWY_INLINE void startColumn(bool isOdd) { row_ = isOdd ? 1 : 0; }

protected:
  HWY_INLINE Bits ofRow(const Program::Mask& mask) const {
    return layout == Layout::Slab ? splat(mask[row_]) : hn::LoadU(Words(), &mask[row_]);
  }
  HWY_INLINE void moveDown() { row_ ^= layout == Layout::Slab ? 1 : vectorBytes / 8 % 2; }

private:
  std::size_t row_ = 0;
};

/// Any totalistic rule on any of the 12 triangles that touch one.
template <Layout layout> class TriangleStencil : public RowMasks<layout> {
public:
  struct Row {
    Bits farWest;
    Bits west;
    Bits alive;
    Bits east;
    Bits farEast;
  };

  TriangleStencil(const Program& program, Menus& menus)
      : program_(program), outcomes_(program, menus) {}

  /// For rows that are one word each.
  static HWY_INLINE Row take(Bits west, Bits alive, Bits east) {
    return {hn::Add(west, west), west, alive, east, hn::ShiftRight<1>(east)};
  }
  static HWY_INLINE Row read(const std::uint8_t* at) {
    const Bits earlier = load(at - 8);
    const Bits alive = load(at);
    const Bits later = load(at + 8);
    return {hn::ShiftLeft<2>(alive) | hn::ShiftRight<62>(earlier), westOf(alive, earlier), alive,
            eastOf(alive, later), hn::ShiftRight<2>(alive) | hn::ShiftLeft<62>(later)};
  }
  template <class F> static HWY_INLINE Row zip(F f, const Row& a, const Row& b) {
    return {f(a.farWest, b.farWest), f(a.west, b.west), f(a.alive, b.alive), f(a.east, b.east),
            f(a.farEast, b.farEast)};
  }

  HWY_INLINE Bits next(const Row& above, const Row& here, const Row& below) {
    const Bits isUp = this->ofRow(program_.isUpper);
    this->moveDown();
    Row flat = zip([&](Bits a, Bits b) HWY_ATTR { return select(isUp, a, b); }, above, below);
    Row point = zip([&](Bits a, Bits b) HWY_ATTR { return select(isUp, b, a); }, above, below);
    const auto in = [&](unsigned part, Bits cells) HWY_ATTR {
      return cells & splat(program_.masks[std::countr_zero(part)][0]);
    };
    using Parts = TriangleRule;
    return outcomes_(
        here.alive,
        addAll<neighbours>({in(Parts::Flat0, flat.alive), in(Parts::Flat1, flat.west),
                            in(Parts::Flat1, flat.east), in(Parts::Flat2, flat.farWest),
                            in(Parts::Flat2, flat.farEast), in(Parts::Own1, here.west),
                            in(Parts::Own1, here.east), in(Parts::Own2, here.farWest),
                            in(Parts::Own2, here.farEast), in(Parts::Point0, point.alive),
                            in(Parts::Point1, point.west), in(Parts::Point1, point.east)}));
  }

private:
  static constexpr int neighbours = 12;

  const Program& program_;
  Outcomes<neighbours, neighbours> outcomes_;
};

/// Any Margolus rule, by Horner's rule on its algebraic normal form.
template <Layout layout> class BlockStencil : public ShiftedRows, public RowMasks<layout> {
public:
  BlockStencil(const Program& program, Menus& /*menus*/) : program_(program) {}

  HWY_INLINE Bits next(const Row& above, const Row& here, const Row& below) {
    const Bits isUpper = this->ofRow(program_.isUpper);
    const Bits isLeft = splat(program_.isLeft[0]);
    const auto beside = [&](const Row& row) HWY_ATTR { return select(isLeft, row.east, row.west); };
    Number<4> block{here.alive, beside(here), select(isUpper, below.alive, above.alive),
                    select(isUpper, beside(below), beside(above))};
    const Bits result = sumOfTerms<3>(block);
    this->moveDown();
    return result;
  }

private:
  template <int level, int first = 0> HWY_INLINE Bits sumOfTerms(const Number<4>& block) const {
    if constexpr (level < 0) {
      return this->ofRow(program_.masks[first]);
    } else {
      return sumOfTerms<level - 1, first>(block) ^
             (block[level] & sumOfTerms<level - 1, first + (1 << level)>(block));
    }
  }

  const Program& program_;
};

} // namespace petri::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
