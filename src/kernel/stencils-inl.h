// One stencil for each kind of neighbourhood. `read` takes in one vector of a slice and does all
// the work that the three slices using it can share; `next` gives the middle slice's new cells.
//
// A 2D stencil also names that work `Row`. It can `take` one from cells that are already shifted,
// and `zip` two with a function of vectors, which is all that blocks-inl.h needs to use it.

#if defined(PETRI_KERNEL_STENCILS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_KERNEL_STENCILS_INL_H
#undef PETRI_KERNEL_STENCILS_INL_H
#else
#define PETRI_KERNEL_STENCILS_INL_H
#endif

#include <utility>

#include "kernel/outcomes-inl.h"
#include "rule/neighbourhood.h"

HWY_BEFORE_NAMESPACE();
namespace petri::kernel::HWY_NAMESPACE {

/// Cells, and the sum of the 3 (in 3D, the 9) around each within their slice.
template <std::size_t bits> struct Summed {
  Bits alive;
  Number<bits> sum;
};

template <class Stencil> HWY_INLINE auto readRow(const std::uint8_t* at) {
  const Bits alive = load(at);
  return Stencil::take(westOf(alive, load(at - 8)), alive, eastOf(alive, load(at + 8)));
}

struct SummedRows {
  using Row = Summed<2>;
  static constexpr bool sumsEitherWay = true;

  static HWY_INLINE Row take(Bits west, Bits alive, Bits east) {
    return {alive, add(west, alive, east)};
  }
  static HWY_INLINE Row read(const std::uint8_t* at) { return readRow<SummedRows>(at); }
  template <class F> static HWY_INLINE Row zip(F f, const Row& a, const Row& b) {
    return {f(a.alive, b.alive), {f(a.sum[0], b.sum[0]), f(a.sum[1], b.sum[1])}};
  }
};

/// Conway's rule, in the fewest gates known.
#if PETRI_TERNARY_LOGIC
struct LifeStencil : SummedRows {
  LifeStencil(const Program& /*program*/, const Slab& /*slab*/) {}

  static HWY_INLINE Bits next(const Row& above, const Row& here, const Row& below) {
    return life(above.sum, here.sum, below.sum, here.alive);
  }
};
#else
struct LifeStencil {
  LifeStencil(const Program& /*program*/, const Slab& /*slab*/) {}

  static constexpr bool sumsEitherWay = true;

  /// With two-input gates it pays to leave the cell out of its own count.
  struct Row {
    Bits alive;
    Number<2> sides;
    Number<2> sum;
  };

  static HWY_INLINE Row read(const std::uint8_t* at) { return readRow<LifeStencil>(at); }
  template <class F> static HWY_INLINE Row zip(F f, const Row& a, const Row& b) {
    return {f(a.alive, b.alive),
            {f(a.sides[0], b.sides[0]), f(a.sides[1], b.sides[1])},
            {f(a.sum[0], b.sum[0]), f(a.sum[1], b.sum[1])}};
  }

  static HWY_INLINE Row take(Bits west, Bits alive, Bits east) {
    const auto [one, both] = add(west, east);
    return {alive, {one, both}, {one ^ alive, both | (one & alive)}};
  }

  static HWY_INLINE Bits next(const Row& above, const Row& here, const Row& below) {
    const auto [odd, carry] = add(above.sum[0], here.sides[0], below.sum[0]);
    const Bits oddTwos = above.sum[1] ^ below.sum[1] ^ here.sides[1] ^ carry;
    const Bits twosInOnePair = (above.sum[1] | below.sum[1]) ^ (here.sides[1] | carry);
    return (odd | here.alive) & oddTwos & twosInOnePair;
  }
};
#endif

/// Any totalistic rule on the 8 neighbours.
template <int highest> struct SquareStencil : SummedRows {
  Outcomes<highest, 9> outcomes;

  SquareStencil(const Program& program, const Slab& /*slab*/) : outcomes(program) {}

  HWY_INLINE Bits next(const Summed<2>& above, const Summed<2>& here, const Summed<2>& below) {
    return outcomes(here.alive, add(above.sum, here.sum, below.sum));
  }
};

/// Any rule on the 26 neighbours.
template <int highest> struct CubeStencil {
  Outcomes<highest, 27> outcomes;
  std::ptrdiff_t rowBytes;

  CubeStencil(const Program& program, const Slab& slab)
      : outcomes(program), rowBytes(slab.rowBytes) {}

  HWY_INLINE Number<2> sumColumn(const std::uint8_t* at) const {
    return add(load(at - rowBytes), load(at), load(at + rowBytes));
  }

  /// Summing along y first leaves two vectors to shift along x, not three.
  HWY_INLINE Summed<4> read(const std::uint8_t* at) const {
    const Number<2> earlier = sumColumn(at - 8);
    const Number<2> middle = sumColumn(at);
    const Number<2> later = sumColumn(at + 8);
    const Number<2> west{westOf(middle[0], earlier[0]), westOf(middle[1], earlier[1])};
    const Number<2> east{eastOf(middle[0], later[0]), eastOf(middle[1], later[1])};
    return {load(at), add(west, middle, east)};
  }

  HWY_INLINE Bits next(const Summed<4>& above, const Summed<4>& here, const Summed<4>& below) {
    return outcomes(here.alive, add<(highest > 7)>(above.sum, here.sum, below.sum));
  }
};

/// The smaller neighbourhoods, whose cells are simply added.
template <Neighbourhood shape> struct FlatListedStencil {
  static constexpr Offsets offsets{shape, 2};
  Outcomes<offsets.count, offsets.count> outcomes;

  struct Row {
    Bits west;
    Bits alive;
    Bits east;
  };

  FlatListedStencil(const Program& program, const Slab& /*slab*/) : outcomes(program) {}

  static HWY_INLINE Row take(Bits west, Bits alive, Bits east) { return {west, alive, east}; }
  static HWY_INLINE Row read(const std::uint8_t* at) { return readRow<FlatListedStencil>(at); }
  template <class F> static HWY_INLINE Row zip(F f, const Row& a, const Row& b) {
    return {f(a.west, b.west), f(a.alive, b.alive), f(a.east, b.east)};
  }

  HWY_INLINE Bits next(const Row& above, const Row& here, const Row& below) {
    if constexpr (shape == Neighbourhood::Hexagonal) {
      return outcomes(here.alive, addAll<6>({above.west, above.alive, here.west, here.east,
                                             below.alive, below.east}));
    } else {
      return outcomes(here.alive, addAll<4>({above.alive, here.west, here.east, below.alive}));
    }
  }
};

template <Neighbourhood shape> struct SolidListedStencil {
  static constexpr Offsets offsets{shape, 3};
  Outcomes<offsets.count, offsets.count> outcomes;
  std::ptrdiff_t yBytes;
  std::ptrdiff_t zBytes;

  SolidListedStencil(const Program& program, const Slab& slab)
      : outcomes(program), yBytes(slab.rowBytes), zBytes(slab.sliceBytes) {}

  static HWY_INLINE const std::uint8_t* read(const std::uint8_t* at) { return at; }

  template <std::size_t... i>
  HWY_INLINE auto count(const std::uint8_t* at, std::index_sequence<i...> /*all*/) const {
    return addAll<sizeof...(i)>({loadShifted<offsets.items[i].x>(at + offsets.items[i].y * yBytes +
                                                                 offsets.items[i].z * zBytes)...});
  }

  HWY_INLINE Bits next(const std::uint8_t* /*above*/, const std::uint8_t* here,
                       const std::uint8_t* /*below*/) {
    return outcomes(load(here), count(here, std::make_index_sequence<offsets.count>()));
  }
};

/// Any function of the 3x3 block, by byte shuffles: eight rounds, each for one cell of every byte.
/// The upper two rows pick a byte of the table, and the lowest row picks a bit of it.
class TableStencil {
public:
  /// Bits i to i+2 of `west` are the three cells around cell i, and so are i-2 to i of `east`.
  struct Row {
    Bits west;
    Bits east;
  };

  static HWY_INLINE Row take(Bits west, Bits /*alive*/, Bits east) { return {west, east}; }
  static HWY_INLINE Row read(const std::uint8_t* at) { return readRow<TableStencil>(at); }
  template <class F> static HWY_INLINE Row zip(F f, const Row& a, const Row& b) {
    return {f(a.west, b.west), f(a.east, b.east)};
  }

#if HWY_TARGET == HWY_SCALAR
  TableStencil(const Program& program, const Slab& /*slab*/) : table_(program.table) {}

  Bits next(const Row& above, const Row& here, const Row& below) const {
    std::uint64_t result = 0;
    for (int cell = 0; cell < 64; ++cell) {
      const auto around = [cell](const Row& row) {
        return (cell < 2 ? row.west.raw >> cell : row.east.raw >> (cell - 2)) & 7;
      };
      result |= std::uint64_t{table_[around(above) | around(here) << 3] >> around(below) & 1U}
                << cell;
    }
    return splat(result);
  }

private:
  std::array<std::uint8_t, 64> table_;
#else
  TableStencil(const Program& program, const Slab& /*slab*/)
      : table_(program.table.data()), singleBits_(singleBitEntries().data()) {}

  HWY_INLINE Bits next(const Row& above, const Row& here, const Row& below) const {
    return hn::BitCast(Words(), rounds<7>(above, here, below));
  }

private:
  static constexpr std::array<std::uint8_t, 64> singleBitEntries() {
    std::array<std::uint8_t, 64> entries{};
    for (std::size_t i = 0; i < entries.size(); ++i) {
      entries[i] = 1U << i % 8;
    }
    return entries;
  }

  /// Moves the three cells around each byte's `cell` to that byte's bits from `target` upwards.
  template <int cell, int target> static HWY_INLINE Bits window(const Row& row) {
    constexpr int distance = (cell < 6 ? cell : cell - 2) - target;
    const Bits source = cell < 6 ? row.west : row.east;
    if constexpr (distance > 0) {
      return hn::ShiftRight<distance>(source);
    } else if constexpr (distance < 0) {
      return hn::ShiftLeft<-distance>(source);
    } else {
      return source;
    }
  }

  template <int cell>
  HWY_INLINE Bytes rounds(const Row& above, const Row& here, const Row& below) const {
    if constexpr (cell < 0) {
      return hn::Zero(Octets());
    } else {
      const Bits entry =
          select(splat(0x0707070707070707), window<cell, 0>(above), window<cell, 3>(here));
      const auto lives =
          hn::TestBit(table_[hn::BitCast(Octets(), entry)],
                      singleBits_.repeating(hn::BitCast(Octets(), window<cell, 0>(below))));
      return rounds<cell - 1>(above, here, below) |
             hn::IfThenElseZero(lives, hn::Set(Octets(), 1U << cell));
    }
  }

  ByteTable table_;
  ByteTable singleBits_;
#endif
};

} // namespace petri::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
