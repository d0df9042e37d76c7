// Steps only some rows of each of many 2D tiles, for a two-state rule.
//
// Each lane of a vector has a band of its own. The rows above and below a vector are then whole
// vectors, as in a slab, and the bands' chains of gates hide each other's latency. Bands are sorted
// by height, so that those which share a vector waste few rows. When too few are left to fill the
// lanes, they are cut into shorter ones.
//
// Each generation is written one row higher than it was read, and is two rows shorter, so the
// margin that is spoilt is never computed.

#if defined(PETRI_KERNEL_BANDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_KERNEL_BANDS_INL_H
#undef PETRI_KERNEL_BANDS_INL_H
#else
#define PETRI_KERNEL_BANDS_INL_H
#endif

#include "kernel/blocks-inl.h"
#include "kernel/slabs-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::kernel::HWY_NAMESPACE {

template <class Stencil>
HWY_FLATTEN void stepLanes(const Program& program, std::uint64_t* rows, int height,
                           int generations) noexcept {
  Menus menus;
  Stencil stencil(program, menus);
  for (int left = generations - 1; left >= 0; --left) {
    auto* to = reinterpret_cast<std::uint8_t*>(rows);
    const std::uint8_t* at = to - vectorBytes;
    auto read = [&]() HWY_ATTR {
      const Bits alive = loadOnce(at += vectorBytes);
      return Stencil::take(hn::Add(alive, alive), alive, hn::ShiftRight<1>(alive));
    };
    walkColumn(stencil, std::ptrdiff_t{2} * (height / 2 + left), read, [&](Bits cells) HWY_ATTR {
      store(cells, to);
      to += vectorBytes;
    });
  }
}

/// Transposes a square of words, whose side is a vector.
HWY_INLINE void transposeWords([[maybe_unused]] std::uint64_t* words) {
#if HWY_TARGET != HWY_SCALAR
  Bits rows[vectorWords]; // NOLINT(*-c-arrays): g++ keeps these in registers, but not a std::array.
  HWY_UNROLL(8)
  for (int i = 0; i < vectorWords; ++i) {
    rows[i] = hn::Load(Words(), words + i * vectorWords);
  }
#if HWY_MAX_BYTES == 32
  HWY_UNROLL(2)
  for (int i = 0; i < 2; ++i) {
    const Bits upper = hn::ConcatLowerLower(Words(), rows[i + 2], rows[i]);
    rows[i + 2] = hn::ConcatUpperUpper(Words(), rows[i + 2], rows[i]);
    rows[i] = upper;
  }
  HWY_UNROLL(2)
  for (int i = 0; i < 4; i += 2) {
    const Bits even = hn::InterleaveLower(Words(), rows[i], rows[i + 1]);
    rows[i + 1] = hn::InterleaveUpper(Words(), rows[i], rows[i + 1]);
    rows[i] = even;
  }
#else
  // Each pass takes the lowest bit of a word's column, and gives it a bit of its row as the
  // highest.
  HWY_UNROLL(3)
  for (int pass = 1; pass < vectorWords; pass *= 2) {
    HWY_UNROLL(8)
    for (int i = 0; i < vectorWords; ++i) {
      if ((i & pass) == 0) {
        const Bits even = hn::ConcatEven(Words(), rows[i | pass], rows[i]);
        rows[i | pass] = hn::ConcatOdd(Words(), rows[i | pass], rows[i]);
        rows[i] = even;
      }
    }
  }
#endif
  HWY_UNROLL(8)
  for (int i = 0; i < vectorWords; ++i) {
    hn::Store(rows[i], Words(), words + i * vectorWords);
  }
#endif
}

/// A bit for each row of the vector that has no cell in those columns.
HWY_INLINE std::uint64_t rowsClearOf(Bits cells, std::uint64_t columns) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(Words(), (cells & splat(columns)) == splat(0), bits.data());
  return bits[0];
}

class BandStepper {
public:
  HWY_INLINE BandStepper(const Program& program, LanesFunction step, Bands& bands)
      : program_(program), step_(step), bands_(bands),
        reach_((bands.generations + vectorWords - 1) / vectorWords * vectorWords) {}

  HWY_INLINE void run() {
    // A counting sort, with a set of bands for each height.
    std::array<std::uint64_t, side / unit + 1> ofHeight{};
    std::uint32_t heights = 0;
    for (int index = 0; index < bands_.count; ++index) {
      Band& band = bands_.items[index];
      band.first = band.first / unit * unit;
      const int units = (band.end - band.first + unit - 1) / unit;
      ofHeight[units] |= std::uint64_t{1} << index;
      heights |= 1U << units;
    }
    int filled = 0;
    for (; heights != 0; heights &= heights - 1) {
      const int units = std::countr_zero(heights);
      for (std::uint64_t set = ofHeight[units]; set != 0; set &= set - 1) {
        sorted_[filled++] = &bands_.items[std::countr_zero(set)];
      }
    }
    for (; filled >= vectorWords; filled -= vectorWords) {
      const std::span<Band*> group(&sorted_[filled - vectorWords], vectorWords);
      stepGroup(group, heightOf(*group.back()));
    }
    if (filled > 0) {
      const std::span<Band*> rest(sorted_.data(), filled);
      stepGroup(rest, leastHeightFor(rest));
    }
  }

private:
  using Shape = TileShape<2>;
  static constexpr int side = Shape::size.y;
  /// Heights are whole vectors of rows, and even, since rows are stepped in pairs.
  static constexpr int unit = std::max(vectorWords, 2);

  /// The rows of a band that one lane steps.
  struct Piece {
    Band* band;
    int first;
  };

  static HWY_INLINE int heightOf(const Band& band) {
    return (band.end - band.first + unit - 1) / unit * unit;
  }

  /// The least height at which the bands' pieces fit the lanes. The last band is the tallest.
  static HWY_INLINE int leastHeightFor(std::span<Band* const> bands) {
    int height = heightOf(*bands.back());
    for (; height > unit; height -= unit) {
      unsigned pieces = 0;
      for (const Band* band : bands) {
        pieces += static_cast<unsigned>(band->end - band->first - 1) / (height - unit) + 1;
      }
      if (pieces > vectorWords) {
        break;
      }
    }
    return height;
  }

  HWY_NOINLINE void stepGroup(std::span<Band* const> group, int height) {
    std::array<Piece, vectorWords> pieces;
    int lanes = 0;
    for (Band* band : group) {
      // A row that needs no stepping comes out as it is, so a piece may take in more.
      for (int first = band->first; first < band->end; first += height) {
        pieces[lanes++] = {band, std::min(first, side - height)};
      }
    }
    const int rows = height + 2 * reach_;
    for (int lane = 0; lane < vectorWords; ++lane) {
      gather(pieces[std::min(lane, lanes - 1)], rows, &words_[lane * vectorWords]);
    }
    for (int y = 0; y < rows; y += vectorWords) {
      transposeWords(&words_[y * vectorWords]);
    }
    std::uint64_t* const words = &words_[(reach_ - bands_.generations) * vectorWords];
    step_(program_, words, height, bands_.generations);
    for (int y = 0; y < height; y += vectorWords) {
      transposeWords(words + y * vectorWords);
    }
    for (int lane = 0; lane < lanes; ++lane) {
      settle(pieces[lane], height, words + lane * vectorWords);
    }
  }

  HWY_INLINE void gather(const Piece& piece, int rows, std::uint64_t* to) const {
    const std::uint64_t* const* const around = piece.band->around;
    const std::ptrdiff_t offset = bands_.offset;
    // Counted from the first row of the tile above.
    const auto first = static_cast<unsigned>(side + piece.first - reach_);
    for (unsigned y = first; y < first + rows; y += vectorWords, to += vectorWords * vectorWords) {
      const unsigned part = y / side;
      const std::uint64_t* const* tiles = around + 3 * part;
      const std::ptrdiff_t row = offset + y - part * side;
      hn::Store(hn::ShiftRight<side>(hn::Load(Words(), tiles[0] + row)) |
                    hn::Load(Words(), tiles[1] + row) |
                    hn::ShiftLeft<side>(hn::Load(Words(), tiles[2] + row)),
                Words(), to);
    }
  }

  HWY_INLINE void settle(const Piece& piece, int height, const std::uint64_t* from) const {
    const std::uint64_t edge = (1U << bands_.generations) - 1;
    const std::uint64_t west = edge << Shape::firstBit;
    const std::uint64_t east = west << (side - bands_.generations);
    std::uint64_t* const rows = piece.band->rows;
    std::array<std::uint64_t, 3> same{};
    const int end = piece.first + height;
    for (int y = piece.first; y < end; y += vectorWords, from += vectorWords * vectorWords) {
      const Bits now = hn::Load(Words(), from) & splat(Shape::columns);
      const Bits changes = now ^ hn::Load(Words(), rows + y);
      hn::Store(now, Words(), rows + y);
      same[0] |= rowsClearOf(changes, west) << y;
      same[1] |= rowsClearOf(changes, ~std::uint64_t{0}) << y;
      same[2] |= rowsClearOf(changes, east) << y;
    }
    const std::uint64_t stepped = ((std::uint64_t{1} << height) - 1) << piece.first;
    HWY_UNROLL(3)
    for (int x = 0; x < 3; ++x) {
      piece.band->changed[x] |= stepped & ~same[x];
    }
    Bits any = splat(0);
    HWY_UNROLL(12)
    for (int y = 0; y < side; y += vectorWords) {
      any = any | hn::Load(Words(), rows + y);
    }
    piece.band->isOccupied = !hn::AllTrue(Words(), any == splat(0));
  }

  const Program& program_;
  LanesFunction step_;
  Bands& bands_;
  /// The margin that is gathered: the generations, in whole vectors.
  int reach_;
  std::array<Band*, Bands::capacity> sorted_;
  HWY_ALIGN std::array<std::uint64_t, std::size_t{Shape::blockRows} * vectorWords> words_;
};

inline void stepBands(const Program& program, LanesFunction step, Bands& bands) noexcept {
  BandStepper(program, step, bands).run();
}

} // namespace petri::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
