// Steps a 3D slab. With two-input gates, the gates are what is scarce, so sums and counts go
// through memory to save some. With three-input gates, those loads and stores would cost more than
// they save, so everything stays in registers.

#if defined(PETRI_KERNEL_SOLIDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_KERNEL_SOLIDS_INL_H
#undef PETRI_KERNEL_SOLIDS_INL_H
#else
#define PETRI_KERNEL_SOLIDS_INL_H
#endif

#include <algorithm>

#include "kernel/interpreter-inl.h"
#include "kernel/slabs-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::kernel::HWY_NAMESPACE {

#if PETRI_TERNARY_LOGIC

/// Decides each cell as soon as it is counted, as in 2D.
template <int highest, int greatest> class SolidOutcomes {
public:
  explicit SolidOutcomes(const Program& program) : outcomes_(program, menus_) {}

  template <class Stencil, class Read>
  HWY_INLINE void stepColumn(const Slab& slab, std::ptrdiff_t column, Stencil& stencil, Read read) {
    const std::ptrdiff_t stride = slab.sliceBytes;
    std::uint8_t* to = slab.to + column;
    walkColumn(stencil, slab.slices, read, [&](const auto& counted) HWY_ATTR {
      store(outcomes_(counted.alive, counted.count), to);
      to += stride;
    });
  }

private:
  Menus menus_;
  Outcomes<highest, greatest> outcomes_;
};

/// Summing along y first leaves two vectors to shift along x, not three.
HWY_INLINE Number<4> sumSquares(const std::uint8_t* at, std::ptrdiff_t rowBytes) {
  const auto sumColumns = [rowBytes](const std::uint8_t* cells) HWY_ATTR {
    return add(loadOnce(cells - rowBytes), loadOnce(cells), loadOnce(cells + rowBytes));
  };
  const Number<2> earlier = sumColumns(at - 8);
  const Number<2> middle = sumColumns(at);
  const Number<2> later = sumColumns(at + 8);
  const Number<2> west{westOf(middle[0], earlier[0]), westOf(middle[1], earlier[1])};
  const Number<2> east{eastOf(middle[0], later[0]), eastOf(middle[1], later[1])};
  return add(west, middle, east);
}

/// For a rule that gives no life above `highest`.
template <int highest>
HWY_FLATTEN void stepCubeSlab(const Program& program, const Slab& slab) noexcept {
  using Stencil = CubeStencil<(highest < 8)>;
  Stencil stencil;
  SolidOutcomes<highest, 27> outcomes(program);
  const std::ptrdiff_t rowBytes = slab.rowBytes;
  const std::ptrdiff_t stride = slab.sliceBytes;
  for (std::ptrdiff_t column = 0; column < slab.steppedBytes; column += vectorBytes) {
    const std::uint8_t* at = slab.from + column - 2 * stride;
    outcomes.stepColumn(slab, column, stencil, [&]() HWY_ATTR {
      at += stride;
      return typename Stencil::Square{at, sumSquares(at, rowBytes)};
    });
  }
}

#else

/// Counts a whole column, and then decides it by the rule's formula.
template <int highest, int greatest> class SolidOutcomes {
public:
  explicit SolidOutcomes(const Program& program) : formula_(program.formula) {}

  template <class Stencil, class Read>
  HWY_INLINE void stepColumn(const Slab& slab, std::ptrdiff_t column, Stencil& stencil, Read read) {
    Interpreter interpreter;
    std::ptrdiff_t place = 0;
    walkColumn(stencil, slab.slices, read, [&](const auto& counted) HWY_ATTR {
      interpreter.give(place++, counted.alive, counted.count);
    });
    interpreter.run(formula_, slab.to + column, slab.sliceBytes, slab.slices);
  }

private:
  const Formula& formula_;
};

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

template <int highest>
HWY_FLATTEN void stepCubeSlab(const Program& program, const Slab& slab) noexcept {
  using Stencil = CubeStencil<(highest < 8)>;
  Stencil stencil;
  SolidOutcomes<highest, 27> outcomes(program);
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
      outcomes.stepColumn(slab, piece + column, stencil, read);
    }
  }
}

#endif

template <Neighbourhood shape>
HWY_FLATTEN void stepListedSlab(const Program& program, const Slab& slab) noexcept {
  using Stencil = SolidListedStencil<shape>;
  Stencil stencil{slab.rowBytes, slab.sliceBytes};
  SolidOutcomes<Stencil::offsets.count, Stencil::offsets.count> outcomes(program);
  for (std::ptrdiff_t column = 0; column < slab.steppedBytes; column += vectorBytes) {
    const std::uint8_t* at = slab.from + column - 2 * stencil.zBytes;
    outcomes.stepColumn(slab, column, stencil, [&] { return at += stencil.zBytes; });
  }
}

/// The cheapest of the forms that covers every count at which the rule gives life.
inline StepFunction cubeStepFor(const Program& program) {
#if PETRI_TERNARY_LOGIC
  if (!program.saturates() && program.highestLivingCount < 12) {
    return stepCubeSlab<11>;
  }
#endif
  return program.saturates() ? stepCubeSlab<7> : stepCubeSlab<27>;
}

} // namespace petri::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
