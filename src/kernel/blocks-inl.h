// Small blocks, for the tile and HashLife engines. A row is one word and rows follow each other,
// so a vector holds several rows. Error creeps in from every side by one cell a generation.

#if defined(PETRI_KERNEL_BLOCKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_KERNEL_BLOCKS_INL_H
#undef PETRI_KERNEL_BLOCKS_INL_H
#else
#define PETRI_KERNEL_BLOCKS_INL_H
#endif

#include <algorithm>
#include <cstring>

#include "kernel/stencils-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::kernel::HWY_NAMESPACE {

inline constexpr int vectorWords = vectorBytes / 8;

/// Takes `count` vectors through some generations. With AVX-512 they never leave the registers.
template <int count, class Stencil>
HWY_INLINE void stepVectors(Stencil& stencil, Bits* cells, int generations) {
  const auto take = [](Bits bits) HWY_ATTR {
    return Stencil::take(hn::Add(bits, bits), bits, hn::ShiftRight<1>(bits));
  };
  const auto above = [](Bits before, Bits here)
                         HWY_ATTR { return wordsFrom<vectorWords - 1>(before, here); };
  const auto below = [](Bits here, Bits after) HWY_ATTR { return wordsFrom<1>(here, after); };
  for (int generation = 0; generation < generations; ++generation) {
    auto here = take(cells[0]);
    auto north = Stencil::zip(above, here, here);
    HWY_UNROLL(8)
    for (int i = 0; i < count; ++i) {
      auto after = take(cells[std::min(i + 1, count - 1)]);
      cells[i] = stencil.next(north, here, Stencil::zip(below, here, after));
      north = Stencil::zip(above, here, after);
      here = Stencil::zip([](Bits /*old*/, Bits next) HWY_ATTR { return next; }, here, after);
    }
  }
}

template <class Stencil>
void stepSquare(const Program& program, std::uint64_t* rows, int generations) noexcept {
  constexpr int count = squareSide / vectorWords;
  constexpr int spoilt = 8 / vectorWords;
  Menus menus;
  Stencil stencil(program, menus);
  Bits cells[count]; // NOLINT(*-c-arrays): g++ keeps these in registers, but not a std::array.
  HWY_UNROLL(8)
  for (int i = 0; i < count; ++i) {
    cells[i] = hn::LoadU(Words(), rows + i * vectorWords);
  }
  stepVectors<count>(stencil, cells, std::min(generations, 8));
  stepVectors<count - 2 * spoilt>(stencil, cells + spoilt, generations - 8);
  HWY_UNROLL(8)
  for (int i = 0; i < count; ++i) {
    hn::StoreU(cells[i], Words(), rows + i * vectorWords);
  }
}

inline void joinLeaves(const std::uint8_t* const* leaves, std::uint64_t* rows) noexcept {
#if HWY_TARGET == HWY_SCALAR
  for (int part = 0; part < 4 * squareSide; ++part) {
    std::memcpy(reinterpret_cast<std::uint8_t*>(rows) + 2 * part,
                leaves[part / 64 * 4 + part % 4] + part / 4 % 16 * 2, 2);
  }
#elif PETRI_TERNARY_LOGIC
  for (int line = 0; line < 4; ++line) {
    const auto pair = [&](int first) HWY_ATTR {
      const auto half = [&](int i) HWY_ATTR {
        return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(leaves[4 * line + i]));
      };
      return _mm512_inserti64x4(_mm512_castsi256_si512(half(first)), half(first + 1), 1);
    };
    const hn::ScalableTag<std::uint16_t> tag;
    const auto place = hn::Iota(tag, 0);
    auto upper = hn::ShiftLeft<4>(place & hn::Set(tag, 3)) + hn::ShiftRight<2>(place);
    _mm512_storeu_si512(rows + 16 * line, _mm512_permutex2var_epi16(pair(0), upper.raw, pair(2)));
    _mm512_storeu_si512(rows + 16 * line + 8,
                        _mm512_permutex2var_epi16(pair(0), (upper + hn::Set(tag, 8)).raw, pair(2)));
  }
#else
  const hn::Full128<std::uint16_t> singles;
  const hn::Full128<std::uint32_t> pairs;
  for (int eighth = 0; eighth < 8; ++eighth) {
    const auto part = [&](int i) HWY_ATTR {
      return hn::LoadU(singles, reinterpret_cast<const std::uint16_t*>(leaves[eighth / 2 * 4 + i]) +
                                    eighth % 2 * 8);
    };
    const auto put = [&](auto west, auto east, int row) HWY_ATTR {
      const hn::Full128<std::uint64_t> words;
      hn::StoreU(hn::BitCast(words, hn::InterleaveLower(pairs, hn::BitCast(pairs, west),
                                                        hn::BitCast(pairs, east))),
                 words, rows + row);
      hn::StoreU(hn::BitCast(words, hn::InterleaveUpper(pairs, hn::BitCast(pairs, west),
                                                        hn::BitCast(pairs, east))),
                 words, rows + row + 2);
    };
    put(hn::InterleaveLower(singles, part(0), part(1)),
        hn::InterleaveLower(singles, part(2), part(3)), 8 * eighth);
    put(hn::InterleaveUpper(singles, part(0), part(1)),
        hn::InterleaveUpper(singles, part(2), part(3)), 8 * eighth + 4);
  }
#endif
}

template <int dimensions> struct Tiles {
  using Shape = TileShape<dimensions>;
  static constexpr int margin = Shape::margin;
  static constexpr int marginZ = dimensions == 3 ? margin : 0;
  using Part = hn::CappedTag<std::uint64_t, margin>;
  static constexpr int lanes = hn::MaxLanes(Part());

  /// -1 before the tile, 1 after it, and 0 within.
  static constexpr int sideOf(int at, int size) { return (at >= size ? 1 : 0) - (at < 0 ? 1 : 0); }

  static void gather(const std::uint64_t* const* around, std::ptrdiff_t offset,
                     std::uint64_t* block) noexcept {
    for (int z = -marginZ; z < Shape::size.z + marginZ; ++z) {
      const int dz = sideOf(z, Shape::size.z);
      HWY_UNROLL(8)
      for (int y = -margin; y < Shape::size.y + margin; y += lanes, block += lanes) {
        const int dy = sideOf(y, Shape::size.y);
        const std::uint64_t* const* middle = around + Shape::around / 2 + 3 * dy + 9 * dz;
        const std::ptrdiff_t row =
            offset + (z - dz * Shape::size.z) * Shape::size.y + y - dy * Shape::size.y;
        hn::StoreU(hn::ShiftRight<Shape::size.x>(hn::LoadU(Part(), middle[-1] + row)) |
                       hn::LoadU(Part(), middle[0] + row) |
                       hn::ShiftLeft<Shape::size.x>(hn::LoadU(Part(), middle[1] + row)),
                   Part(), block);
      }
    }
  }

  /// A bit each for the tiles to the west, here and to the east that these changes reach.
  static HWY_INLINE unsigned reached(hn::Vec<Part> changes) {
    const auto within = [&](std::uint64_t columns) HWY_ATTR {
      return hn::AllFalse(Part(), hn::Ne(changes & hn::Set(Part(), columns), hn::Zero(Part())))
                 ? 0U
                 : 1U;
    };
    constexpr std::uint64_t edge = (1U << margin) - 1;
    return within(edge << Shape::firstBit) | within(Shape::columns) << 1 |
           within(edge << (Shape::firstBit + Shape::size.x - margin)) << 2;
  }

  static std::uint32_t settle(const std::uint64_t* block, std::uint64_t* rows) noexcept {
    const auto none = hn::Zero(Part());
    auto cells = none;
    std::uint32_t mask = 0;
    for (int z = 0; z < Shape::size.z; ++z) {
      const std::uint64_t* from = block + (z + marginZ) * Shape::blockRows + margin;
      auto top = none;
      auto all = none;
      auto bottom = none;
      HWY_UNROLL(8)
      for (int y = 0; y < Shape::size.y; y += lanes, rows += lanes) {
        const auto now = hn::LoadU(Part(), from + y) & hn::Set(Part(), Shape::columns);
        const auto changes = now ^ hn::LoadU(Part(), rows);
        hn::StoreU(now, Part(), rows);
        cells = cells | now;
        all = all | changes;
        top = y < margin ? top | changes : top;
        bottom = y >= Shape::size.y - margin ? bottom | changes : bottom;
      }
      const std::uint32_t slice = reached(top) | reached(all) << 3 | reached(bottom) << 6;
      mask |= dimensions == 2 ? slice
                              : (z < margin ? slice : 0) | slice << 9 |
                                    (z >= Shape::size.z - margin ? slice << 18 : 0);
    }
    return mask | (hn::AllFalse(Part(), hn::Ne(cells, none)) ? 0 : tileIsOccupied);
  }
};

} // namespace petri::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
